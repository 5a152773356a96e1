#include <fmt/format.h>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

constexpr std::size_t most_listed_changes = 3;

/// A line that acts as a button.
bool link_line(const char* id, std::string_view words, ImU32 color) {
    const bool pressed = ImGui::Selectable(id);
    ImGui::SameLine(0, 0);
    gui::text(words, color);
    return pressed;
}

void side_health(Session& session, Side side) {
    const Playback& playback = session.playback;
    const Timeline& timeline = playback.timeline(side);
    if (!timeline.failure.empty()) gui::paragraph(timeline.failure, gui::colors::bad);
    if (const std::optional<Tick> first = timeline.mismatches.first()) {
        const char* id = side == Side::first ? "##mismatch" : "##ghost mismatch";
        if (link_line(id, fmt::format("Hash mismatch from tick {}", *first), gui::colors::bad))
            session.go_to(*first);
    } else if (timeline.not_compared_from) {
        gui::paragraph(
            fmt::format("Not compared from tick {}: {}", *timeline.not_compared_from, timeline.obstacle),
            gui::colors::notable);
    } else if (!playback.has_game(side)) {
        gui::text("Stored scenes; hashes are not checked", gui::colors::faint);
    } else if (const std::optional<Tick> edited = playback.input_track().edited_from();
               edited && side == Side::first) {
        if (link_line("##edit",
                      fmt::format("Edited from tick {}{}", *edited,
                                  session.editing.unsaved(playback) ? ", and not saved" : ""),
                      gui::colors::accent))
            session.go_to(*edited);
    } else if (side == Side::first) {
        gui::text(
            fmt::format("Hashes match up to tick {}", std::max(timeline.surveyed_to, playback.first_tick())),
            gui::colors::good);
    }
    if (timeline.changes.empty()) return;
    gui::text("Since the recording:", gui::colors::faint);
    const std::size_t shown = std::min(timeline.changes.size(), most_listed_changes);
    for (std::size_t index = 0; index < shown; ++index)
        gui::paragraph(timeline.changes[index], gui::colors::faint);
    if (shown < timeline.changes.size()) gui::text("and more, which verify lists", gui::colors::faint);
}

void comparison(Session& session) {
    Playback& playback = session.playback;
    gui::heading("Ghost");
    ImGui::SameLine();
    gui::text(session.options.second_name);
    side_health(session, Side::second);
    if (const std::optional<Tick> first = playback.first_difference()) {
        if (link_line("##difference", fmt::format("First difference at tick {} (D)", *first),
                      gui::colors::notable))
            session.go_to(*first);
    } else {
        gui::text("No difference so far", gui::colors::faint);
    }
}

}  // namespace

void status_panel(Session& session) {
    const ReplayHeader& header = session.header();
    gui::text(header.game, gui::colors::accent);
    ImGui::SameLine();
    gui::text(header.setup.level);
    ImGui::SameLine();
    gui::text(fmt::format("seed {}, {} Hz", header.setup.seed, header.tick_rate), gui::colors::faint);
    if (session.takeover) return;
    side_health(session, Side::first);
    if (session.playback.has_second()) comparison(session);
}

}  // namespace lockstep::viewer
