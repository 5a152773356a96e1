#include <algorithm>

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
    /// What the entities among several items share, and the revision and the items that it was read from.
    std::vector<FieldValue> shared;
    std::optional<std::pair<std::uint64_t, std::vector<ItemId>>> shared_of;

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
        rows_of(context, {item.id}).elements();
    }

    FieldRows rows_of(PanelContext& context, const std::vector<ItemId>& ids) {
        const auto edit = [&context, ids](const std::function<void(const Path&)>& change,
                                          std::uint64_t gesture) {
            const auto change_all = [&] {
                for (const ItemId id : ids) change(context.level.own_list("place") / id.index);
            };
            context.document.edit(ids.size() == 1 ? "Change entity" : "Change entities", change_all, gesture);
        };
        return {context, form, entities, context.level.path_of(ids.front()), edit};
    }

    void several(PanelContext& context) {
        std::vector<ItemId> ids = shown;
        std::erase_if(ids, [&](ItemId id) { return id.kind != ItemKind::entity || !context.level.item(id); });
        gui::text(std::to_string(shown.size()) + " items", gui::colors::accent);
        if (ids.empty())
            return gui::paragraph("Select one wall or spawn point to change its values.", gui::colors::faint);
        gui::paragraph(
            "A change goes to " + (ids.size() == 1 ? "the one entity among them."
                                                   : "all " + std::to_string(ids.size()) +
                                                         " entities. ~ marks what differs among them."),
            gui::colors::faint);
        if (const std::pair wanted{context.document.revision(), ids};
            std::exchange(shared_of, wanted) != wanted) {
            std::vector<Path> owners(ids.size());
            std::ranges::transform(ids, owners.begin(), [&](ItemId id) { return context.level.path_of(id); });
            shared = FieldEditor(context.document, context.vocabulary).shared_values(owners);
        }
        push_name("several");
        rows_of(context, ids).elements(shared);
        ImGui::PopID();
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
    if (!state.form.typing()) state.shown = context.selection;
    if (state.shown.size() > 1) return state.several(context);
    if (const auto item = state.shown.empty() ? std::nullopt : context.level.item(state.shown.front())) {
        state.one(context, *item);
    } else {
        state.level(context);
    }
}

}  // namespace lockstep::editor
