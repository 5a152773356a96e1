#include <algorithm>
#include <locale>
#include <stdexcept>

#include <lockstep/replay/audit/audit.hpp>

#include "audit/causes.hpp"
#include "audit/comparison.hpp"
#include "audit/unlisted.hpp"

namespace lockstep {
namespace {

using detail::AuditPlan;
using detail::Mismatch;
using detail::Variation;

bool includes_check(const std::vector<Check>& checks, Check check) {
    return std::find(checks.begin(), checks.end(), check) != checks.end();
}

struct AuditSubject {
    Abilities abilities;
    /// Its hashes cannot be the recorded ones.
    bool has_other_fields = false;
};

/// Throws `Error` if the game refuses the replay. One that crashes instead is taken to be able to do
/// everything, and the reference then meets the crash as a finding.
AuditSubject subject_to_audit(const AuditPlan& plan, const Game& game) {
    try {
        const Player player(plan.replay, game);
        return {player.simulation().abilities(), player.recording().needs_states()};
    } catch (const Error&) {
        try {
            const detail::AuditRun run(plan, game);
        } catch (const ChildFailure&) {
            return {{true, true, true, true, true}};
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first message says more
        }
        throw;
    }
}

bool is_installed_locale(const char* name) {
    try {
        return !std::locale(name).name().empty();
    } catch (const std::runtime_error&) {
        return false;
    }
}

/// Fills in `ran` and `skipped`, and returns whether the recorded hashes are to be compared.
bool choose_checks(const AuditPlan& plan, const std::vector<Check>& wanted, Audit& result) {
    const Game game = plan.fresh_game(plan.plain);
    const auto [abilities, has_other_fields] = subject_to_audit(plan, game);
    const auto has = [&](bool ability, const std::string& name, const std::string& reason) {
        if (!ability) result.skipped.push_back({name, reason});
        return ability;
    };
    for (const Check check : all_checks()) {
        if (!includes_check(wanted, check)) continue;
        const bool loads = check == Check::restore || check == Check::rollback || check == Check::unlisted;
        if (loads && !has(abilities.restore, check_name(check), "the game cannot load a state")) continue;
        if (check == Check::neighbours &&
            !has(!abilities.takes_turns, check_name(check), "its matches take turns, and so cannot meet"))
            continue;
        if (check == Check::unlisted &&
            !has(!abilities.takes_turns, check_name(check), "a walk does not tell the types of its objects"))
            continue;
        const auto obstacle = detail::obstacle_to(check, plan);
        if (!has(!obstacle, check_name(check), obstacle.value_or(""))) continue;
        result.ran.push_back(check);
    }
    if (includes_check(wanted, Check::locale)) {
        has(is_installed_locale(detail::audit_locale), "locale.c",
            std::string(detail::audit_locale) + " is not installed, so only C++ streams got a decimal comma");
    }
    if (includes_check(wanted, Check::queries)) {
        has(abilities.scene || abilities.picture, "queries.scene", "the game has no scene");
        has(abilities.probe, "queries.probe", "the game has no queries to probe");
        has(abilities.bot, "queries.bot", "the game has no bot");
        has(abilities.fields, "queries.save", "the game does not list its fields");
    }
    const ReplayHeader& header = plan.replay.header();
    return includes_check(wanted, Check::twin) &&
           has(same_toolchain(header.build, game.info.build) && header.version == game.info.version &&
                   !has_other_fields,
               "twin.recording", "another build or version made the recording");
}

bool is_twin(const Mismatch& mismatch) { return mismatch.finding.check == Check::twin; }

/// One twin can agree by chance, so several more get to claim the earliest mismatch.
void look_for_earlier_twin(const AuditPlan& plan, std::vector<Mismatch>& mismatches) {
    if (mismatches.empty() || is_twin(mismatches.front())) return;
    // A fault that parts two runs half of the time escapes six twins once in 64 audits.
    constexpr std::size_t twin_count = 6;
    std::vector<Variation> twins(twin_count);
    for (std::uint32_t number = 0; number < twins.size(); ++number) twins[number].number = number;
    const detail::Comparison more = compare_runs(plan, twins, mismatches.front().finding.tick);
    if (more.mismatches.empty()) return;
    mismatches = more.mismatches;
}

/// Most states were loaded into a used simulation, which can hide the first ticks that a fault affects.
void look_for_earlier_restore(const AuditPlan& plan, Mismatch& mismatch) {
    constexpr Tick window_ticks = 48;
    const Tick tick = mismatch.finding.tick;
    if (tick <= plan.replay.first_tick() + 1) return;
    const Variation thorough{.check = Check::restore, .thorough_from = tick - std::min(tick, window_ticks)};
    const detail::Comparison closer = compare_runs(plan, {thorough}, tick - 1);
    if (!closer.mismatches.empty() && !is_twin(closer.mismatches.front()))
        mismatch = closer.mismatches.front();
}

/// Runs that go ahead of the reference meet its failure before it does.
bool echoes(const Finding& finding, const Finding& twin) {
    return twin.failure ? finding.failure.has_value() : finding.tick >= twin.tick;
}

/// Once twins disagree, another check has something to add only if it comes earlier and is no accident.
std::vector<Finding> explain_findings(const AuditPlan& plan, std::vector<Mismatch> mismatches) {
    // Most faults of the other checks also show beside a neighbour, and those checks say more.
    const auto is_neighbours = [](const Mismatch& it) { return it.finding.check == Check::neighbours; };
    if (!std::ranges::all_of(mismatches, is_neighbours)) std::erase_if(mismatches, is_neighbours);
    const auto first_twin = std::ranges::find_if(mismatches, is_twin);
    const std::optional<Finding> twin =
        first_twin != mismatches.end() ? std::optional(first_twin->finding) : std::nullopt;
    const auto is_doubtful = [&](const Mismatch& it) { return twin && !is_twin(it); };
    std::erase_if(mismatches,
                  [&](const Mismatch& it) { return is_doubtful(it) && echoes(it.finding, *twin); });
    detail::keep_one_for_each_bug(mismatches);
    for (Mismatch& mismatch : mismatches) {
        const std::vector<Check> also = mismatch.finding.also;
        if (mismatch.finding.check == Check::restore) look_for_earlier_restore(plan, mismatch);
        mismatch.finding.also = also;
        explain_mismatch(plan, mismatch);
    }
    std::erase_if(mismatches, [&](const Mismatch& it) { return is_doubtful(it) && !it.finding.repeats; });
    detail::keep_one_for_each_bug(mismatches);
    std::vector<Finding> findings;
    findings.reserve(mismatches.size());
    for (Mismatch& mismatch : mismatches) findings.push_back(std::move(mismatch.finding));
    return findings;
}

bool blames_memory(const Mismatch& it) {
    return it.finding.check == Check::memory || it.finding.check == Check::freed;
}

/// Unwritten or freed memory can part any two runs. With one fill for all, and freed blocks kept as they
/// were, it parts only the runs of `memory` or of `freed`. That is too slow to use from the start.
void rule_out_stray_memory(AuditPlan& plan, const std::vector<Variation>& variations,
                           detail::Comparison& comparison) {
    if (std::ranges::none_of(comparison.mismatches, blames_memory)) return;
    AuditPlan filled = plan;
    filled.plain.disturbance.fill = 0;
    detail::Comparison again = compare_runs(filled, variations, plan.end);
    if (std::ranges::any_of(again.mismatches, blames_memory)) {
        plan.plain = filled.plain;
        comparison = std::move(again);
    } else if (detail::has_check(comparison.mismatches, Check::addresses)) {
        std::erase_if(comparison.mismatches, blames_memory);
    } else {
        // The fills made no difference, so it was that those runs reuse no blocks.
        for (Mismatch& mismatch : comparison.mismatches) {
            if (blames_memory(mismatch)) mismatch.finding.check = Check::addresses;
        }
    }
}

/// Any other finding says more about the same member.
void check_unlisted_members(const AuditPlan& plan, Audit& result) {
    if (!includes_check(result.ran, Check::unlisted)) return;
    std::optional<std::string> obstacle;
    if (!result.findings.empty()) {
        obstacle = "the other findings come first";
    } else if (!plan.debugger) {
        obstacle = "it needs a debugger";
    } else {
        obstacle = detail::failure_of([&] {
            if (std::optional<Finding> finding = detail::find_unlisted_member(plan))
                result.findings.push_back(std::move(*finding));
            result.ticks =
                std::max(result.ticks, (result.findings.empty() ? plan.end : result.findings[0].tick) -
                                           plan.replay.first_tick());
        });
    }
    if (!obstacle) return;
    std::erase(result.ran, Check::unlisted);
    result.skipped.push_back({check_name(Check::unlisted), *obstacle});
}

Audit run_checks(AuditPlan plan, const std::vector<Check>& wanted) {
    Audit result;
    const bool with_recording = choose_checks(plan, wanted, result);
    if (result.ran.empty()) return result;
    std::vector<Variation> variations;
    for (const Check check : result.ran) {
        const std::vector<Variation> more = detail::variations_of(check);
        variations.insert(variations.end(), more.begin(), more.end());
    }
    detail::Comparison comparison = screen_runs(plan, variations, plan.end);
    rule_out_stray_memory(plan, variations, comparison);
    result.ticks = comparison.ticks;
    if (result.ticks > 0 && includes_check(comparison.idle, Check::threads)) {
        std::erase(result.ran, Check::threads);
        result.skipped.push_back({check_name(Check::threads), "no parallel loop had more than one chunk"});
    }
    if (includes_check(wanted, Check::twin)) look_for_earlier_twin(plan, comparison.mismatches);
    result.findings = explain_findings(plan, std::move(comparison.mismatches));
    if (with_recording && comparison.recording) {
        // Any fault that was found may also have spoiled the recording, and its finding says more.
        const auto explains = [&](const Finding& finding) {
            return finding.tick <= comparison.recording->tick ||
                   (finding.check == Check::twin && !finding.failure);
        };
        if (std::none_of(result.findings.begin(), result.findings.end(), explains))
            result.findings.push_back(*comparison.recording);
    }
    check_unlisted_members(plan, result);
    std::stable_sort(result.findings.begin(), result.findings.end(),
                     [](const Finding& a, const Finding& b) { return a.tick < b.tick; });
    return result;
}

}  // namespace

std::string Finding::meaning() const {
    if (against_recording) {
        return "A fresh run does not give the recorded hash, so the game has changed since, or it depends on "
               "something that was different while it recorded.";
    }
    if (failure && check == Check::twin) return "The game fails on this input even when it is left alone.";
    if (failure && check == Check::queries)
        return "A call that should only read (scene, probe, bot, hash, save or schema) fails, or makes a "
               "step fail.";
    return std::string(check_meaning(check));
}

Audit audit(const Replay& replay, const GameFactory& fresh_game, const AuditOptions& options) {
    const std::uint32_t steps = replay.ticks() + replay.pending_inputs();
    RemoteOptions remote = options.remote;
    if (remote.check_interrupt)
        remote.check_interrupt = [check = options.remote.check_interrupt] { detail::call_caller(check); };
    AuditPlan plan{replay,
                   fresh_game,
                   options.progress,
                   remote,
                   replay.first_tick() + std::min(steps, options.ticks.value_or(steps)),
                   options.debugger};
    try {
        plan.inputs = detail::replay_inputs(replay, fresh_game(remote).info);
        return run_checks(plan, options.checks);
    } catch (const Cancelled& cancelled) {
        std::rethrow_if_nested(cancelled);
        throw;
    }
}

}  // namespace lockstep
