#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace lockstep::test {

inline std::uint64_t number_from(const char* variable, std::uint64_t otherwise) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::stoull(text) : otherwise;
}

}  // namespace lockstep::test
