#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "panels.hpp"
#include "wire_canvas.hpp"
#include "wire_form.hpp"

namespace lockstep::editor {

struct WiringPanel::State {
    static constexpr float form_width = 290;
    static constexpr std::size_t most_added_at_once = 32;

    Form form;
    NamedEntities entities;
    WireGraph graph;
    WireCanvas canvas;
    std::string level;
    /// It lags behind the canvas's choice until a text that was being typed has been taken.
    std::optional<std::size_t> shown;
    std::string search;
    std::vector<std::string> found;
    float width = 0;

    void follow(PanelContext& context) {
        if (level != context.level.level()) {
            level = context.level.level();
            canvas = {};
            graph = {.events = context.vocabulary.event_names(), .actions = verb_titles()};
        }
        if (entities.follow(context)) {
            const bool first = graph.nodes.empty();
            graph.set_wires(WireEditor(context.document, context.level).wires());
            if (first) graph.tidy(width);
        }
        std::erase_if(graph.nodes, [&](const auto& entry) {
            return entry.second.events.empty() && entry.second.actions.empty() && !entities.find(entry.first);
        });
    }

    void add(const std::string& name) {
        const ImVec2 corner = graph.add(name, canvas.scroll).corner;
        const float least = corner.x + GraphNode::width + 20 - width;
        canvas.scroll.x = std::min(std::max(canvas.scroll.x, least), corner.x - 20);
        if (corner.y < canvas.scroll.y || corner.y > canvas.scroll.y + ImGui::GetWindowHeight() / 2)
            canvas.scroll.y = corner.y - 20;
    }

    void add_selection(PanelContext& context) {
        std::vector<std::string> names;
        context.document.edit("Name entities", [&] {
            for (const ItemId id : context.selection) {
                if (id.kind == ItemKind::entity && names.size() < most_added_at_once)
                    names.push_back(context.level.ensure_name(id));
            }
        });
        for (const std::string& name : names) add(name);
    }

    void name_list() {
        if (!ImGui::BeginPopup("##names")) return;
        const bool appearing = ImGui::IsWindowAppearing();
        if (appearing) {
            search.clear();
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(220);
        const bool entered =
            ImGui::InputTextWithHint("##search", "Search", &search, ImGuiInputTextFlags_EnterReturnsTrue);
        if (appearing || entered || ImGui::IsItemEdited()) found = entities.names(search);
        auto chosen = Form::list(found);
        if (entered && !found.empty()) chosen = entities.find(search) ? search : found.front();
        if (chosen) {
            add(*chosen);
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    void toolbar(PanelContext& context) {
        ImGui::BeginDisabled(context.selection.empty());
        if (gui::button("Add selected", "Give each selected entity a node, and a name if it has none"))
            context.attempt([&] { add_selection(context); });
        ImGui::EndDisabled();
        ImGui::SameLine();
        if (gui::button("Add by name", "Give a named entity a node")) ImGui::OpenPopup("##names");
        ImGui::SetNextWindowSizeConstraints({0, 0}, {400, 320});
        name_list();
        ImGui::SameLine();
        if (gui::button("Tidy", "Lay the nodes out afresh")) {
            graph.tidy(width);
            canvas.scroll = {};
        }
    }

    void side(PanelContext& context) {
        if (!form.typing()) shown = canvas.chosen_wire;
        if (shown && graph.wires.contains(*shown)) {
            draw_wire_form(context, form, entities, *shown);
            return;
        }
        gui::text("Wires", gui::colors::accent);
        gui::paragraph(
            graph.nodes.empty()
                ? "Select entities in the level, such as a trigger and a door, and press Add selected."
                : "Drag from an event, on the right of a node, to an action, on the left of one. "
                  "Click a wire to change it. A node's + shows all its pins.",
            gui::colors::faint);
        form.problems(context, context.level.list_path("wires"));
    }
};

WiringPanel::WiringPanel() : state_(std::make_unique<State>()) {}
WiringPanel::~WiringPanel() = default;

void WiringPanel::draw(PanelContext& context) {
    State& state = *state_;
    state.width = std::max(ImGui::GetContentRegionAvail().x - State::form_width, 100.0F);
    state.form.begin();
    state.follow(context);

    ImGui::BeginGroup();
    state.toolbar(context);
    ImGui::BeginChild("##graph", {state.width, 0}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    state.canvas.draw(context, state.graph, state.entities);
    ImGui::EndChild();
    ImGui::EndGroup();

    ImGui::SameLine(0, 12);
    ImGui::BeginChild("##wire");
    state.side(context);
    ImGui::EndChild();
}

}  // namespace lockstep::editor
