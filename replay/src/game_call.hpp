#pragma once

/// Calls into a game, whose exceptions are told from the caller's own, such as an interrupt.

#include <string_view>

#include <lockstep/sim/simulation.hpp>

namespace lockstep {
struct Setup;
struct TimedStep;
}  // namespace lockstep

namespace lockstep::detail {

/// A simulation that turns all that its game throws into `Error`, so that any other exception is the
/// caller's.
class GuardedSimulation : public Simulation {};

/// One in another process, which takes steps in batches. `Run::remote` gives it.
class PipelinedSimulation : public GuardedSimulation {
public:
    /// Asks for a step without waiting. Until each is taken, nothing else can be asked.
    virtual void queue_step(const TickInput& input, bool hashed) = 0;
    /// Whether the server knows the request that `queue_violations` makes.
    virtual bool can_queue_violations() = 0;
    /// Asks ahead for what `violations` is to give after the step that was queued last.
    virtual void queue_violations() = 0;
    /// Sets the queued steps going.
    virtual void flush() = 0;
    /// Waits for the oldest queued step. If that throws, the later ones are dropped.
    virtual void take_step() = 0;
    virtual std::uint32_t queued_steps() const = 0;
    virtual std::size_t unsent_bytes() const = 0;

    /// Whether the server knows the request that `time_step` makes.
    virtual bool can_time_steps() const = 0;
    /// A step that the game's own process times.
    virtual void time_step(const TickInput& input, TimedStep& out) = 0;
    /// How many loops of several chunks the threads that it was lent have run.
    virtual std::uint64_t parallel_loops() const = 0;
    /// Starts a second match in the same process, which then takes each step just before this one.
    virtual void start_neighbour(const Setup& setup) = 0;
};

/// For a `catch (...)` around a call to `simulation`: throws what the game threw, as an `Error`.
[[noreturn]] void rethrow_as_error(const Simulation& simulation);

/// The same, as a `StepError` of `tick`. One that says more closely than `where` what failed keeps its words.
[[noreturn]] void rethrow_as_step_error(const Simulation& simulation, Tick tick, std::string_view where = {});

/// Whatever the game throws in `call` arrives as an `Error`.
template <class Call>
decltype(auto) call_game(const Simulation& simulation, Call call) {
    try {
        return call();
    } catch (...) {
        rethrow_as_error(simulation);
    }
}

/// It arrives as a `StepError` of the present tick, which tells it from a mistake in a case.
template <class Call>
decltype(auto) call_game_at_tick(const Simulation& simulation, std::string_view where, Call call) {
    const Tick tick = simulation.tick();
    try {
        return call();
    } catch (...) {
        rethrow_as_step_error(simulation, tick, where);
    }
}

/// What a `StepError` says of the calls that are not steps.
inline constexpr std::string_view at_its_start = "at its start";
inline constexpr std::string_view in_an_invariant = "in an invariant";
inline constexpr std::string_view in_its_bot = "in its bot";
inline constexpr std::string_view in_its_picture = "in its picture";
inline constexpr std::string_view in_its_probe = "in its probe";
inline constexpr std::string_view in_its_scene = "in its scene";
inline constexpr std::string_view while_hashed = "while it was hashed";
inline constexpr std::string_view while_events_read = "while its events were read";
inline constexpr std::string_view while_state_read = "while its state was read";

/// None if the game has no invariants.
inline Violations violations_of(const Simulation& simulation) {
    if (!simulation.abilities().invariants) return {};
    return call_game_at_tick(simulation, in_an_invariant, [&] { return simulation.violations(); });
}

inline void read_scene(const Simulation& simulation, Scene& out) {
    call_game_at_tick(simulation, in_its_scene, [&] { simulation.scene(out); });
}

inline Snapshot read_snapshot(const Simulation& simulation) {
    return call_game_at_tick(simulation, while_state_read, [&] { return simulation.snapshot(); });
}

inline void ask_bot(const Simulation& simulation, std::uint32_t player, Random& random, TickInput& input) {
    call_game_at_tick(simulation, in_its_bot, [&] { simulation.bot(player, random, input); });
}

}  // namespace lockstep::detail
