#include <algorithm>

#include <lockstep/replay/audit/audit.hpp>

#include "commands/commands.hpp"
#include "report/bisection.hpp"
#include "report/culprit.hpp"
#include "report/notes.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> check_names(const std::vector<Check>& checks) {
    std::vector<std::string> names;
    names.reserve(checks.size());
    for (const Check check : checks) names.push_back(check_name(check));
    return names;
}

AuditOptions audit_options(const Arguments& arguments) {
    AuditOptions options{.ticks = arguments.number<std::uint32_t>("ticks", 1)};
    if (arguments.has("check")) options.checks.clear();
    for (const std::string& name : arguments.list("check")) options.checks.push_back(check_named(name));
    return options;
}

Json hidden_json(const HiddenState& hidden) {
    Json object = Json::object();
    object.set("name", hidden.name).set("type", text_or_null(hidden.owner)).set("tick", hidden.written_at);
    object.set("stack", stack_json(hidden.stack));
    return object;
}

std::string hidden_text(const HiddenState& hidden) {
    std::string text = hidden.owner.empty()
                           ? "the global or static `" + hidden.name + "` is not in the state"
                           : "the member `" + hidden.name + "` of " + hidden.owner + " is not listed";
    if (hidden.written_at) text += "; it is written at tick " + std::to_string(*hidden.written_at);
    return hidden.stack.empty() ? text : text + ", at " + to_text(hidden.stack);
}

Json finding_json(const Finding& finding) {
    Json draws = Json::array();
    for (const DrawDifference& draw : finding.step.draws) draws.push(to_text(draw));
    const FieldDifferences fields = finding.step.fields.value_or(FieldDifferences());
    Json report = Json::object();
    report.set("check", check_name(finding.check)).set("tick", finding.tick);
    report.set("system", text_or_null(finding.step.system));
    report.set("differences", field_rows_json(fields)).set("more", fields.more).set("draws", draws);
    report.set("failure", finding.failure).set("against_recording", finding.against_recording);
    set_culprit(report, finding.step.culprit);
    Json hidden = Json::array();
    for (const HiddenState& each : finding.hidden) hidden.push(hidden_json(each));
    report.set("hidden", hidden)
        .set("stack", stack_json(finding.stack))
        .set("also", check_names(finding.also));
    report.set("meaning", finding.meaning());
    return report;
}

/// A check that was asked for by name, and did not run; or null.
const SkippedCheck* skipped_request(const Arguments& arguments, const Audit& result) {
    for (const std::string& name : arguments.list("check")) {
        const auto found = std::ranges::find(result.skipped, name, &SkippedCheck::name);
        if (found != result.skipped.end()) return &*found;
    }
    return nullptr;
}

Json audit_json(const std::string& file, const Audit& result) {
    Json findings = Json::array();
    for (const Finding& finding : result.findings) findings.push(finding_json(finding));
    Json skipped = Json::array();
    for (const SkippedCheck& check : result.skipped)
        skipped.push(Json::object().set("check", check.name).set("reason", check.reason));
    Json report = Json::object();
    report.set("file", file).set("ok", result.ok()).set("ticks", result.ticks);
    report.set("checks", check_names(result.ran)).set("skipped", skipped).set("findings", findings);
    return report;
}

void print_finding_fields(Console& console, const FieldDifferences& fields) {
    for (const Difference& each : fields.differences)
        console.print("  " + subject_of(each, fields) + "   A " + each.a + "   B " + each.b +
                      distance_text(each));
    if (fields.more) console.print("  and more");
}

void print_finding(Console& console, const Finding& finding, std::uint32_t tick_rate) {
    std::string line = check_name(finding.check) +
                       (finding.failure                    ? ": FAILED at "
                        : finding.check == Check::unlisted ? ": FOUND at "
                                                           : ": DIFFERS, first at ") +
                       tick_text(finding.tick, tick_rate);
    const StepDifference& step = finding.step;
    const FieldDifferences fields = step.fields.value_or(FieldDifferences());
    line += system_text(step.system, step.place);
    console.print(line);
    if (finding.failure) console.print("  " + *finding.failure);
    for (const std::string& frame : stack_lines(finding.stack)) console.print("    " + frame);
    print_finding_fields(console, fields);
    for (const DrawDifference& draw : step.draws) console.print("  " + to_text(draw));
    for (const std::string& text : culprit_lines(step.culprit)) console.print("  " + text);
    for (const HiddenState& hidden : finding.hidden) console.print("  " + hidden_text(hidden));
    if (!finding.failure && !finding.against_recording && finding.check != Check::unlisted && fields.same())
        console.print("  The hashes differ, but no listed field shows it.");
    console.print("  " + finding.meaning());
    if (!finding.also.empty())
        console.print("  It also trips: " + list_text(check_names(finding.also)) + ".");
    if (step.culprit.obstacle && finding.hidden.empty())
        console.print("  " + note_text(*step.culprit.obstacle));
    console.print("");
}

void print_audit(Console& console, const Replay& replay, const Audit& result) {
    for (const Finding& finding : result.findings) print_finding(console, finding, replay.header().tick_rate);
    const std::string verdict = result.ok() ? "ok, " : count_text(result.findings.size(), "finding") + " in ";
    console.print(replay.path().string() + ": " + verdict + count_text(result.ticks, "tick") +
                  (result.ok() ? "" : "; A is the reference, B the check's run"));
    console.print_row("checks", list_text(check_names(result.ran)));
    for (const SkippedCheck& check : result.skipped)
        console.print_row("skipped", check.name + ": " + check.reason);
}

Status run_audit(const Context& context) {
    Console& console = context.console;
    AuditOptions options = audit_options(context.arguments);
    options.remote = remote_options(context);
    const std::string file = context.arguments.text("FILE");
    const Replay replay = open_replay(console, file);
    const std::string command = game_command(context, replay.header().game);
    Audit result;
    {
        Meter meter(console, "auditing");
        options.progress = meter.callback();
        result =
            audit(replay, [&](const RemoteOptions& remote) { return remote_game(command, remote); }, options);
    }
    // An interrupt reaches the children too, and their deaths are no findings.
    console.check_interrupt();
    const SkippedCheck* missed = result.ok() ? skipped_request(context.arguments, result) : nullptr;
    const bool checked = (result.ok() && missed == nullptr) || !result.findings.empty();
    if (context.arguments.has("json")) {
        console.print_json(audit_json(file, result).set("ok", checked && result.ok()));
    } else if (checked) {
        print_audit(console, replay, result);
    }
    if (checked) return result.ok() ? Status::passed : Status::differs;
    if (missed != nullptr) {
        console.error(file + ": " + missed->reason + ", so --check " + missed->name +
                      " did not run; the others found nothing");
        return Status::trouble;
    }
    const std::string reason = result.ran.empty() ? result.skipped.front().reason : "it has no ticks";
    console.error(file + ": " + reason + ", so nothing was checked");
    return Status::trouble;
}

}  // namespace

Command audit_command() {
    return {
        .name = "audit",
        .summary = "Look for nondeterminism on this machine",
        .description =
            "Runs the input of FILE on a reference in a fresh process, beside a run for each check that does "
            "something which must not matter, and compares every tick. A finding names its check, its first "
            "tick, the system and the fields, and with gdb the line and any hidden variable. The exit status "
            "is 1 if there is a finding, and 2 if nothing "
            "could be checked or a --check could not run.",
        .syntax = {{{"FILE"}},
                   {{"check", "NAME",
                     "Run only this check; one of " + list_text(check_names(all_checks())) + ".",
                     Occurs::any_number},
                    {"ticks", "N", "Check only the first N ticks."},
                    exec_option(),
                    timeout_option(),
                    json_option()}},
        .examples = {"match.replay", "match.replay --check restore --check rollback --ticks 600"},
        .run = run_audit,
    };
}

}  // namespace lockstep::cli
