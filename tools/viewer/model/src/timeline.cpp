#include <algorithm>

#include <lockstep/viewer/timeline.hpp>

namespace lockstep::viewer {

void TickMarks::add(Tick tick) {
    const auto share_a_mark = [this](Tick a, Tick b) { return a >> shift_ == b >> shift_; };
    const auto next = std::ranges::upper_bound(ticks_, tick);
    if (next != ticks_.begin() && share_a_mark(*(next - 1), tick)) return;
    if (next != ticks_.end() && share_a_mark(*next, tick)) {
        *next = tick;
        return;
    }
    ticks_.insert(next, tick);
    while (ticks_.size() > most_ticks) {
        ++shift_;
        ticks_.erase(std::unique(ticks_.begin(), ticks_.end(), share_a_mark), ticks_.end());
    }
}

std::optional<Tick> TickMarks::first() const {
    if (ticks_.empty()) return std::nullopt;
    return ticks_.front();
}

}  // namespace lockstep::viewer
