#include "game_call.hpp"

#include <lockstep/replay/player.hpp>

namespace lockstep::detail {

void rethrow_as_error(const Simulation& simulation) {
    if (dynamic_cast<const GuardedSimulation*>(&simulation) != nullptr) throw;
    try {
        throw;
    } catch (const Error&) {
        throw;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(ErrorCode::game_failed, error.what());
    } catch (...) {
        throw Error(ErrorCode::game_failed, "an exception of an unknown type");
    }
}

void rethrow_as_step_error(const Simulation& simulation, Tick tick, std::string_view where) {
    const auto closest = [&](const StepError& inner) {
        return where.empty() || inner.in_step() ? where : std::string_view(inner.where());
    };
    try {
        rethrow_as_error(simulation);
    } catch (const ChildFailure& failure) {
        throw ChildFailure(tick, failure.cause(), failure.hung(), failure.signal(), closest(failure));
    } catch (const StepError& error) {
        throw StepError(tick, error.cause(), closest(error));
    } catch (const Error& error) {
        throw StepError(tick, error.what(), where);
    }
}

}  // namespace lockstep::detail
