#include <cstring>

#include <lockstep/sim/world/plan.hpp>

namespace lockstep {

void Plan::begin(Tick next_tick) {
    made_ = true;
    tick_ = next_tick;
    cells_.clear();
    values_.clear();
    thinker_ends_.clear();
}

void Plan::carry_out(std::size_t thinker) {
    const std::span<const Blueprint::Part> parts = values_.parts();
    for (std::size_t i = thinker == 0 ? 0 : thinker_ends_[thinker - 1]; i < thinker_ends_[thinker]; ++i)
        std::memcpy(cells_[i], values_.value(parts[i]), parts[i].size);
}

void Plan::discard() {
    if (made_) streams_.forget_step();
    made_ = false;
}

}  // namespace lockstep
