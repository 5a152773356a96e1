#include "report/tests.hpp"

#include "report/culprit.hpp"
#include "report/notes.hpp"
#include "report/regression.hpp"
#include "support/quoting.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::optional<std::string> error_of_test(const TestResult& result) {
    if (result.error && result.remedy) return with_remedy(*result.error, *result.remedy);
    return result.error;
}

RegressionContext context_of_entry(const Context& context, const TestEntry& entry) {
    return {.program = pasteable_program(context.console.environment().invocation),
            .file = entry.item.replay.value_or(entry.item.path).string(),
            .tick_rate = entry.result.tick_rate,
            .new_recording = entry.result.new_recording.string(),
            .exec = context.arguments.text("exec"),
            .against = context.arguments.text("against")};
}

/// The command that shows the recording of a broken expectation or a crash; empty if there is none.
std::string view_of_failed_run(const RegressionContext& names, const TestResult& result) {
    if (result.failed_recording.empty()) return "";
    const bool broken = result.expectations && !result.expectations->failures.empty();
    Tick tick = result.game_failure().value_or(GameFailure{}).tick;
    if (result.regression && result.regression->broken_invariant)
        tick = result.regression->broken_invariant->tick;
    if (broken) tick = result.expectations->failures.front().tick;
    return names.program + " view " + pasteable_file(result.failed_recording) + " --tick " +
           std::to_string(tick) + " --paused" +
           (names.exec.empty() ? "" : " --exec " + pasteable(names.exec));
}

std::string expectations_headline(const CaseResult& result, std::uint32_t tick_rate) {
    if (!result.failures.empty()) return "at " + tick_text(result.failures.front().tick, tick_rate);
    if (result.failure) return "the game fails at " + tick_text(result.failure->tick, tick_rate);
    return count_text(result.checked, "expectation") + " held over " + count_text(result.ticks, "tick");
}

std::string verdict_word(const TestEntry& entry) {
    if (entry.updated) return "updated";
    if (entry.status() == TestStatus::passed) return "ok";
    return entry.result.error ? "ERROR" : "FAILED";
}

Json expectations_json(const CaseResult& result) {
    Json failures = Json::array();
    for (const ExpectationFailure& failure : result.failures) {
        Json row = Json::object();
        row.set("tick", failure.tick).set("place", failure.place).set("expectation", failure.identity);
        failures.push(row.set("message", failure.message));
    }
    Json report = Json::object();
    report.set("ok", result.ok()).set("checked", std::uint64_t{result.checked}).set("failures", failures);
    return report;
}

Json entry_json(const RegressionContext& names, const TestEntry& entry) {
    const TestResult& result = entry.result;
    Json report = Json::object();
    report.set("file", entry.item.path.string()).set("ok", entry.status() == TestStatus::passed);
    report.set("status", to_text(entry.status())).set("updated", entry.updated);
    report.set("game", text_or_null(result.game));
    report.set("ticks", result.ticks()).set("hashes", result.hashes).set("tick", first_failing_tick(result));
    report.set("expectations", result.expectations ? expectations_json(*result.expectations) : Json());
    report.set("regression", result.regression ? regression_json(*result.regression, names) : Json());
    if (const std::optional<GameFailure> failure = result.game_failure())
        report.set("failure", Json::object()
                                  .set("tick", failure->tick)
                                  .set("message", failure->message)
                                  .set("stack", stack_json(result.stack)));
    if (!result.failed_recording.empty()) report.set("view", view_of_failed_run(names, result));
    if (result.error) report.set("error", error_of_test(result));
    return report;
}

}  // namespace

std::optional<Tick> first_failing_tick(const TestResult& result) {
    std::optional<Tick> first;
    const auto consider = [&](Tick tick) { first = std::min(first.value_or(tick), tick); };
    if (result.expectations && !result.expectations->failures.empty())
        consider(result.expectations->failures.front().tick);
    if (result.regression && result.regression->verdict == RegressionVerdict::differs)
        consider(result.regression->tick);
    if (result.regression && result.regression->broken_invariant)
        consider(result.regression->broken_invariant->tick);
    if (const std::optional<GameFailure> failure = result.game_failure()) consider(failure->tick);
    return first;
}

EntryText entry_text(const Context& context, const TestEntry& entry) {
    const TestResult& result = entry.result;
    const RegressionContext names = context_of_entry(context, entry);
    std::vector<std::string> parts;
    EntryText text;
    if (const std::optional<CaseResult>& judged = result.expectations) {
        parts.push_back(expectations_headline(*judged, result.tick_rate));
        text.details.reserve(judged->failures.size());
        for (const ExpectationFailure& failure : judged->failures)
            text.details.push_back(failure.place + ": " + failure.message);
        if (judged->failure) text.details.push_back(judged->failure->message);
    }
    if (const std::optional<Regression>& regression = result.regression) {
        parts.push_back((result.expectations ? "its replay: " : "") +
                        regression_headline(*regression, result.tick_rate));
        Regression shown = *regression;
        // The old file is gone, so advice about it is of no use, and its command would show no difference.
        if (entry.updated) shown.notices.clear();
        const std::string stale = entry.updated ? view_command_for(shown, names) : "";
        for (std::string& line : regression_details(shown, names)) {
            if (stale.empty() || line.find(stale) == std::string::npos)
                text.details.push_back(std::move(line));
        }
        if (entry.updated && shown.verdict == RegressionVerdict::not_compared)
            text.details.emplace_back("The present play was accepted without being compared.");
    }
    for (const std::string& line : stack_lines(result.stack)) text.details.push_back("  " + line);
    if (const std::optional<std::string> error = error_of_test(result)) parts.push_back(*error);
    if (!result.failed_recording.empty())
        text.details.push_back("view: " + view_of_failed_run(names, result));
    text.headline = verdict_word(entry) + ", " + list_text(parts);
    return text;
}

void print_entry(const Context& context, const TestEntry& entry) {
    Console& console = context.console;
    const std::string file = entry.item.path.string();
    const std::string lead = file + ": ";
    for (const std::string& warning : entry.result.warnings) console.warn(warning);
    if (const std::optional<std::string> error = error_of_test(entry.result))
        console.error(entry.result.error_place.file == file ? *error : lead + *error);
    if (context.arguments.has("json")) {
        console.print_json(entry_json(context_of_entry(context, entry), entry));
    } else if (!entry.result.error || entry.result.expectations) {
        const EntryText text = entry_text(context, entry);
        console.print(lead + text.headline);
        for (const std::string& line : text.details) console.print("  " + line);
    }
    console.flush();
}

std::string totals_text(const Context& context, const TestTotals& totals) {
    std::string line =
        std::to_string(totals.passed) + " of " + std::to_string(totals.cases + totals.replays) + " passed";
    if (totals.failed > 0) line += ", " + std::to_string(totals.failed) + " failed";
    if (totals.not_judged > 0) line += ", " + std::to_string(totals.not_judged) + " could not be judged";
    if (context.arguments.has("update")) line += ", " + std::to_string(totals.updated) + " updated";
    line += ". Checked " + count_text(totals.cases, "case") + " and " + count_text(totals.replays, "replay") +
            ": " + count_text(totals.ticks, "tick") + ", " + std::to_string(totals.hashes) +
            (totals.hashes == 1 ? " hash, " : " hashes, ") + count_text(totals.expectations, "expectation") +
            ".";
    return line;
}

void print_totals(const Context& context, const TestTotals& totals) {
    const std::string line = totals_text(context, totals);
    if (context.arguments.has("json")) {
        context.console.note(line);
    } else {
        context.console.print(line);
    }
}

}  // namespace lockstep::cli
