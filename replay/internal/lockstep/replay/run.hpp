#pragma once

/// The one way in which a tool steps a match: a `Run` is a simulation over an `InputSource`.

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/player.hpp>

namespace lockstep::detail {

class PipelinedSimulation;

/// Gives the input that `simulation` takes at `tick`, valid until the next call. A replay or a list answers
/// for any tick. A CSV or a bot answers once for each tick, in order, so its run must not go ahead.
using InputSource = std::function<const TickInput&(Tick tick, const Simulation& simulation)>;

/// Copies of the source share one cursor.
InputSource replay_inputs(const Replay& replay, const GameInfo& game);
/// The first of `inputs` is that of tick `first`. The list may grow, and must outlive the source.
InputSource memory_inputs(const std::vector<TickInput>& inputs, Tick first);

/// A simulation that takes its input from a source. Whatever the game throws in a step arrives as a
/// `StepError` of that tick, after which the run is broken. A game in another process gets its input in
/// batches, as far as `run_ahead` allows.
class Run {
public:
    /// `simulation` is in the state of `tick`.
    Run(std::unique_ptr<Simulation> simulation, Tick tick, InputSource inputs);

    Simulation& simulation() { return *simulation_; }
    const Simulation& simulation() const { return *simulation_; }
    Tick tick() const { return tick_; }
    /// The simulation, if it is in another process; or null.
    PipelinedSimulation* remote() const { return remote_; }
    /// Whether steps can still lead to `tick`: the run is not broken, and has not gone or been sent past it.
    bool can_reach(Tick tick) const;

    /// What the next step will take, from a source that answers for any tick.
    const TickInput& next_input() const { return inputs_(tick_, *simulation_); }

    void step();
    /// Leaves the step to `step`, which must run that input once, as under a trace or a timer.
    void step_with(const std::function<void(Simulation&, const TickInput&)>& step);
    /// Promises that before `tick` nothing is asked of the simulation but the hashes of the ticks for which
    /// `hashed` is true. If that is empty, none are. With `invariants`, so may each tick's violations be,
    /// once.
    void run_ahead(Tick tick, std::function<bool(Tick)> hashed = {}, bool invariants = false);
    /// Steps to `tick` with no hashing on the way. Progress is in ticks.
    void run_to(Tick tick, const Progress& progress = {});

    /// Goes on with `simulation`, which is in the state of the same tick, and returns the one before. While
    /// it is null, the run cannot be used.
    std::unique_ptr<Simulation> exchange(std::unique_ptr<Simulation> simulation);

private:
    template <class Step>
    void advance(const Step& step);
    void send_ahead();

    std::unique_ptr<Simulation> simulation_;
    PipelinedSimulation* remote_ = nullptr;
    InputSource inputs_;
    Tick tick_;
    Tick ahead_to_ = 0;
    std::function<bool(Tick)> hashed_;
    bool asks_invariants_ = false;
    bool broken_ = false;
};

/// The game's own words for what a step threw, without those that a `StepError` puts before them. The end of
/// its process, or a failure outside a step, keeps the whole message.
std::string game_message(const std::exception& error);

/// Runs the game's code, and returns its message if it throws, crashes or hangs. `Cancelled` gets out.
template <class Action>
std::optional<std::string> failure_of(const Action& action) {
    try {
        action();
        return std::nullopt;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        return game_message(error);
    } catch (...) {
        return "an exception of an unknown type";
    }
}

}  // namespace lockstep::detail
