#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <lockstep/sim/base/limits.hpp>

#include "views/plan.hpp"
#include "views/views.hpp"

namespace lockstep::editor {
namespace {

/// With more items in view, shapes and names would only hide them.
constexpr std::size_t most_outlined = 1000;
constexpr ImU32 solid_color = IM_COL32(150, 230, 255, 150);
constexpr ImU32 trigger_color = IM_COL32(255, 170, 70, 230);
constexpr ImU32 wire_color = IM_COL32(214, 150, 255, 230);

glm::vec2 place_of(const Item& item) { return to_metres(item.position.xy()); }

/// Returns where the pointer is, while it is the level's.
std::optional<Pointer> use_pointer(Session& session) {
    Viewport& viewport = session.viewport;
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos({viewport.corner.x, viewport.corner.y});
    ImGui::InvisibleButton("level", {viewport.size.x, viewport.size.y},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    const bool dragging = session.tools.drag() != Tools::Drag::none;
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive() && !dragging) return {};
    if (session.question || !ImGui::IsMousePosValid()) {
        session.tools.let_go();
        return {};
    }
    const glm::vec2 pixel(io.MousePos.x, io.MousePos.y);
    if (io.MouseWheel != 0) viewport.zoom(io.MouseWheel, pixel);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !io.MouseDown[ImGuiMouseButton_Left])
        viewport.pan({io.MouseDelta.x, io.MouseDelta.y});
    const Pointer pointer{viewport.point_at(pixel), viewport.length_of(8), io.KeyShift};
    session.attempt([&] {
        if (ImGui::IsItemClicked()) {
            session.say({});
            session.tools.press(pointer);
        } else if (dragging && io.MouseDown[ImGuiMouseButton_Left]) {
            session.tools.drag_to(pointer);
        } else if (dragging) {
            session.tools.release(pointer);
        }
    });
    return pointer;
}

void paint_selected(Plan& plan, const Session& session, const Outline& outline) {
    const Item& item = outline.item;
    plan.outline(outline, gui::colors::notable, 2);
    if (session.selection.size() != 1) return;
    if (item.id.kind == ItemKind::wall) {
        for (const Vec2 end : {item.wall.from, item.wall.to}) plan.handle(to_metres(end));
    } else {
        plan.arrow(place_of(item),
                   place_of(item) + facing(item.heading) * (34 / session.viewport.pixels_per_metre),
                   gui::colors::notable);
    }
}

void paint_unselected(Plan& plan, const Session& session, const Outline& outline, bool crowded) {
    const Item& item = outline.item;
    if (item.id.kind == ItemKind::spawn_point) {
        plan.ring(place_of(item), 7, gui::colors::good, 2);
        plan.line(place_of(item),
                  place_of(item) + facing(item.heading) * (13 / session.viewport.pixels_per_metre),
                  gui::colors::good, 2);
    } else if (outline.collider && outline.collider->trigger) {
        plan.outline(outline, trigger_color, 1);
    } else if (session.overlays.shapes && !crowded) {
        plan.outline(outline, solid_color, 1);
    }
}

/// Spawn points often stand in a row, and have only their marks to show them.
void paint_names(Plan& plan, const std::vector<const Outline*>& outlines) {
    for (const Outline* outline : outlines) {
        const Item& item = outline->item;
        if (item.name.empty()) continue;
        const auto is_hidden = [&](const Outline* other) {
            return other->item.id.kind == ItemKind::spawn_point &&
                   plan.label_hides(place_of(item), item.name, place_of(other->item));
        };
        if (item.id.kind == ItemKind::entity) {
            plan.label(place_of(item), item.name, gui::colors::text);
        } else if (std::ranges::none_of(outlines, is_hidden)) {
            plan.label(place_of(item), item.name, gui::colors::good);
        }
    }
}

void paint_wires(Plan& plan, const Session& session) {
    const Datum* wires = session.document().find(session.level.list_path("wires"));
    if (wires == nullptr || wires->items.empty()) return;
    std::map<std::string_view, glm::vec2> places;
    const Vec2 corner{limits::coordinate, limits::coordinate};
    for (const Outline* outline : session.preview.outlines(-corner, corner)) {
        const Item& item = outline->item;
        if (item.id.kind == ItemKind::entity && !item.name.empty()) places[item.name] = place_of(item);
    }
    for (const Datum& wire : wires->items) {
        const Datum* from = wire.find("from");
        const Datum* to = wire.find("to");
        if (!wire.erased && from != nullptr && to != nullptr && places.contains(from->text) &&
            places.contains(to->text))
            plan.arrow(places[from->text], places[to->text], wire_color);
    }
}

void paint_findings(Plan& plan, const Session& session) {
    for (const Problem& problem : session.checks.problems()) {
        const std::optional<ItemId> id = session.level.item_at(problem.path);
        if (const std::optional<Item> item = id ? session.level.item(*id) : std::nullopt)
            plan.ring(place_of(*item), 18, gui::colors::bad, 3);
    }
    const std::optional<Rerun>& outcome = session.checks.outcome();
    if (!outcome || outcome->places.empty() || session.checks.recorded_level() != session.level.level())
        return;
    for (const Vec2 place : outcome->places) plan.ring(to_metres(place), 13, IM_COL32(255, 110, 200, 255), 3);
    // Above the ring, since a name goes below it.
    plan.label(to_metres(outcome->places.front()) + glm::vec2(0, 48 / session.viewport.pixels_per_metre),
               fmt::format("differs at tick {}", outcome->result.tick), IM_COL32(255, 150, 215, 255));
}

void paint_tool(Plan& plan, Session& session, const Pointer& pointer) {
    const Tools& tools = session.tools;
    const glm::vec2 start = to_metres(tools.drag_start());
    const Vec2 target = tools.snap(pointer.at);
    const glm::vec2 end = to_metres(target);
    if (tools.drag() == Tools::Drag::box) {
        plan.box(start, to_metres(pointer.at), gui::colors::accent);
    } else if (tools.drag() == Tools::Drag::draw && tools.tool == Tool::wall) {
        plan.line(start, end, gui::colors::notable, 4);
        plan.label(end, fmt::format("{:.1f} m", glm::distance(start, end)), gui::colors::text);
    } else if (tools.drag() == Tools::Drag::draw) {
        plan.box(start, end, trigger_color);
    } else if (tools.tool != Tool::select && tools.tool != Tool::rotate) {
        if (tools.tool == Tool::place && !tools.resource.empty()) {
            Scene unused;
            plan.outline({{.position = {target.x, target.y, 0}},
                          session.preview.resource_scene(tools.resource, unused)},
                         gui::colors::text, 2);
        }
        plan.handle(end);
        plan.label(end, fmt::format("{:g}, {:g}", end.x, end.y), gui::colors::text);
    }
}

}  // namespace

void draw_level_view(Session& session) {
    if (session.unframed) session.frame();
    const std::optional<Pointer> pointer = use_pointer(session);
    session.pointed = pointer ? std::optional(pointer->at) : std::nullopt;
    session.attempt([&] { session.refresh(); });
    Plan plan(session.viewport);
    if (session.overlays.grid) plan.grid();
    const std::optional<WalkableCells>& walkable = session.checks.walkable();
    if (session.overlays.walkable && walkable) plan.blocked_cells(*walkable);
    if (session.overlays.wires) paint_wires(plan, session);
    const std::set<ItemId> selected(session.selection.begin(), session.selection.end());
    const std::vector<const Outline*> outlines =
        session.preview.outlines(session.viewport.least(), session.viewport.most());
    const bool crowded = outlines.size() > most_outlined;
    for (const Outline* outline : outlines) {
        if (selected.contains(outline->item.id)) paint_selected(plan, session, *outline);
    }
    for (const Outline* outline : outlines) {
        if (!selected.contains(outline->item.id)) paint_unselected(plan, session, *outline, crowded);
    }
    if (session.overlays.names && !crowded) paint_names(plan, outlines);
    plan.use_reserve();
    if (pointer) paint_tool(plan, session, *pointer);
    paint_findings(plan, session);
}

}  // namespace lockstep::editor
