#include <imgui.h>
#include <imgui_stdlib.h>

#include <lockstep/editor/library.hpp>

#include "field_rows.hpp"
#include "panels.hpp"

namespace lockstep::editor {

struct ResourcePanel::State {
    Form form;
    NamedEntities entities;
    /// It lags behind the context's until a text that was being typed has been taken.
    std::string shown;
    std::string new_name;
    std::string new_base;

    void naming(PanelContext& context) {
        if (!ImGui::BeginPopup("##naming")) return;
        gui::text(new_base.empty() ? "Name the new resource" : "Name the new kind of " + new_base);
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(200);
        const bool entered = ImGui::InputText("##name", &new_name, ImGuiInputTextFlags_EnterReturnsTrue);
        ImGui::SameLine();
        if (ImGui::Button("Create") || entered) {
            context.attempt([&] {
                add_resource(context.document, new_name, new_base);
                context.resource = new_name;
                ImGui::CloseCurrentPopup();
            });
        }
        ImGui::EndPopup();
    }

    void buttons(PanelContext& context, bool exists) {
        const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
        const bool fresh = gui::button("New", "Make a kind of entity from nothing", false, width);
        ImGui::BeginDisabled(!exists);
        ImGui::SameLine();
        const bool derived = gui::button("Derive", "Make a kind that inherits from this one", false, width);
        ImGui::SameLine();
        if (gui::button("Remove", "Remove this resource, if nothing uses it", false, width)) {
            context.attempt([&] {
                remove_resource(context.document, shown);
                context.resource.clear();
            });
        }
        ImGui::EndDisabled();
        if (fresh || derived) {
            new_name.clear();
            new_base = derived ? shown : std::string();
            ImGui::OpenPopup("##naming");
        }
        naming(context);
    }

    void base(PanelContext& context) {
        const Path path = resource_path(shown) / "base";
        const Datum* now = context.document.find(path);
        Form::label("base", gui::colors::text, "The resource that it inherits from");
        const auto chosen = Form::choice("##base", now != nullptr ? now->text : std::string(), [&] {
            auto others = list_resources(context.document);
            std::erase(others, shown);
            others.insert(others.begin(), std::string());
            return others;
        });
        if (chosen) context.attempt([&] { set_resource_base(context.document, shown, *chosen); });
        form.problems(context, path);
    }
};

ResourcePanel::ResourcePanel() : state_(std::make_unique<State>()) {}
ResourcePanel::~ResourcePanel() = default;

void ResourcePanel::draw(PanelContext& context) {
    State& state = *state_;
    state.form.begin();
    state.entities.follow(context);
    if (!state.form.typing()) state.shown = context.resource;
    const Path path = resource_path(state.shown);
    state.buttons(context, context.document.find(path) != nullptr);

    const bool exists = context.document.find(path) != nullptr;
    Form::label("resource");
    if (auto chosen = Form::choice("##resource", exists ? state.shown : std::string(),
                                   [&] { return list_resources(context.document); }))
        context.resource = std::move(*chosen);
    if (!exists) {
        gui::paragraph("A resource is a kind of entity. Choose one to change it, or make a new one.",
                       gui::colors::faint);
        return;
    }
    push_name(state.shown);
    state.base(context);
    FieldRows{context, state.form, state.entities, path}.elements();
    state.form.problems(context, path);
    ImGui::PopID();
}

}  // namespace lockstep::editor
