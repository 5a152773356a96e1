#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace lockstep::detail {

/// Makes the field names of one record unique: unnamed ones become `_0`, `_1`, and repeats `body#2`,
/// `body#3`.
class FieldNamer {
public:
    std::string next(const char* name);

private:
    std::uint32_t position_ = 0;
    std::map<std::string, std::uint32_t> uses_;
};

}  // namespace lockstep::detail
