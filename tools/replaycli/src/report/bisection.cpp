#include "report/bisection.hpp"

#include <algorithm>
#include <array>

#include "report/culprit.hpp"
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
    line += system_text(step.system, step.place);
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
        console.print("  " + subject + "   A " + each.a + "   B " + each.b + distance_text(each));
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
        for (const std::string& line : stack_lines((*failure)->stack)) console.print("    " + line);
    }
    if (step.fields && !step.fields->same()) {
        if (result.fields_tick > result.tick)
            console.print("  Later, at " + tick_text(*result.fields_tick, report.tick_rate) +
                          ", where these may be only consequences:");
        if (step.fields_after != step.system) console.print("  After `" + step.fields_after + "`:");
    }
    if (step.fields) print_field_rows(console, *step.fields);
    for (const DrawDifference& draw : step.draws) console.print("  " + to_text(draw));
    for (const std::string& line : culprit_lines(step.culprit)) console.print("  " + line);
    if (!result.writers.empty())
        console.print("  On that tick, the build at hand wrote these in: " + list_text(result.writers));
    if (result.cause == Cause::setup || result.cause == Cause::input) {
        console.print(result.hashes_part
                          ? "  The hashes part at " + tick_text(*result.hashes_part, report.tick_rate)
                          : "  The hashes agree all the same");
    }
}

constexpr std::array cause_names{"setup", "input", "simulation", "recording"};
constexpr std::array draw_kind_names{"extra", "order", "result", "place", "possible_order"};

void set_place(Json& object, const SourcePlace& place) {
    object.set("file", text_or_null(place.file)).set("line", place.file.empty() ? Json() : Json(place.line));
}

Json bisect_side_json(const std::string& name, const BisectSide& side,
                      const std::optional<SystemFailure>& failure, const std::string& debugger) {
    Json object = Json::object();
    object.set("name", name).set("ran", side.game.has_value());
    object.set("unrepeatable_at", side.unrepeatable_at).set("leaves_recording_at", side.leaves_recording_at);
    object.set("failure", Json());
    if (failure)
        object.set("failure", Json::object()
                                  .set("system", text_or_null(failure->system))
                                  .set("message", failure->message)
                                  .set("stack", stack_json(failure->stack)));
    object.set("debugger", text_or_null(debugger));
    return object;
}

}  // namespace

std::string distance_text(const Difference& difference) {
    return difference.ulps ? "   " + count_text(*difference.ulps, "ULP") : "";
}

std::optional<std::string> rounding_hint(const FieldDifferences& fields) {
    // Later operations in the system spread one rounding to other floats and magnify it, so one is enough.
    const std::vector<Difference>& all = fields.differences;
    if (all.empty() || !std::ranges::all_of(all, [](const Difference& it) { return it.ulps.has_value(); }))
        return std::nullopt;
    const std::uint64_t least = std::ranges::min(all, {}, &Difference::ulps).ulps.value_or(0);
    if (least > 1) return std::nullopt;
    if (least == 0)
        return "0 and -0 differ. The likely cause is fmin, fmax or fast-math; see lockstep_exact_floats and "
               "lockstep::fp::min.";
    return "1 ULP is one rounding. The likely cause is a fused multiply-add, a libm function such as sin, "
           "fast-math or x87 "
           "arithmetic. lockstep_check_purity(TARGET FLOATS) prevents or names each.";
}

std::vector<std::string> BisectReport::notes() const {
    std::vector<std::string> lines = note_lines(result.notes);
    if (result.step.fields && result.cause == Cause::simulation && result.fields_tick == result.tick) {
        if (const auto hint = rounding_hint(*result.step.fields)) lines.push_back(*hint);
    }
    if (result.step.culprit.obstacle) lines.push_back(note_text(*result.step.culprit.obstacle));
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

Json field_rows_json(const FieldDifferences& fields) {
    Json list = Json::array();
    for (const Difference& each : fields.differences) {
        Json row = Json::object();
        row.set("entity", each.entity ? Json(each.entity->index) : Json());
        row.set("path", each.path).set("a", each.a).set("b", each.b);
        if (each.ulps) row.set("ulps", *each.ulps);
        const auto name = fields.entity_names.find(each.entity.value_or(Entity()));
        list.push(row.set("name", name != fields.entity_names.end() ? Json(name->second) : Json()));
    }
    return list;
}

Json draw_rows_json(const std::vector<DrawDifference>& draws) {
    Json list = Json::array();
    for (const DrawDifference& each : draws) {
        const TracedDraw& draw = each.draw();
        Json row = Json::object();
        row.set("kind", draw_kind_names.at(static_cast<std::size_t>(each.kind))).set("stream", draw.stream);
        set_place(row, draw.place);
        row.set("entity", draw.entity ? Json(draw.entity.index) : Json());
        row.set("a", each.a ? Json(each.a->result) : Json()).set("b", each.b ? Json(each.b->result) : Json());
        if (each.kind == DrawDifference::Kind::extra)
            row.set("side", each.b ? "b" : "a").set("count", each.count);
        list.push(row.set("text", to_text(each)));
    }
    return list;
}

Json bisection_json(const BisectReport& report) {
    const Bisection& result = report.result;
    const StepDifference& step = result.step;
    const FieldDifferences fields = step.fields.value_or(FieldDifferences());
    Json object = Json::object();
    object.set("tick", result.cause ? Json(result.tick) : Json());
    object.set("cause",
               result.cause ? Json(cause_names.at(static_cast<std::size_t>(*result.cause))) : Json());
    object.set("system", text_or_null(step.system));
    Json source = Json::object();
    set_place(source, step.place);
    object.set("source", source).set("ok", !result.cause);
    object.set("differences", field_rows_json(fields)).set("more", fields.more);
    object.set("draws", draw_rows_json(step.draws));
    set_culprit(object, step.culprit);
    object.set("debugger", text_or_null(report.debug_b.empty() ? report.debug_a : report.debug_b));
    object.set("earliest_tick", result.cause ? Json(result.earliest_tick) : Json());
    object.set("hashes_part", result.hashes_part).set("fields_tick", result.fields_tick);
    object.set("fields_after", text_or_null(step.fields_after)).set("writers", result.writers);
    object.set("schema_changes", fields.schema_changes);
    object.set("first_tick", result.first_tick).set("last_tick", result.last_tick);
    object.set("compared", result.cause ? Json() : Json(result.compared));
    object.set("a", bisect_side_json(report.a, result.a, step.failure_a, report.debug_a));
    object.set("b", bisect_side_json(report.b, result.b, step.failure_b, report.debug_b));
    object.set("notes", report.notes());
    return object;
}

}  // namespace lockstep::cli
