#pragma once

/// Calls into a game, whose exceptions are told from the caller's own, such as an interrupt.

#include <lockstep/sim/simulation.hpp>

namespace lockstep::detail {

/// A simulation that turns all that its game throws into `Error`, so that any other exception is the
/// caller's.
class GuardedSimulation : public Simulation {};

/// For a `catch (...)` around a call to `simulation`: throws what the game threw, as an `Error`.
[[noreturn]] void rethrow_as_error(const Simulation& simulation);

/// The same, as a `StepError` of `tick`.
[[noreturn]] void rethrow_as_step_error(const Simulation& simulation, Tick tick);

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
decltype(auto) call_game_at_tick(const Simulation& simulation, Call call) {
    const Tick tick = simulation.tick();
    try {
        return call();
    } catch (...) {
        rethrow_as_step_error(simulation, tick);
    }
}

}  // namespace lockstep::detail
