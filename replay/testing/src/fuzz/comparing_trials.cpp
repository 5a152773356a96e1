#include <cstdlib>

#include <fmt/format.h>

#include "fuzz/stepper.hpp"
#include "fuzz/trial.hpp"

namespace lockstep::detail {
namespace {

/// A private folder that is removed with all in it.
class ScratchFolder {
public:
    ScratchFolder() : path_((std::filesystem::temp_directory_path() / "lockstep-XXXXXX").string()) {
        if (mkdtemp(path_.data()) == nullptr)
            throw Error(fmt::format("cannot make the temporary folder {}; set TMPDIR", path_));
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::filesystem::path path() const { return path_; }

private:
    std::string path_;
};

std::optional<std::uint32_t> steps_until_hashes_part(const Game& game, const Game& other,
                                                     const Playthrough& play) {
    const auto steps = static_cast<std::uint32_t>(play.inputs.size());
    Stepper a(game, play, steps, true);
    Stepper b(other, play, steps, true);
    try {
        while (a.simulation().hash() == b.simulation().hash()) {
            if (a.done() == steps) return std::nullopt;
            a.step();
            b.step();
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return a.done();
}

void name_first_field(Fault& fault, const FieldDifferences& fields) {
    if (fields.differences.empty()) return;
    const Difference& first = fields.differences.front();
    fault.name = first.path;
    fault.detail = fmt::format("{} here, {} in the other build", first.a, first.b);
}

Fault fault_of_finding(const Finding& finding, Tick first_tick, std::uint32_t most_steps) {
    const std::uint32_t steps = finding.tick - first_tick + (finding.failure ? 1 : 0);
    Fault fault{FaultKind::audit,
                finding.tick,
                std::min(steps, most_steps),
                check_name(finding.check),
                finding.system.value_or(""),
                finding.failure.value_or("")};
    if (!finding.fields.differences.empty()) {
        const Difference& first = finding.fields.differences.front();
        fault.detail = fmt::format("{} is {} in one run and {} in the other", first.path, first.a, first.b);
    }
    return fault;
}

}  // namespace

std::optional<Fault> first_desync(const Game& game, const Game& other, const Playthrough& play) {
    const std::optional<std::uint32_t> steps = steps_until_hashes_part(game, other, play);
    if (!steps) return std::nullopt;
    const std::uint32_t before = std::max(*steps, 1U) - 1;
    Stepper stepper_a(game, play, before);
    Stepper stepper_b(other, play, before);
    Fault fault{FaultKind::desync, stepper_a.simulation().tick() + *steps, *steps};
    Simulation& a = stepper_a.finish();
    Simulation& b = stepper_b.finish();
    if (*steps == 0) {
        if (a.abilities().fields && b.abilities().fields)
            name_first_field(fault, compare_states(a.snapshot(), b.snapshot()));
    } else if (const std::optional<StepDifference> step = explain_step(a, b, play.inputs[before])) {
        fault.system = step->system;
        if (step->fields) name_first_field(fault, *step->fields);
    }
    return fault;
}

std::vector<Fault> audit_playthrough(const GameFactory& fresh_game, const Playthrough& play,
                                     const AuditOptions& options) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder.path() / "audited.replay";
    record_playthrough(play, fresh_game(options.remote), path);
    const Replay replay(path);
    const Audit result = audit(replay, fresh_game, options);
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
