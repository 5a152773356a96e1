#include <algorithm>

#include <fmt/format.h>

#include <lockstep/gui/widgets.hpp>
#include <lockstep/replay/state/text.hpp>

#include "panels/panels.hpp"

namespace lockstep::viewer {
namespace {

std::string listed_text(const query::ListedEntity& entity, const NameTable& names) {
    return fmt::format("{}  {}{}", to_text(entity.id), names.text(entity.kind),
                       entity.tag ? fmt::format("  \"{}\"", names.text(entity.tag)) : "");
}

void read_entities(Session& session) {
    EntityList& list = session.entity_list;
    if (!list.stale || session.playback.seek_progress()) return;
    list.stale = false;
    const Snapshot* state = session.playback.snapshot();
    const StateRoles layout_roles(state != nullptr ? state->schema : Schema());
    if (state != nullptr && layout_roles.entities_type) {
        const SchemaLayout layout(state->schema);
        query::list_entities(Value(layout, state->state).find(layout_roles.entities_path).value(), list.rows);
        list.names = state->schema.names;
    } else {
        query::list_entities(session.scene(), list.rows);
        list.names = session.scene().names;
    }
    std::ranges::sort(list.rows, {}, &query::ListedEntity::id);
    if (list.filter.empty()) return;
    std::erase_if(list.rows, [&](const query::ListedEntity& entity) {
        return !matches_search(listed_text(entity, list.names), list.filter);
    });
}

}  // namespace

void entities_panel(Session& session) {
    EntityList& list = session.entity_list;
    const std::string filter = list.filter;
    gui::line_box("##filter", "Find by number, kind or name", list.filter, -70);
    list.stale = list.stale || list.filter != filter;
    session.attempt([&] { read_entities(session); });
    ImGui::SameLine();
    gui::text(std::to_string(list.rows.size()), gui::colors::faint);
    const std::vector<Entity> none;
    const std::vector<Entity>& differing =
        session.playback.has_second() ? session.playback.differing_entities() : none;
    ImGui::BeginChild("entities");
    gui::visible_rows(list.rows.size(), [&](int index) {
        const query::ListedEntity& entity = list.rows[index];
        const ImU32 color =
            std::ranges::binary_search(differing, entity.id) ? gui::colors::notable : gui::colors::text;
        if (!gui::list_row(index, listed_text(entity, list.names), entity.id == session.selected, color))
            return;
        session.selected = entity.id;
        session.sidebar_tab = SidebarTab::state;
    });
    ImGui::EndChild();
}

}  // namespace lockstep::viewer
