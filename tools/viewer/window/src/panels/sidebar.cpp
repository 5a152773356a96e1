#include "panels/panels.hpp"

namespace lockstep::viewer {

void sidebar_panel(Session& session) {
    status_panel(session);
    players_panel(session);
    if (session.takeover) return;
    ImGui::Separator();
    SidebarTab& tab = session.sidebar_tab;
    tab_button("State", "The fields of the match, or of the selected entity", SidebarTab::state, tab);
    tab_button("Entities", "All the entities on this tick", SidebarTab::entities, tab);
    tab_button("Events", "Events and commands", SidebarTab::events, tab);
    tab_button("Search", "Find the ticks on which a condition holds", SidebarTab::search, tab);
    tab_button("Notes", "Markers and bookmarks", SidebarTab::notes, tab);
    ImGui::NewLine();
    switch (tab) {
        case SidebarTab::state:
            return inspector_panel(session);
        case SidebarTab::entities:
            return entities_panel(session);
        case SidebarTab::events:
            return events_panel(session);
        case SidebarTab::search:
            return search_panel(session);
        case SidebarTab::notes:
            return notes_panel(session);
    }
}

}  // namespace lockstep::viewer
