#include "fuzz/trial.hpp"

#include <lockstep/replay/state/text.hpp>

#include "fuzz/stepper.hpp"
#include "game_call.hpp"

namespace lockstep::detail {
namespace {

Fault fault_of_error(const Error& error, Tick tick, std::uint32_t steps) {
    const auto* child = dynamic_cast<const ChildFailure*>(&error);
    if (child == nullptr) return {FaultKind::exception, tick, steps, error.what()};
    const std::string& cause = child->cause();
    if (child->hung()) return {FaultKind::hang, tick, steps, {}, {}, cause};
    // A signal reads the same whether or not a shell stood between.
    const std::size_t signal = cause.find("signal ");
    return {FaultKind::crash, tick, steps, signal == std::string::npos ? cause : cause.substr(signal)};
}

/// Runs the first `steps` inputs again, the last under a trace. Empty if that one does not fail.
std::string system_that_fails(const Game& game, const Playthrough& play, std::uint32_t steps) {
    std::string running;
    try {
        Stepper stepper(game, play, steps - 1);
        Simulation& simulation = stepper.finish();
        running = "step";
        const auto note_next = [&](const TracedSystem& ended) {
            running = ended.next.empty() ? "step" : ended.next;
        };
        call_game(simulation, [&] { simulation.trace(play.inputs[steps - 1], {}, note_next); });
    } catch (const Error&) {
        return running;
    }
    return {};
}

std::optional<Fault> broken_invariant(const Simulation& simulation) {
    if (!simulation.abilities().invariants) return std::nullopt;
    const Violations found = call_game(simulation, [&] { return simulation.violations(); });
    if (found.empty()) return std::nullopt;
    const Violation& first = found.front();
    const std::string owner = first.entity == Entity{} ? "" : to_text(first.entity) + " ";
    return Fault{.kind = FaultKind::invariant, .name = first.invariant, .detail = owner + first.detail};
}

/// `prepare` is called when `play` lacks the next input.
std::optional<Fault> watch_match(const Game& game, const Playthrough& play, const Referee& referee,
                                 std::uint32_t steps, const std::function<void(const Simulation&)>& prepare) {
    std::unique_ptr<Simulation> simulation;
    try {
        simulation = play.start(game);
    } catch (const ChildFailure& failure) {
        return fault_of_error(failure, 0, 0);
    }
    const Tick first = simulation->tick();
    for (std::uint32_t done = 0;; ++done) {
        std::optional<Fault> fault;
        try {
            fault = broken_invariant(*simulation);
        } catch (const Error& error) {
            return fault_of_error(error, first + done, done);
        }
        try {
            // Any other `Error` here is a mistake in a case.
            if (!fault && referee) fault = referee(*simulation, done == steps);
            if (!fault && done < steps && done == play.inputs.size()) prepare(*simulation);
        } catch (const ChildFailure& failure) {
            return fault_of_error(failure, first + done, done);
        }
        if (fault) {
            fault->tick = first + done;
            fault->steps = done;
        }
        if (fault || done == steps) return fault;
        try {
            call_game(*simulation, [&] { simulation->step(play.inputs[done]); });
        } catch (const Error& error) {
            simulation.reset();
            fault = fault_of_error(error, first + done, done + 1);
            fault->system = system_that_fails(game, play, done + 1);
            return fault;
        }
    }
}

}  // namespace

std::optional<Fault> first_fault(const Game& game, const Playthrough& play, const Referee& referee) {
    return watch_match(game, play, referee, static_cast<std::uint32_t>(play.inputs.size()), {});
}

std::optional<Fault> first_fault(const Game& game, Playthrough& play, const Referee& referee,
                                 const InputMaker& make, std::uint32_t steps) {
    return watch_match(game, play, referee, steps,
                       [&](const Simulation& simulation) { play.inputs.push_back(make(simulation)); });
}

std::optional<Fault> first_failed_step(const Game& game, const Playthrough& play) {
    Stepper stepper(game, play, static_cast<std::uint32_t>(play.inputs.size()));
    const Tick first = stepper.simulation().tick();
    try {
        stepper.finish();
    } catch (const Error& error) {
        return fault_of_error(error, first + stepper.done(), stepper.done() + 1);
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
