#include "keys.hpp"

#include <string_view>

#include "errands.hpp"

namespace lockstep::viewer {
namespace {

using present::Key;

constexpr std::int64_t skip_seconds = 5;

void flip(bool& setting) { setting = !setting; }

void back_out(Session& session) {
    if (session.show_help) {
        session.show_help = false;
    } else if (session.errand && (session.errand->done() || !session.errand_writes)) {
        session.errand.reset();
    } else if (session.range) {
        session.range.reset();
    } else {
        session.selected = {};
    }
}

void show_grid(Session& session) {
    session.dock_tab =
        session.show_dock && session.dock_tab == DockTab::input ? DockTab::timeline : DockTab::input;
    session.show_dock = true;
}

/// A stray key must not edit input that is out of sight.
template <void (Session::*Edit)()>
void in_grid(Session& session) {
    if (session.show_dock && session.dock_tab == DockTab::input) (session.*Edit)();
}

constexpr Shortcut shortcut_table[] = {
    {Key::Space, "Space", "Play or pause", [](Session& s) { s.toggle_play(); }},
    {Key::R, "R", "Play in reverse", [](Session& s) { s.play_toward(true); }},
    {Key::Right, "Right", "Step forward", [](Session& s) { s.advance_a_tick(); }},
    {Key::Left, "Left", "Step back", [](Session& s) { s.playback.step_back(); }},
    {Key::L, "L", "Skip 5 seconds on", [](Session& s) { s.skip(skip_seconds * s.header().tick_rate); }},
    {Key::J, "J", "Skip 5 seconds back", [](Session& s) { s.skip(-skip_seconds * s.header().tick_rate); }},
    {Key::Up, "Up", "Faster", [](Session& s) { s.change_speed(1); }},
    {Key::Down, "Down", "Slower", [](Session& s) { s.change_speed(-1); }},
    {Key::Home, "Home", "Go to the start", [](Session& s) { s.playback.seek(s.playback.first_tick()); }},
    {Key::End, "End", "Go to the end", [](Session& s) { s.go_to(s.playback.last_tick()); }},
    {Key::N, "N", "Next marker or mismatch", [](Session& s) { s.go_to_next_mark(); }},
    {Key::D, "D", "First difference", [](Session& s) { s.go_to_first_difference(); }},
    {Key::G, "Ctrl+G", "Go to a tick or a time", [](Session& s) { s.focus_tick_box = true; }},
    {Key::Comma, ",", "Previous change of the chosen field", [](Session& s) { s.find_change(true); }},
    {Key::Period, ".", "Next change of the chosen field", [](Session& s) { s.find_change(false); }},
    {Key::W, "W", "Why the chosen field is so", start_why},
    {Key::B, "B", "Bookmark this tick", [](Session& s) { s.add_bookmark(); }},
    {Key::I, "I", "Start the range here", [](Session& s) { s.mark_range(false); }},
    {Key::O, "O", "End the range here", [](Session& s) { s.mark_range(true); }},
    {Key::E, "E", "The grid of input, or the timeline", show_grid},
    {Key::Insert, "Insert", "Insert ticks in the grid", in_grid<&Session::insert_ticks>},
    {Key::Delete, "Delete", "Delete ticks in the grid", in_grid<&Session::erase_ticks>},
    {Key::Z, "Ctrl+Z", "Undo an edit", [](Session& s) { s.playback.edit_input(&InputTrack::undo); }},
    {Key::Y, "Ctrl+Y", "Redo it", [](Session& s) { s.playback.edit_input(&InputTrack::redo); }},
    {Key::S, "Ctrl+S", "Save the edits as a new replay",
     [](Session& s) { s.editing.start_saving(s.playback); }},
    {Key::C, "C", "Take control", [](Session& s) { s.take_control(); }},
    {Key::G, "G", "The ghost, or the pixels that differ", [](Session& s) { flip(s.show_ghost); }},
    {Key::P, "P", "The game's own picture, or its scene", [](Session& s) { flip(s.prefers_picture); }},
    {Key::M, "M", "Mute", [](Session& s) { flip(s.muted); }},
    {Key::Tab, "Tab", "Show or hide the sidebar", [](Session& s) { flip(s.show_sidebar); }},
    {Key::K, "K", "Show or hide the timeline's lanes", [](Session& s) { flip(s.show_dock); }},
    {Key::H, "H", "This help", [](Session& s) { flip(s.show_help); }},
    {Key::Escape, "Esc", "Close a box, or deselect", back_out},
    {Key::Q, "Q", "Quit", [](Session& s) { s.quit = true; }},
    {Key::V, "V", "Split the screen among players",
     [](Session& s) { s.cameras.mode = Cameras::Mode::split; }},
    {Key::F, "F", "Follow the selected entity", [](Session& s) { s.follow_selected(); }},
    {Key::Z, "Z", "See the whole world", [](Session& s) { s.cameras.fit(s.scene()); }},
    {Key::T, "T", "Top-down or tilted", [](Session& s) { flip(s.cameras.camera.top_down); }},
};

/// The game has the keyboard, all but these.
void press_in_branch(Session& session, Key key) {
    Takeover& takeover = *session.takeover;
    if (key == Key::Escape && takeover.failure.empty()) flip(takeover.paused);
    if (key == Key::Enter && takeover.paused) session.save_branch();
}

}  // namespace

std::span<const Shortcut> shortcuts() { return shortcut_table; }

void press_key(Session& session, const present::KeyStroke& key) {
    if (key.alt || key.system) return;
    if (session.takeover) {
        if (!key.control) press_in_branch(session, key.code);
        return;
    }
    if (key.code >= Key::Num1 && key.code <= Key::Num9)
        session.watch_player(static_cast<unsigned>(key.code) - static_cast<unsigned>(Key::Num1));
    for (const Shortcut& shortcut : shortcuts()) {
        if (shortcut.key == key.code && key.control == std::string_view(shortcut.name).starts_with("Ctrl"))
            session.attempt([&] { shortcut.run(session); });
    }
}

}  // namespace lockstep::viewer
