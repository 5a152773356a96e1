#pragma once

#include <lockstep/replay/states.hpp>

#include "bisect/run.hpp"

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
    BisectRun* run_at(Tick tick, const Progress& progress);
    /// The next state comes from a new run.
    void drop_run() { run_.reset(); }

private:
    Evidence(const Replay& replay, const Game* game, bool recorded)
        : replay_(replay), game_(game), recorded_(recorded), stored_(replay) {}

    const Replay& replay_;
    const Game* game_;
    bool recorded_;
    StateCursor stored_;
    std::optional<BisectRun> run_;
};

/// Looks from `from` to `to` for the first tick whose states differ, and makes that the result.
void search_states(Evidence& a, Evidence& b, Tick from, Tick to, const BisectOptions& options,
                   Bisection& result);

/// For a desync of which at most one side can run: adds the fields, their writers, and how to learn more.
void explain_from_states(Evidence& a, Evidence& b, const BisectOptions& options, Bisection& result);

}  // namespace lockstep::detail
