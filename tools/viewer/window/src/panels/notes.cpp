#include <fmt/format.h>

#include <lockstep/gui/widgets.hpp>

#include "panels/panels.hpp"

namespace lockstep::viewer {
namespace {

void note_box(Session& session, const Marker& open) {
    Notes& notes = session.notes;
    // Not on the frame of the key that asked for it, or the box would take that key's letter.
    if (notes.focus && ImGui::GetIO().InputQueueCharacters.empty() && std::exchange(notes.focus, false))
        ImGui::SetKeyboardFocusHere();
    gui::line_box("##note", "Type a note, and press Enter", notes.typed, -74);
    const bool left = ImGui::IsItemDeactivated();
    ImGui::SameLine();
    const bool remove = gui::button("Delete", "Take this bookmark out of the replay");
    session.attempt([&] {
        if (left) session.keep_note();
        if (!remove) return;
        session.playback.replace_marker(open, std::nullopt);
        notes = {};
    });
}

}  // namespace

void notes_panel(Session& session) {
    Notes& notes = session.notes;
    if (gui::button("Add a bookmark", "On this tick. It is saved in the replay (B)"))
        session.attempt([&] { session.add_bookmark(); });
    if (notes.open) note_box(session, Marker(*notes.open));
    const std::vector<Marker>& markers = session.playback.timeline().markers;
    std::optional<Marker> clicked;
    ImGui::BeginChild("markers");
    gui::visible_rows(markers.size(), [&](int index) {
        const Marker& marker = markers[index];
        const bool own = marker.name == bookmark_name;
        const std::string text =
            fmt::format("{}   {}", marker.tick,
                        own && !marker.text.empty() ? marker.text : marker.name + ' ' + marker.text);
        if (gui::list_row(index, text, marker == notes.open, own ? gui::colors::text : gui::colors::good))
            clicked = marker;
        gui::tooltip(text);
    });
    ImGui::EndChild();
    if (!clicked) return;
    session.go_to(clicked->tick);
    notes = clicked->name == bookmark_name ? Notes{clicked, clicked->text} : Notes();
}

}  // namespace lockstep::viewer
