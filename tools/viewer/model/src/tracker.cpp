#include "tracker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <lockstep/replay/query/condition_watch.hpp>
#include <lockstep/replay/state/exact_text.hpp>

namespace lockstep::viewer::detail {

Probe field_probe(FieldRef field) {
    return [field = std::move(field)](cases::TickView& view, bool /*last*/) {
        if (!view.state()) throw Error("there are no fields to follow");
        // Only a game without a `World` says in its scene where an entity's fields are.
        const Scene none;
        const std::optional<Value> value =
            value_at(*view.state(), field, field.entity && !view.world() ? view.scene() : none);
        constexpr double absent = std::numeric_limits<double>::quiet_NaN();
        if (!value) return Reading{{}, absent};
        Reading reading{Bytes(value->bytes().begin(), value->bytes().end()),
                        lockstep::detail::number_of(*value).value_or(absent)};
        reading.bytes.push_back(1);
        return reading;
    };
}

Probe condition_probe(const Expectation& condition, const std::vector<std::string>& game_events) {
    return [watch = std::make_shared<query::ConditionWatch>(condition, game_events)](cases::TickView& view,
                                                                                     bool last) {
        const bool holds = watch->read(view).has_value();
        if (last) watch->expect_found(view);
        return holds ? Reading{{1}, 1} : Reading();
    };
}

std::shared_ptr<const Series> Tracker::track(Probe probe, Tick from, std::optional<Tick> to) {
    auto series = std::make_shared<Series>(Series{.end = from});
    tracked_.push_back({series, std::move(probe), from, to, from});
    return series;
}

void Tracker::rewind(Tick tick) {
    for (Tracked& tracked : tracked_) {
        const std::shared_ptr<Series> series = tracked.series.lock();
        if (!series || series->end <= tick) continue;
        tracked.next = std::max(tick, tracked.from);
        tracked.latest.reset();
        series->changes.erase(
            std::ranges::upper_bound(series->changes, tracked.next, {}, &Series::Change::tick),
            series->changes.end());
        series->end = tracked.next + 1;
        series->done = false;
        series->failure.clear();
    }
}

bool Tracker::busy() const {
    return std::ranges::any_of(tracked_, [this](const Tracked& tracked) {
        const std::shared_ptr<Series> series = tracked.series.lock();
        return series && (!series->done || trusted_keyframes_ != loaded_.abilities.restore);
    });
}

// The series that is furthest behind goes first. Once it has caught up with the others, they share each step.
void Tracker::work() {
    if (std::exchange(trusted_keyframes_, loaded_.abilities.restore) != loaded_.abilities.restore)
        rewind(loaded_.first());
    std::erase_if(tracked_, [](const Tracked& tracked) { return tracked.series.expired(); });
    std::vector<Tracked*> waiting;
    for (Tracked& tracked : tracked_) {
        Series& series = *tracked.series.lock();
        series.done = series.done || loaded_.dead ||
                      tracked.next > std::min(tracked.to.value_or(loaded_.last()), loaded_.last());
        if (!series.done) waiting.push_back(&tracked);
    }
    if (waiting.empty()) return;
    const Tick tick = std::ranges::min(waiting, {}, &Tracked::next)->next;
    const std::optional<std::string> cause = runner_.attempt([&] {
        if (!runner_.at(tick)) runner_.move_towards(tick);
        if (runner_.at(tick)) runner_.check();
        // The check may have shown that this run cannot be trusted.
        if (!runner_.at(tick)) return;
        cases::TickView view = runner_.view();
        for (Tracked* tracked : waiting) {
            if (tracked->next == tick) sample(*tracked, view);
        }
    });
    if (!cause) return;
    for (Tracked* tracked : waiting) {
        Series& series = *tracked->series.lock();
        series.failure = *cause;
        series.done = true;
    }
}

void Tracker::sample(Tracked& tracked, cases::TickView& view) const {
    Series& series = *tracked.series.lock();
    const Tick tick = tracked.next++;
    try {
        Reading reading = tracked.probe(view, tick == loaded_.last());
        // A restored state has lost its events, so a condition on them may read otherwise the second time.
        const bool changed =
            reading.bytes != tracked.latest ||
            (!series.changes.empty() && std::islessgreater(reading.number, series.changes.back().number));
        if (tick == series.end && changed) series.changes.push_back({tick, reading.number});
        tracked.latest = std::move(reading.bytes);
        series.end = tick + 1;
    } catch (const Error& error) {
        series.failure = error.what();
        series.done = true;
    }
}

ChangeFinder::ChangeFinder(LoadedReplay& loaded, FieldRef field, Tick from, bool backwards)
    : loaded_(loaded),
      tracker_(loaded),
      field_(std::move(field)),
      backwards_(backwards),
      searched_from_(from) {
    if (!backwards) {
        series_ = tracker_.track(field_probe(field_), from);
    } else if (searched_from_ > loaded.first()) {
        --searched_from_;
        look_further_back();
    }
}

// Most changes are recent, and a run can only go forwards. So it looks back through stretches that grow.
void ChangeFinder::look_further_back() {
    const Tick to = searched_from_;
    searched_from_ -= static_cast<Tick>(std::min<std::uint64_t>(stretch_ticks_, to - loaded_.first()));
    stretch_ticks_ *= 4;
    series_ = searched_from_ == to ? nullptr : tracker_.track(field_probe(field_), searched_from_, to);
}

void ChangeFinder::work() {
    tracker_.work();
    if (series_->changes.size() > 1 && (!backwards_ || series_->done)) found = series_->changes.back().tick;
    if (!found && !series_->done) return;
    failure = series_->failure;
    if (backwards_ && !found && failure.empty()) return look_further_back();
    series_.reset();
}

}  // namespace lockstep::viewer::detail
