#include "keyframes.hpp"

namespace lockstep::viewer::detail {
namespace {

std::size_t keyframe_cost(const Bytes& state) {
    constexpr std::size_t node_and_allocator_bytes = 96;
    return state.capacity() + node_and_allocator_bytes;
}

}  // namespace

template <class Predicate>
void Keyframes::drop_if(Predicate unwanted) {
    std::erase_if(states_, [&](const Entry& entry) {
        if (!unwanted(entry.first)) return false;
        bytes_ -= keyframe_cost(entry.second);
        return true;
    });
}

void Keyframes::offer(Tick tick, const Simulation& simulation) {
    if (!due(tick) || states_.contains(tick)) return;
    Bytes state;
    simulation.save(state);
    state.shrink_to_fit();
    const std::size_t cost = keyframe_cost(state);
    if (cost > budget_bytes_) return;
    while (bytes_ + cost > budget_bytes_) {
        spacing_ticks_ *= 2;
        drop_if([this](Tick kept) { return !due(kept); });
        if (!due(tick)) return;
    }
    bytes_ += cost;
    states_.emplace(tick, std::move(state));
}

const Keyframes::Entry* Keyframes::at_or_before(Tick tick) const {
    const auto next = states_.upper_bound(tick);
    return next == states_.begin() ? nullptr : &*std::prev(next);
}

void Keyframes::drop_from(Tick tick) {
    drop_if([tick](Tick kept) { return kept >= tick; });
}

}  // namespace lockstep::viewer::detail
