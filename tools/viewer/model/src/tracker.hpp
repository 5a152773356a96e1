#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <lockstep/viewer/series.hpp>

#include "runner.hpp"

namespace lockstep::viewer::detail {

/// What a series is of, on one tick.
struct Reading {
    /// It has changed when these have.
    Bytes bytes;
    double number = 0;
};

/// `last` is set on the last tick. It throws `Error` for a mistake in what is asked.
using Probe = std::function<Reading(cases::TickView& view, bool last)>;

Probe field_probe(FieldRef field);
Probe condition_probe(const Expectation& condition, const std::vector<std::string>& game_events);

/// Gathers any number of series with one run of its own.
class Tracker {
public:
    explicit Tracker(LoadedReplay& loaded) : loaded_(loaded), runner_(loaded, Shortcuts::keyframes) {}

    /// It is gathered for as long as the caller holds it. With no `to`, it follows the end of the replay.
    std::shared_ptr<const Series> track(Probe probe, Tick from, std::optional<Tick> to = {});
    /// Gathers the ticks after `tick` again.
    void rewind(Tick tick);

    bool busy() const;
    /// One piece of work, if there is any.
    void work();

private:
    struct Tracked {
        std::weak_ptr<Series> series;
        Probe probe;
        Tick from = 0;
        std::optional<Tick> to;
        /// The next tick to read. A series that was rewound reads its last tick again, to compare the next
        /// with.
        Tick next = 0;
        std::optional<Bytes> latest;
    };

    void sample(Tracked& tracked, cases::TickView& view) const;

    LoadedReplay& loaded_;
    Runner runner_;
    std::vector<Tracked> tracked_;
    /// Whether the series so far may stem from keyframes.
    bool trusted_keyframes_ = loaded_.abilities.restore;
};

/// Finds the nearest tick, before or after another, on which a field changes.
class ChangeFinder {
public:
    ChangeFinder(LoadedReplay& loaded, FieldRef field, Tick from, bool backwards);

    bool done() const { return !series_; }
    void work();

    /// Once it is done: the tick, or else why there is none.
    std::optional<Tick> found;
    std::string failure;

private:
    void look_further_back();

    LoadedReplay& loaded_;
    Tracker tracker_;
    FieldRef field_;
    bool backwards_;
    /// When going back: the ticks from here on have been searched, and the length of the next stretch.
    Tick searched_from_;
    std::uint64_t stretch_ticks_ = 32;
    std::shared_ptr<const Series> series_;
};

}  // namespace lockstep::viewer::detail
