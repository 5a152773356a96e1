#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/fields/field_namer.hpp>

namespace lockstep::detail {

std::string FieldNamer::next(const char* name) {
    std::string text = name != nullptr ? name : positional_name(position_);
    ++position_;
    const std::uint32_t use = ++uses_[text];
    if (use > 1) text.append("#").append(std::to_string(use));
    return text;
}

}  // namespace lockstep::detail
