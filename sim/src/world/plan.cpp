#include <cstring>

#include <lockstep/sim/world/plan.hpp>

namespace lockstep {

void Plan::begin(Tick next_tick) {
    made_ = true;
    tick_ = next_tick;
    cells_.clear();
    values_.clear();
}

void Plan::carry_out() {
    const std::span<const Blueprint::Part> parts = values_.parts();
    for (std::size_t i = 0; i < cells_.size(); ++i)
        std::memcpy(cells_[i], values_.value(parts[i]), parts[i].size);
    made_ = false;
}

void Plan::discard() {
    if (made_) streams_.forget_step();
    made_ = false;
}

}  // namespace lockstep
