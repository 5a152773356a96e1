#include <lockstep/replay/player.hpp>
#include <lockstep/replay/profile.hpp>

#include "io/file.hpp"
#include "profile/tally.hpp"
#include "profile/trace_file.hpp"
#include "remote/remote_simulation.hpp"

namespace lockstep {
namespace {

/// Times the steps of a match, wherever it runs.
class TickTimer {
public:
    TickTimer(Simulation& simulation, const ProfileClock& clock)
        : simulation_(simulation),
          clock_(clock),
          remote_(dynamic_cast<detail::RemoteSimulation*>(&simulation)),
          whole_ticks_(remote_ != nullptr && !remote_->can_time_steps()) {}

    bool whole_ticks() const { return whole_ticks_; }

    /// Runs the input of `tick`. The result lists hashing as its last system, and lasts until the next call.
    const TimedStep& step(Tick tick, const TickInput& input) {
        try {
            if (remote_ != nullptr && !whole_ticks_) {
                remote_->time_step(input, timed_);
            } else {
                time_step(simulation_, input, clock_, timed_);
            }
        } catch (const ChildFailure& failure) {
            throw ChildFailure(tick, failure.cause());
        } catch (const Error& error) {
            throw StepError(tick, error.what());
        } catch (const std::exception& error) {
            // A game in another process throws only `Error`, so this is the caller's own, such as an
            // interrupt.
            if (remote_ != nullptr) throw;
            throw StepError(tick, error.what());
        }
        if (!whole_ticks_) timed_.systems.push_back({std::string(Profile::hashing), timed_.hashing});
        return timed_;
    }

private:
    Simulation& simulation_;
    const ProfileClock& clock_;
    detail::RemoteSimulation* remote_;
    bool whole_ticks_;
    TimedStep timed_;
};

void check_profiled_range(const Replay& replay, Tick from, Tick to) {
    if (replay.first_tick() <= from && from < to && to <= replay.last_tick()) return;
    throw Error(detail::path_text(replay.path()) + ": cannot time the steps from tick " +
                std::to_string(from) + " to tick " + std::to_string(to) +
                "; the step that makes tick N is that from N - 1 to N, and the replay runs from tick " +
                std::to_string(replay.first_tick()) + " to " + std::to_string(replay.last_tick()));
}

}  // namespace

Profile profile(const Replay& replay, const Game& game, const ProfileOptions& options) {
    Profile result;
    result.from = options.from.value_or(replay.first_tick());
    result.to = options.to.value_or(replay.last_tick());
    check_profiled_range(replay, result.from, result.to);
    std::optional<detail::TraceFile> trace;
    if (!options.trace.empty()) trace.emplace(options.trace, game.info.name);

    Player player(replay, game);
    if (!player.seek(result.from, options.progress)) result.first_difference = result.from;
    // From here on the player only owns the match, since its steps would add the reading of inputs to the
    // times.
    TickTimer timer(const_cast<Simulation&>(player.simulation()), options.clock);
    InputCursor inputs(replay);
    HashCursor hashes(replay);
    detail::ProfileTally tally(Nanoseconds{1'000'000'000} / replay.header().tick_rate, options.top);
    for (Tick tick = result.from; tick < result.to; ++tick) {
        const TimedStep& step = timer.step(tick, inputs.at(tick));
        const Tick reached = tick + 1;
        tally.add(reached, step.systems);
        if (trace) trace->add(reached, step.systems);
        if (!result.first_difference && hashes.at(reached).value_or(step.hash) != step.hash)
            result.first_difference = reached;
        if (options.progress) options.progress(reached - result.from, result.ticks());
    }
    if (trace) trace->commit();
    tally.report(result);
    result.whole_ticks = timer.whole_ticks();
    return result;
}

}  // namespace lockstep
