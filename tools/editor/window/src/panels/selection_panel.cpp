#include <lockstep/editor/library.hpp>
#include <lockstep/sim/math/text.hpp>

#include "field_rows.hpp"
#include "panels.hpp"

namespace lockstep::editor {

struct SelectionPanel::State {
    Form form;
    NamedEntities entities;
    /// It lags behind the selection until a text that was being typed has been taken.
    std::vector<ItemId> shown;

    void level(PanelContext& context) {
        const Path path = level_path(context.level.level());
        gui::text("Level " + context.level.level(), gui::colors::accent);
        gui::paragraph("Click something in the level to change it.", gui::colors::faint);
        FieldRows{context, form, entities, path}.settings();
        form.problems(context, path);
    }

    void wall(PanelContext& context, const Item& item) {
        constexpr NumberRange size{.least = 0.05, .most = 1000};
        gui::text("Wall", gui::colors::accent);
        Wall now = item.wall;
        Form::label("from");
        now.from = form.point("##from", now.from).value_or(now.from);
        Form::label("to");
        now.to = form.point("##to", now.to).value_or(now.to);
        Form::label("thickness");
        now.thickness = form.decimal("##thickness", now.thickness, size).value_or(now.thickness);
        Form::label("height");
        now.height = form.decimal("##height", now.height, size).value_or(now.height);
        if (now != item.wall) context.attempt([&] { context.level.set_wall(item.id, now, form.gesture()); });
    }

    void name_and_place(PanelContext& context, const Item& item) {
        const Path path = context.level.path_of(item.id);
        const std::span ids(&item.id, 1);
        Form::label("name", gui::colors::text, "Wires and scripts find it by this");
        if (const auto name = form.text("##name", item.name))
            context.attempt([&] { context.level.rename(item.id, *name); });
        form.problems(context, path / "name");

        Form::label("position", gui::colors::text, "x and y, in metres");
        const Vec2 at = item.position.xy();
        if (const auto to = form.point("##at", at))
            context.attempt([&] { context.level.move(ids, *to - at, form.gesture()); });
        form.problems(context, path / "at");

        Form::label("heading", gui::colors::text, "In degrees");
        const Fixed degrees = parse_fixed(to_string(item.heading)).value_or(0);
        if (const auto to = form.decimal("##heading", degrees, {.speed = 1})) {
            context.attempt(
                [&] { context.level.rotate(ids, Angle::from_degrees(*to) - item.heading, form.gesture()); });
        }
        form.problems(context, path / "heading");
    }

    void entity(PanelContext& context, const Item& item) {
        gui::text(item.resource, gui::colors::accent);
        form.problems(context, context.level.path_of(item.id) / "resource");
        name_and_place(context, item);
        const auto edit = [&](const std::function<void(const Path&)>& change, std::uint64_t gesture) {
            context.document.edit(
                "Change entity", [&] { change(context.level.own_list("place") / item.id.index); }, gesture);
        };
        FieldRows{context, form, entities, context.level.path_of(item.id), edit}.elements();
    }

    void one(PanelContext& context, const Item& item) {
        push_name(
            to_text(Path{context.level.level(), static_cast<std::size_t>(item.id.kind), item.id.index}));
        if (item.id.kind == ItemKind::wall) {
            wall(context, item);
        } else if (item.id.kind == ItemKind::entity) {
            entity(context, item);
        } else {
            gui::text("Spawn point", gui::colors::accent);
            name_and_place(context, item);
        }
        form.problems(context, context.level.path_of(item.id));
        ImGui::PopID();
    }
};

SelectionPanel::SelectionPanel() : state_(std::make_unique<State>()) {}
SelectionPanel::~SelectionPanel() = default;

void SelectionPanel::draw(PanelContext& context) {
    State& state = *state_;
    state.form.begin();
    state.entities.follow(context);
    if (!state.form.typing()) {
        if (context.selection.size() > 1) {
            gui::text(std::to_string(context.selection.size()) + " items", gui::colors::accent);
            gui::paragraph("Select just one to change its values.", gui::colors::faint);
            return;
        }
        state.shown = context.selection;
    }
    if (const auto item = state.shown.empty() ? std::nullopt : context.level.item(state.shown.front())) {
        state.one(context, *item);
    } else {
        state.level(context);
    }
}

}  // namespace lockstep::editor
