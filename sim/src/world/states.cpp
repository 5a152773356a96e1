#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/world/states.hpp>

namespace lockstep {

void States::set(Name state, bool on) {
    if (!state || has(state) == on) return;
    if (!on) return std::fill(std::remove(names.begin(), names.end(), state), names.end(), Name());
    const auto unused = std::find(names.begin(), names.end(), Name());
    if (unused == names.end()) throw Error("an entity cannot be in more than 6 states at once");
    *unused = state;
}

}  // namespace lockstep
