#include <fmt/format.h>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

enum class Icon { play, pause, step, end };

/// `way` is 1 for an icon that points right, and -1 for its mirror image.
bool icon_button(const char* id, Icon icon, float way, std::string_view hint, bool on = false) {
    const bool pressed = gui::button(id, hint, on, 36);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const auto at = [&](float x, float y) {
        return ImVec2((low.x + high.x) / 2 + x * way, (low.y + high.y) / 2 + y * way);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto arrow = [&](float from, float to) {
        list.AddTriangleFilled(at(from, -6), at(to, 0), at(from, 6), gui::colors::text);
    };
    const auto bar = [&](float from, float to) {
        list.AddRectFilled(at(from, -6), at(to, 6), gui::colors::text);
    };
    switch (icon) {
        case Icon::play:
            arrow(-4, 7);
            break;
        case Icon::pause:
            bar(-5, -1);
            bar(1, 5);
            break;
        case Icon::step:
            bar(-6, -3);
            arrow(-1, 7);
            break;
        case Icon::end:
            arrow(-8, -1);
            arrow(-1, 6);
            bar(6, 8);
            break;
    }
    ImGui::SameLine(0, 3);
    return pressed;
}

void motion_buttons(Session& session) {
    Playback& playback = session.playback;
    const bool backward = playback.playing() && playback.reverse();
    const bool forward = playback.playing() && !backward;
    if (icon_button("##start", Icon::end, -1, "Go to the start (Home)")) playback.seek(playback.first_tick());
    if (icon_button("##back", Icon::step, -1, "Step back (Left)")) playback.step_back();
    if (icon_button("##reverse", backward ? Icon::pause : Icon::play, -1, "Play in reverse (R)", backward))
        session.play_toward(true);
    if (icon_button("##play", forward ? Icon::pause : Icon::play, 1, "Play or pause (Space)", !backward))
        session.play_toward(false);
    if (icon_button("##forward", Icon::step, 1, "Step forward (Right)"))
        session.attempt([&] { session.advance_a_tick(); });
    if (icon_button("##end", Icon::end, 1, "Go to the end (End)")) session.go_to(playback.last_tick());
}

void speed_buttons(Session& session) {
    const double speed = session.playback.speed();
    const std::string label = speed == full_speed ? "full" : fmt::format("{:g}\u00D7", speed);
    if (gui::button("-", "Slower (Down)", false, 28)) session.change_speed(-1);
    ImGui::SameLine(0, 3);
    if (gui::button((label + "###speed").c_str(), "Back to real time", speed != 1, 58))
        session.playback.set_speed(1);
    ImGui::SameLine(0, 3);
    if (gui::button("+", "Faster (Up)", false, 28)) session.change_speed(1);
}

void go_to_box(Session& session) {
    if (session.focus_tick_box && !ImGui::GetIO().KeyCtrl && std::exchange(session.focus_tick_box, false))
        ImGui::SetKeyboardFocusHere();
    const bool entered = gui::line_box("##go", "Go to", session.typed_tick, 76);
    gui::tooltip("A tick, or a time such as 1:30 (Ctrl+G)");
    if (!entered) return;
    const std::string typed = std::exchange(session.typed_tick, {});
    const std::optional<Tick> tick = tick_in(session, typed);
    if (tick) session.go_to(*tick);
    if (!tick) session.say("'" + typed + "' is neither a tick nor a time such as 1:30.");
}

void setting_buttons(Session& session) {
    constexpr float width = 109;
    const auto toggle = [](const char* label, std::string_view hint, bool& setting) {
        ImGui::SameLine(0, 3);
        if (gui::button(label, hint, setting)) setting = !setting;
    };
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - 4 * width));
    if (gui::button("Take control", "Play from here, as a new replay (C)")) session.take_control();
    toggle("Top-down", "Look straight down (T)", session.cameras.camera.top_down);
    toggle("Mute", "Turn the sound off (M)", session.muted);
    toggle("Lanes", "The timeline and the grid of input (K)", session.show_dock);
    toggle("Sidebar", "Status, players and inspector (Tab)", session.show_sidebar);
    toggle("Help", "All keys (H)", session.show_help);
}

}  // namespace

void transport_panel(Session& session) {
    const Playback& playback = session.playback;
    motion_buttons(session);
    ImGui::SameLine(0, 16);
    speed_buttons(session);
    ImGui::SameLine(0, 16);
    go_to_box(session);
    ImGui::SameLine(0, 16);
    gui::text(fmt::format("{} / {}", clock_text(session, playback.tick()),
                          clock_text(session, playback.last_tick())));
    ImGui::SameLine(0, 16);
    const std::optional<float> progress = playback.seek_progress();
    gui::text(progress ? fmt::format("seeking {:.0f}%", *progress * 100)
              : playback.finding_change()
                  ? "searching"
                  : fmt::format("tick {} of {}", playback.tick(), playback.last_tick()),
              gui::colors::faint);
    setting_buttons(session);
}

}  // namespace lockstep::viewer
