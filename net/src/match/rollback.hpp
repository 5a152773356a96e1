#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>

#include <lockstep/sim/simulation.hpp>

#include "match/presenter.hpp"

namespace lockstep::net::detail {

/// Runs a second simulation ahead of the decided one, on a guess that the others hold their controls and give
/// no commands. The decided one is never restored, so no guess can reach a hash or a recording.
class Rollback {
public:
    /// This player's input for a tick, as player 0, or null.
    using OwnInput = std::function<const TickInput*(Tick)>;

    /// `spare` is a match of the same setup, in any state. `tick` is the decided one, which is on the screen.
    Rollback(std::unique_ptr<Simulation> spare, Tick tick, TickInput at_rest, std::uint32_t slot,
             Presenter& presenter);

    /// `decided` has just stepped on `input`.
    void decide(const Simulation& decided, const TickInput& input);
    /// Shows each new tick up to `target`. After a wrong guess, it first goes back to `decided_state`, as
    /// `save` wrote it; that waits until there is a new tick to show.
    void run_ahead(ByteView decided_state, Tick target, const OwnInput& own_input);

    /// The state that is shown, or null if that is the decided one.
    const Simulation* guess() const { return shown_ > decided_ ? simulation_.get() : nullptr; }
    std::uint64_t rollbacks() const { return rollbacks_; }
    std::uint64_t replayed_ticks() const { return replayed_ticks_; }

private:
    void step(const TickInput* own);

    std::unique_ptr<Simulation> simulation_;
    std::uint32_t slot_;
    Presenter* presenter_;
    Tick decided_;
    Tick shown_;
    /// The last decided input.
    TickInput held_;
    /// The input from `decided_` up to `shown_`, unless `stale_`.
    std::deque<TickInput> guesses_;
    /// The simulation does not follow from the decided state.
    bool stale_ = true;
    std::uint64_t rollbacks_ = 0;
    std::uint64_t replayed_ticks_ = 0;
};

}  // namespace lockstep::net::detail
