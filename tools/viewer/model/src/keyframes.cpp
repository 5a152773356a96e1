#include "keyframes.hpp"

#include <algorithm>

namespace lockstep::viewer::detail {
namespace {

std::size_t keyframe_cost(const Bytes& state) {
    constexpr std::size_t slot_and_allocator_bytes = 96;
    return state.capacity() == 0 ? 0 : state.capacity() + slot_and_allocator_bytes;
}

}  // namespace

void Keyframes::offer(Tick tick, const Simulation& simulation) {
    if (!due(tick) || (slot_of(tick) < held_.size() && held_[slot_of(tick)])) return;
    Bytes state;
    simulation.save(state);
    state.shrink_to_fit();
    const std::size_t cost = keyframe_cost(state);
    if (cost > budget_bytes_) return;
    if (slot_of(tick) < states_.size())
        bytes_ -= keyframe_cost(std::exchange(states_[slot_of(tick)], Bytes()));
    while (bytes_ + cost > budget_bytes_) {
        drop_every_other();
        if (!due(tick)) return;
    }
    states_.resize(std::max(states_.size(), slot_of(tick) + 1));
    held_.resize(states_.size());
    bytes_ += cost;
    states_[slot_of(tick)] = std::move(state);
    held_[slot_of(tick)] = true;
}

void Keyframes::drop_every_other() {
    spacing_ticks_ *= 2;
    const std::size_t kept = (states_.size() + 1) / 2;
    bytes_ = 0;
    for (std::size_t slot = 0; slot < kept; ++slot) {
        std::swap(states_[slot], states_[2 * slot]);
        held_[slot] = held_[2 * slot];
        bytes_ += keyframe_cost(states_[slot]);
    }
    states_.resize(kept);
    held_.resize(kept);
}

std::optional<Keyframes::Entry> Keyframes::at_or_before(Tick tick) const {
    for (std::size_t slot = std::min(slot_of(tick) + 1, held_.size()); slot-- > 0;) {
        if (held_[slot]) return Entry{static_cast<Tick>(first_tick_ + slot * spacing_ticks_), states_[slot]};
    }
    return std::nullopt;
}

void Keyframes::drop_from(Tick tick) {
    const std::size_t first = tick <= first_tick_ ? 0 : slot_of(tick - 1) + 1;
    std::fill(held_.begin() + static_cast<std::ptrdiff_t>(std::min(first, held_.size())), held_.end(), false);
}

}  // namespace lockstep::viewer::detail
