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
    try {
        rethrow_as_error(simulation);
    } catch (const ChildFailure& failure) {
        throw ChildFailure(tick, failure.cause(), failure.hung(), failure.signal(), where);
    } catch (const Error& error) {
        throw StepError(tick, error.what(), where);
    }
}

}  // namespace lockstep::detail
