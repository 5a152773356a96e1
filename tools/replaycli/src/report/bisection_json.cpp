#include <array>

#include "report/bisection.hpp"

namespace lockstep::cli {
namespace {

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
        object.set(
            "failure",
            Json::object().set("system", text_or_null(failure->system)).set("message", failure->message));
    object.set("debugger", text_or_null(debugger));
    return object;
}

}  // namespace

Json field_rows_json(const FieldDifferences& fields) {
    Json list = Json::array();
    for (const Difference& each : fields.differences) {
        Json row = Json::object();
        row.set("entity", each.entity ? Json(each.entity->index) : Json());
        row.set("path", each.path).set("a", each.a).set("b", each.b);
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
