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

void TickMarks::drop_after(Tick tick) { ticks_.erase(std::ranges::upper_bound(ticks_, tick), ticks_.end()); }

void Lane::add(Entry entry) {
    if (ticks.empty() || ticks.back() != entry.tick) ticks.push_back(entry.tick);
    if (entries.size() < most_entries) entries.push_back(std::move(entry));
}

void Lane::drop_from(Tick tick) {
    ticks.erase(std::ranges::lower_bound(ticks, tick), ticks.end());
    entries.erase(std::ranges::lower_bound(entries, tick, {}, &Entry::tick), entries.end());
}

}  // namespace lockstep::viewer
