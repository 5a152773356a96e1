#include "wire_canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wire_form.hpp"

namespace lockstep::editor {
namespace {

constexpr float pin_reach = 9;
constexpr ImU32 event_color = gui::colors::notable;
constexpr ImU32 action_color = gui::colors::good;

WireVerb verb_titled(const WireGraph& graph, const std::string& title) {
    return static_cast<WireVerb>(std::ranges::find(graph.actions, title) - graph.actions.begin());
}

void paint_graph_grid(ImVec2 low, ImVec2 high, ImVec2 scroll) {
    constexpr int step = 32;
    constexpr ImU32 line = IM_COL32(255, 255, 255, 9);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, gui::colors::well);
    for (int x = -static_cast<int>(scroll.x) % step; low.x + static_cast<float>(x) < high.x; x += step)
        list.AddLine({low.x + static_cast<float>(x), low.y}, {low.x + static_cast<float>(x), high.y}, line);
    for (int y = -static_cast<int>(scroll.y) % step; low.y + static_cast<float>(y) < high.y; y += step)
        list.AddLine({low.x, low.y + static_cast<float>(y)}, {high.x, low.y + static_cast<float>(y)}, line);
}

void paint_pin(ImVec2 at, const std::string& title, bool is_event, bool wired, bool lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = is_event ? event_color : action_color;
    list.AddCircleFilled(at, lit ? 6.0F : 4.5F, wired || lit ? color : gui::colors::well, 12);
    list.AddCircle(at, lit ? 6.0F : 4.5F, color, 12, 1.5F);
    const float left = is_event ? at.x - 11 - gui::text_width(title) : at.x + 11;
    gui::paint_text(list, {left, at.y - ImGui::GetFontSize() / 2}, title,
                    lit ? color : (wired ? gui::colors::text : gui::colors::faint));
}

}  // namespace

ImVec2 WireCanvas::on_screen(ImVec2 point) const {
    return {origin_.x + point.x - scroll.x, origin_.y + point.y - scroll.y};
}

WireCurve WireCanvas::curve_of(const WireGraph& graph, std::size_t index) const {
    const WireLink& link = graph.wires.at(index);
    const ImVec2 from = graph.event_pin(graph.nodes.at(link.from), link.on);
    const ImVec2 to = graph.action_pin(graph.nodes.at(link.to), link.effect.verb);
    // Room for a caption, so that each of the wires between two pins can be read and clicked.
    const float sag = static_cast<float>(graph.earlier_twins.at(index)) * 28;
    if (!ImGui::IsRectVisible(on_screen({std::min(from.x, to.x) - 50, std::min(from.y, to.y)}),
                              on_screen({std::max(from.x, to.x) + 50, std::max(from.y, to.y) + sag + 300})))
        return {};
    const auto below = graph.detour(from, to);
    if (!below) return WireCurve::direct(on_screen(from), on_screen(to), sag);
    // Neighbours take different lanes, and a longer wire an outer one.
    const float lane = (link.from == link.to ? 0.0F : 26.0F) + static_cast<float>(index % 3) * 5;
    return WireCurve::by_lane(on_screen(from), on_screen(to), on_screen({0, *below + lane + sag}).y);
}

WireCanvas::Hit WireCanvas::hit(const WireGraph& graph) const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const ImVec2 at{mouse.x - origin_.x + scroll.x, mouse.y - origin_.y + scroll.y};
    Hit found;
    for (const auto& [name, node] : graph.nodes) {
        const ImVec2 in{at.x - node.corner.x, at.y - node.corner.y};
        if (in.x < -pin_reach || in.x > GraphNode::width + pin_reach || in.y < 0 || in.y > graph.height(node))
            continue;
        found = {.node = name};
        const auto on_row = [&](ImVec2 pin) { return std::abs(pin.y - at.y) <= GraphNode::row_height / 2; };
        const bool right = in.x > GraphNode::width * 0.45F;
        for (const std::string& event : graph.events_of(node)) {
            if (right && on_row(graph.event_pin(node, event))) found.event = event;
        }
        for (const std::string& action : graph.actions_of(node)) {
            const WireVerb verb = verb_titled(graph, action);
            if (!right && on_row(graph.action_pin(node, verb))) found.verb = verb;
        }
        found.fold = in.y < GraphNode::title_height && in.x > GraphNode::width - GraphNode::title_height;
        if (name == front_) break;
    }
    if (found.node) return found;
    float nearest = pin_reach;
    for (const auto& [index, link] : graph.wires) {
        const WireCurve curve = curve_of(graph, index);
        if (curve.empty() || curve.distance(mouse) >= nearest) continue;
        nearest = curve.distance(mouse);
        found.wire = index;
    }
    return found;
}

void WireCanvas::press(PanelContext& context, WireGraph& graph, const NamedEntities& entities,
                       const Hit& under) {
    held_ = under;
    if (!under.node) {
        chosen_wire = under.wire;
        return;
    }
    front_ = *under.node;
    GraphNode& node = graph.nodes.at(front_);
    if (under.fold && node.events.empty() && node.actions.empty()) {
        graph.nodes.erase(front_);
        held_ = {};
    } else if (under.fold) {
        node.open = !node.open;
    } else if (const auto id = entities.find(front_); id && !under.event && !under.verb) {
        context.selection = {*id};
    }
}

void WireCanvas::drag(WireGraph& graph, const Hit& under) {
    const ImVec2 by = ImGui::GetIO().MouseDelta;
    const auto node = held_.node ? graph.nodes.find(*held_.node) : graph.nodes.end();
    if (node == graph.nodes.end()) {
        scroll = {scroll.x - by.x, scroll.y - by.y};
    } else if (held_.event || held_.verb) {
        if (under.node && under.node != held_.node) {
            front_ = *under.node;
            graph.nodes.at(front_).open = true;
        }
        const ImVec2 mouse = ImGui::GetMousePos();
        if (held_.event)
            WireCurve::direct(on_screen(graph.event_pin(node->second, *held_.event)), mouse)
                .paint(event_color, 2);
        if (held_.verb)
            WireCurve::direct(mouse, on_screen(graph.action_pin(node->second, *held_.verb)))
                .paint(action_color, 2);
    } else {
        node->second.corner = {node->second.corner.x + by.x, node->second.corner.y + by.y};
    }
}

void WireCanvas::release(PanelContext& context, WireGraph& graph, const NamedEntities& entities,
                         const Hit& under) {
    const Hit start = std::exchange(held_, {});
    const Hit& source = start.event ? start : under;
    const Hit& target = start.event ? under : start;
    if (!source.node || !source.event || !target.node || !target.verb) return;
    const WireLink link{*source.node, *source.event, *target.node,
                        likely_effect(context, entities, *target.node, *target.verb)};
    context.attempt([&] { chosen_wire = WireEditor(context.document, context.level).connect(link); });
    for (const std::string& name : {link.from, link.to}) {
        if (const auto node = graph.nodes.find(name); node != graph.nodes.end()) node->second.added = true;
    }
}

void WireCanvas::paint_wires(PanelContext& context, const WireGraph& graph, const Hit& under) const {
    const Path list = context.level.list_path("wires");
    for (const auto& [index, link] : graph.wires) {
        const WireCurve curve = curve_of(graph, index);
        if (curve.empty()) continue;
        const bool lit = chosen_wire == index || under.wire == index;
        ImU32 color = lit ? gui::colors::accent : gui::colors::faint;
        if (has_problem(context, list / index)) color = gui::colors::bad;
        curve.paint(color, lit ? 3.5F : 2);

        std::string note = link.effect.subject;
        if (link.delay != 0) note += " +" + std::to_string(link.delay);
        if (link.once) note += " once";
        const float half = gui::text_width(note) / 2;
        const ImVec2 middle = curve.note_place();
        if (note.empty()) continue;
        ImGui::GetWindowDrawList()->AddRectFilled({middle.x - half - 2, middle.y},
                                                  {middle.x + half + 2, middle.y + ImGui::GetFontSize()},
                                                  gui::colors::well, 3);
        gui::paint_text(*ImGui::GetWindowDrawList(), {std::floor(middle.x - half), middle.y}, note, color);
    }
}

void WireCanvas::paint_node(const WireGraph& graph, const std::string& name, ImU32 border,
                            const Hit& under) const {
    const GraphNode& node = graph.nodes.at(name);
    const ImVec2 low = on_screen(node.corner);
    const ImVec2 high{low.x + GraphNode::width, low.y + graph.height(node)};
    if (!ImGui::IsRectVisible(low, high)) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 title_end{high.x, low.y + GraphNode::title_height};
    list.AddRectFilled(low, high, gui::colors::panel, 6);
    list.AddRectFilled(low, title_end, gui::colors::raised, 6, ImDrawFlags_RoundCornersTop);
    list.AddRect(low, high, border, 6, 0, 1.5F);
    list.PushClipRect(low, {title_end.x - GraphNode::title_height, title_end.y}, true);
    gui::paint_text(list, {low.x + 10, low.y + 5}, name, gui::colors::text);
    list.PopClipRect();

    const bool here = under.node == name;
    const bool wired = !node.events.empty() || !node.actions.empty();
    gui::paint_text(list, {high.x - 19, low.y + 5}, wired ? (node.open ? " -" : "+") : "×",
                    here && under.fold ? gui::colors::accent : gui::colors::faint);
    for (const std::string& event : graph.events_of(node)) {
        paint_pin(on_screen(graph.event_pin(node, event)), event, true,
                  std::ranges::count(node.events, event) != 0, here && under.event == event);
    }
    for (const std::string& action : graph.actions_of(node)) {
        const WireVerb verb = verb_titled(graph, action);
        paint_pin(on_screen(graph.action_pin(node, verb)), action, false,
                  std::ranges::count(node.actions, action) != 0, here && under.verb == verb);
    }
}

void WireCanvas::draw(PanelContext& context, WireGraph& graph, const NamedEntities& entities) {
    origin_ = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton("##canvas", {std::max(room.x, 1.0F), std::max(room.y, 1.0F)},
                           ImGuiButtonFlags_MouseButtonMask_);
    const bool hovered = ImGui::IsItemHovered();
    if (hovered)
        scroll = {scroll.x - 40 * ImGui::GetIO().MouseWheelH, scroll.y - 40 * ImGui::GetIO().MouseWheel};
    const Hit under = hovered ? hit(graph) : Hit{};
    const bool pressed = ImGui::IsItemActivated();
    if (pressed && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press(context, graph, entities, under);
    if (ImGui::IsItemDeactivated()) release(context, graph, entities, under);

    paint_graph_grid(origin_, ImGui::GetItemRectMax(), scroll);
    paint_wires(context, graph, under);
    const auto paint = [&](const std::string& name) {
        const auto id = entities.find(name);
        const bool selected = id && context.selection.size() == 1 && context.selection.front() == *id;
        paint_node(graph, name,
                   !id ? gui::colors::bad : (selected ? gui::colors::accent : gui::colors::raised), under);
    };
    for (const auto& [name, node] : graph.nodes) {
        if (name != front_) paint(name);
    }
    if (graph.nodes.contains(front_)) paint(front_);
    if (ImGui::IsItemActive() && !pressed) drag(graph, under);
}

}  // namespace lockstep::editor
