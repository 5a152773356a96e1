#pragma once

#include <lockstep/replay/remote.hpp>

#include "remote/remote_simulation.hpp"

namespace lockstep::cases {

/// Calls into a game and turns what it throws into a `StepError`, which tells it from a mistake in a case.
template <class Call>
decltype(auto) call_game(const Simulation& simulation, Call call) {
    const Tick tick = simulation.tick();
    // A game in another process throws only `Error`, so anything else is the caller's, such as an interrupt.
    const auto is_remote = [&] {
        return dynamic_cast<const detail::RemoteSimulation*>(&simulation) != nullptr;
    };
    try {
        return call();
    } catch (const StepError&) {
        throw;
    } catch (const Error& error) {
        throw StepError(tick, error.what());
    } catch (const std::exception& error) {
        if (is_remote()) throw;
        throw StepError(tick, error.what());
    } catch (...) {
        if (is_remote()) throw;
        throw StepError(tick, "an exception of an unknown type");
    }
}

}  // namespace lockstep::cases
