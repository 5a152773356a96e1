#pragma once

#include <lockstep/replay/states.hpp>

#include "divergence/search.hpp"

namespace lockstep::detail {

/// The states that one side can show: those that a recording stores, or those of a build that runs it.
class Evidence {
public:
    /// A recording, and a build that reproduces it, if there is one. The build counts for as long as it does.
    static Evidence recorded(const Replay& replay, const Game* game) { return {replay, game, true}; }
    /// What a build makes of a recording's input.
    static Evidence simulated(const Replay& replay, const Game& game) { return {replay, &game, false}; }

    bool has_every_state() const { return game_ != nullptr || replay_.has_states(); }
    /// The first tick from `tick` on that may have a state.
    std::optional<Tick> next_tick(Tick tick) const;
    std::optional<Snapshot> at(Tick tick, const Progress& progress);
    /// A run of the build that stands at `tick`; null if there can be none.
    ComparedRun* run_at(Tick tick, const Progress& progress);
    /// The next state comes from a new run.
    void drop_run() { run_.reset(); }

private:
    Evidence(const Replay& replay, const Game* game, bool recorded)
        : replay_(replay), game_(game), recorded_(recorded), stored_(replay) {}

    const Replay& replay_;
    const Game* game_;
    bool recorded_;
    StateCursor stored_;
    std::optional<ComparedRun> run_;
};

/// Whether the two name one field.
bool share_a_difference(const StateDiff& changes, const StateDiff& wanted);

/// Looks from `from` to `to` for the first tick whose states differ. Makes that the result's tick, and
/// returns whether there is one. The ticks that agree on the way narrow the result's span.
bool search_states(Evidence& a, Evidence& b, Tick from, Tick to, const Progress& progress,
                   Divergence& result);

/// For a divergence within the ticks `first` to `last`, of which at most one side can run: adds the fields
/// and their writers.
void explain_from_states(Evidence& a, Evidence& b, Tick first, Tick last, const BisectOptions& options,
                         Divergence& result);

}  // namespace lockstep::detail
