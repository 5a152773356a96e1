#include <algorithm>

#include "report/bisection.hpp"
#include "report/notes.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

/// A longer subject does not push the other rows' values to the right.
constexpr std::size_t most_subject_width = 48;

std::string bisect_headline(const BisectReport& report) {
    const Bisection& result = report.result;
    const StepDifference& step = result.step;
    const std::string when = tick_text(result.tick, report.tick_rate);
    if (!result.cause) {
        const bool all = result.compared >= result.last_tick - result.first_tick;
        return "No difference from tick " + std::to_string(result.first_tick) + " to " +
               tick_text(result.last_tick, report.tick_rate) +
               (all ? "" : ", in the " + count_text(result.compared, "tick") + " that could be compared");
    }
    if (result.cause == Cause::recording)
        return "The builds agree, but neither reproduces the recording, from " + when;
    if (result.cause == Cause::setup) return "The setups differ, so this is no desync";
    if (result.cause == Cause::input) return "The input differs at " + when + ", so this is no desync";
    std::string line =
        (result.earliest_tick < result.tick ? "First difference seen at " : "First difference at ") + when;
    if (result.tick == 0) line += ", before any step";
    if (!step.system.empty()) line += ", in system `" + step.system + "`";
    if (!step.place.file.empty()) line += " (" + to_text(step.place) + ")";
    if (step.a_runs_it != step.b_runs_it)
        line += std::string(", which only ") + (step.a_runs_it ? "A" : "B") + " runs here";
    return line;
}

void print_field_rows(Console& console, const FieldDifferences& fields) {
    std::size_t width = 0;
    for (const Difference& each : fields.differences)
        width = std::max(width, std::min(subject_of(each, fields).size(), most_subject_width));
    for (const Difference& each : fields.differences) {
        std::string subject = subject_of(each, fields);
        subject.resize(std::max(width, subject.size()), ' ');
        console.print("  " + subject + "   A " + each.a + "   B " + each.b);
    }
    if (fields.more) console.print("  and more; --limit raises the number shown");
    for (const std::string& change : fields.schema_changes) console.print("  in B, " + change);
}

void print_findings(Console& console, const BisectReport& report) {
    const Bisection& result = report.result;
    const StepDifference& step = result.step;
    for (const auto& [side, failure] : {std::pair("A", &step.failure_a), std::pair("B", &step.failure_b)}) {
        if (!*failure) continue;
        const std::string& system = (*failure)->system;
        console.print(std::string("  ") + side + " failed" + (system.empty() ? "" : " in `" + system + "`") +
                      ": " + (*failure)->message);
    }
    if (step.fields && !step.fields->same()) {
        if (result.fields_tick > result.tick)
            console.print("  Later, at " + tick_text(*result.fields_tick, report.tick_rate) +
                          ", where these may be only consequences:");
        if (step.fields_after != step.system) console.print("  After `" + step.fields_after + "`:");
    }
    if (step.fields) print_field_rows(console, *step.fields);
    for (const DrawDifference& draw : step.draws) console.print("  " + to_text(draw));
    if (!result.writers.empty())
        console.print("  On that tick, the build at hand wrote these in: " + list_text(result.writers));
    if (result.cause == Cause::setup || result.cause == Cause::input) {
        console.print(result.hashes_part
                          ? "  The hashes part at " + tick_text(*result.hashes_part, report.tick_rate)
                          : "  The hashes agree all the same");
    }
}

}  // namespace

std::vector<std::string> BisectReport::notes() const {
    std::vector<std::string> lines = note_lines(result.notes);
    if (undecided) lines.emplace_back("Neither had a majority, so either may be wrong.");
    return lines;
}

void print_bisection(Console& console, const BisectReport& report) {
    console.print(bisect_headline(report));
    print_findings(console, report);
    console.print("");
    console.print("A is " + report.a);
    console.print("B is " + report.b);
    for (const std::string& note : report.notes()) console.print(note);
    for (const auto& [side, command] : {std::pair("A", &report.debug_a), std::pair("B", &report.debug_b)}) {
        if (command->empty()) continue;
        console.print(std::string("To stop ") + side + " in a debugger just before that system:");
        console.print("  " + *command);
    }
}

}  // namespace lockstep::cli
