#include "fuzz/trial.hpp"

#include <fmt/format.h>

#include <lockstep/replay/state/text.hpp>

#include "divergence/search.hpp"
#include "game_call.hpp"

namespace lockstep::detail {
namespace {

Run run_of(const Game& game, const Playthrough& play) {
    return {play.start(game), play.first_tick(), memory_inputs(play.inputs, play.first_tick())};
}

Fault fault_of_error(const StepError& error, Tick tick, std::uint32_t steps) {
    Fault fault{.tick = tick, .steps = steps, .where = error.where()};
    const auto* child = dynamic_cast<const ChildFailure*>(&error);
    if (child == nullptr) {
        fault.kind = FaultKind::exception;
        fault.name = error.cause();
    } else if (child->hung()) {
        fault.kind = FaultKind::hang;
        fault.detail = error.cause();
    } else {
        fault.kind = FaultKind::crash;
        fault.name = child->signal().empty() ? error.cause() : child->signal();
    }
    return fault;
}

/// Runs the first `steps` inputs again, the last under a trace. Empty if that one does not fail.
std::string system_that_fails(const Game& game, const Playthrough& play, std::uint32_t steps) {
    std::string running;
    try {
        Run run = run_of(game, play);
        run.run_to(play.first_tick() + steps - 1);
        running = "step";
        const auto note_next = [&](const TracedSystem& ended) {
            running = ended.next.empty() ? "step" : ended.next;
        };
        run.step_with(
            [&](Simulation& simulation, const TickInput& input) { simulation.trace(input, {}, note_next); });
    } catch (const Error&) {
        return running;
    }
    return {};
}

std::optional<Fault> broken_invariant(const Simulation& simulation) {
    const Violations found = violations_of(simulation);
    if (found.empty()) return std::nullopt;
    const Violation& first = found.front();
    const std::string owner = first.entity == Entity{} ? "" : to_text(first.entity) + " ";
    return Fault{.kind = FaultKind::invariant, .name = first.invariant, .detail = owner + first.detail};
}

/// `prepare` is called when `play` lacks the next input.
std::optional<Fault> watch_match(const Game& game, const Playthrough& play, const Referee& referee,
                                 std::uint32_t steps, const std::function<void(const Simulation&)>& prepare) {
    std::optional<Run> run;
    try {
        run = run_of(game, play);
    } catch (const ChildFailure& failure) {
        return fault_of_error(failure, 0, 0);
    }
    const Simulation& simulation = run->simulation();
    const Tick first = play.first_tick();
    for (std::uint32_t done = 0;; ++done) {
        std::optional<Fault> fault;
        try {
            fault = broken_invariant(simulation);
            // Any other `Error` here is a mistake in a case.
            if (!fault && referee) fault = referee(simulation, done == steps);
            if (!fault && done < steps && done == play.inputs.size()) prepare(simulation);
        } catch (const StepError& failure) {
            return fault_of_error(failure, first + done, done);
        }
        if (fault) {
            fault->tick = first + done;
            fault->steps = done;
        }
        if (fault || done == steps) return fault;
        try {
            run->step();
        } catch (const StepError& error) {
            run.reset();
            fault = fault_of_error(error, first + done, done + 1);
            fault->system = system_that_fails(game, play, done + 1);
            return fault;
        }
    }
}

const Difference* first_field(const Divergence& divergence) {
    const std::optional<FieldDifferences>& fields = divergence.step.fields;
    return fields && !fields->differences.empty() ? &fields->differences.front() : nullptr;
}

Fault fault_of_finding(const Finding& finding, Tick first_tick, std::uint32_t most_steps) {
    const std::uint32_t steps = finding.tick - first_tick + (finding.failure ? 1 : 0);
    Fault fault{FaultKind::audit,          finding.tick,        std::min(steps, most_steps),
                check_name(finding.check), finding.step.system, finding.failure.value_or("")};
    if (const Difference* field = first_field(finding))
        fault.detail =
            fmt::format("{} is {} in one run and {} in the other", field->path, field->a, field->b);
    return fault;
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
    Run run = run_of(game, play);
    try {
        run.run_to(play.last_tick());
    } catch (const StepError& error) {
        return fault_of_error(error, run.tick(), run.tick() - play.first_tick() + 1);
    }
    return std::nullopt;
}

std::optional<Fault> first_desync(const Game& game, const Game& other, const Playthrough& play) {
    const std::optional<Divergence> found = find_divergence([&] { return ComparedRun(run_of(game, play)); },
                                                            [&] { return ComparedRun(run_of(other, play)); },
                                                            {.first = play.first_tick(),
                                                             .last = play.last_tick(),
                                                             .trace_failures = false,
                                                             .step = {.debugger = false}})
                                                .divergence;
    if (!found || found->step.failure_a || found->step.failure_b) return std::nullopt;
    Fault fault{FaultKind::desync, found->tick, found->tick - play.first_tick(), {}, found->step.system};
    if (const Difference* field = first_field(*found)) {
        fault.name = field->path;
        fault.detail = fmt::format("{} here, {} in the other build", field->a, field->b);
    }
    return fault;
}

std::vector<Fault> audit_playthrough(const GameFactory& fresh_game, const Playthrough& play,
                                     const AuditOptions& options) {
    const Replay replay = record_playthrough(play, fresh_game(options.remote));
    // Only `unlisted` needs one, since a fault has no lines.
    AuditOptions quick = options;
    quick.debugger = options.checks == std::vector{Check::unlisted};
    const Audit result = audit(replay, fresh_game, quick);
    if (result.ran.empty() && !result.skipped.empty())
        throw Error(result.skipped.front().reason + ", so nothing can be audited");
    std::vector<Fault> faults;
    faults.reserve(result.findings.size());
    for (const Finding& finding : result.findings) {
        faults.push_back(
            fault_of_finding(finding, replay.first_tick(), static_cast<std::uint32_t>(play.inputs.size())));
    }
    return faults;
}

}  // namespace lockstep::detail
