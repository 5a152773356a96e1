#include <lockstep/sim/fields/reader.hpp>

namespace lockstep::detail {

void Reader::refuse_value(std::uint64_t bits) const {
    source_.fail("a bool or an enum holds " + std::to_string(bits));
}

}  // namespace lockstep::detail
