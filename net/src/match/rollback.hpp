#pragma once

#include <deque>
#include <optional>

#include <lockstep/net/match.hpp>

#include "match/history.hpp"
#include "match/presenter.hpp"

namespace lockstep::net::detail {

/// Runs a match's one simulation ahead of the decided tick, on guesses of the input that has not come.
///
/// It saves and hashes the state after each guess. When the server decides that very input, the saved state
/// is the decided one, and no step is done twice. When a guess proves wrong, by a decided tick or by input
/// that was passed on early, it restores the last state that was right and steps forward again.
class Rollback {
public:
    struct Guess {
        TickInput input;
        /// What that led to.
        Snapshot state;
        Hash hash = 0;
    };

    /// The parts that it works on, which must outlive it.
    struct Parts {
        Simulation* simulation;
        const Client* client;
        /// Its newest state is the decided one.
        const History* history;
        Presenter* presenter;
        const MatchOptions* options;
        MatchStatistics* statistics;
    };

    /// The simulation is in the decided state, which is on the screen.
    explicit Rollback(const Parts& parts);

    /// Takes the next tick as decided on `input`, if that was the guess.
    std::optional<Guess> confirm(const TickInput& input);
    /// Takes it as decided in any case, and leaves the simulation in that state.
    void step(const TickInput& input);
    /// Leaves the simulation in the state to show, and presents each new tick. A correction that no decided
    /// tick forces waits until there is a new tick to show.
    void run_ahead();
    /// Leaves the simulation in the decided state, for good.
    void retreat();

    Tick shown() const { return shown_; }

private:
    Tick guessed() const { return decided_ + static_cast<Tick>(guesses_.size()); }
    /// The input of the ticks from the decided one up to `target`, as well as it is known now.
    std::deque<TickInput> guess_inputs(Tick target) const;
    void discard_guesses_from(Tick tick);
    void go_to(Tick tick);
    /// Steps, and presents the result unless `again` says that it is no news.
    void play(const TickInput& input, bool again);

    Parts parts_;
    Tick decided_;
    Tick shown_;
    /// The tick whose state the simulation has, unless that is of a guess which was discarded.
    std::optional<Tick> at_;
    /// The last decided input.
    TickInput held_;
    std::deque<Guess> guesses_;
    /// The memory of a discarded state, for the next.
    std::vector<Bytes> spare_;
};

}  // namespace lockstep::net::detail
