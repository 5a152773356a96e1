#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/command_text.hpp>

#include "panels/panels.hpp"

namespace lockstep::viewer {
namespace {

constexpr int controls_across = 3;

/// Moves to the next line if a button of `width` does not fit on this one.
void flow(float width) {
    ImGui::SameLine(0, 3);
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void camera_buttons(Session& session) {
    using Mode = Cameras::Mode;
    Cameras& cameras = session.cameras;
    const ReplayHeader& header = session.header();
    if (gui::button("World", "See everything (Z); drag to move", cameras.mode == Mode::free))
        cameras.fit(session.scene());
    for (std::uint32_t player = 0; player < header.setup.players; ++player) {
        flow(40);
        const std::string name = player < header.player_names.size() ? header.player_names[player] : "";
        if (gui::button(fmt::format("P{}", player).c_str(), fmt::format("Watch player {} {}", player, name),
                        cameras.mode == Mode::player && cameras.player == player))
            session.watch_player(player);
    }
    if (header.setup.players < 2) return;
    flow(52);
    if (gui::button("Split", "Split the screen (V)", cameras.mode == Mode::split)) cameras.mode = Mode::split;
}

/// Fills from the control's rest to its value.
void control_gauge(const Control& control, std::int32_t value) {
    const gui::Strip box = gui::strip("gauge", ImGui::GetFontSize() + 6);
    const auto column = [&](double at) {
        return box.x((at - control.min) / std::max(static_cast<double>(control.max) - control.min, 1.0));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.low, box.high, gui::colors::well, 3);
    list.AddRectFilled({column(std::min(value, control.rest())), box.low.y},
                       {column(std::max(value, control.rest())), box.high.y}, gui::colors::chosen, 3);
    gui::paint_text(list, {box.low.x + 5, box.low.y + 3}, control.name,
                    value == control.rest() ? gui::colors::faint : gui::colors::text);
    gui::tooltip(fmt::format("{} = {}, of {} to {}", control.name, value, control.min, control.max));
}

void player_input(const ReplayHeader& header, const TickInput& input, std::uint32_t player) {
    std::uint32_t commands = 0;
    for (std::uint32_t index = 0; index < input.command_count(); ++index)
        commands += input.command(index).player == player;
    gui::text(fmt::format("Input of P{}{}{}", player, input.present(player) ? "" : ", who is absent",
                          commands != 0 ? fmt::format(", commands: {}", commands) : ""),
              gui::colors::faint);
    if (!ImGui::BeginTable("controls", controls_across)) return;
    for (std::size_t index = 0; index < header.controls.size(); ++index) {
        ImGui::TableNextColumn();
        ImGui::PushID(static_cast<int>(index));
        control_gauge(header.controls[index], input.values(player)[index]);
        ImGui::PopID();
    }
    ImGui::EndTable();
}

/// The latest that the player has given, since each lasts only a tick.
void player_commands(Session& session, const TickInput& input, std::uint32_t player) {
    constexpr Tick remembered_ticks = 300;
    const std::size_t most_lines = session.takeover ? 4 : 1;
    const Replay& replay = session.playback.replay();
    std::vector<std::string> lines;
    const auto add = [&](Tick tick, const TickInput& given, const CommandTypes& types) {
        for (std::uint32_t index = given.command_count(); index-- > 0 && lines.size() < most_lines;) {
            if (const Command command = given.command(index); command.player == player)
                lines.push_back(
                    fmt::format("{}: {}", tick, lockstep::detail::command_text(command.bytes, types)));
        }
    };
    const Tick now = session.scene().tick;
    if (session.takeover) {
        add(now, input, session.takeover->branch().game().info.commands);
    } else {
        const Tick first = std::max(replay.first_tick(), now - std::min(now, remembered_ticks));
        try {
            for (Tick tick = std::min(now + 1, session.playback.input_track().input_end());
                 tick-- > first && lines.size() < most_lines;)
                add(tick, session.inputs.at(tick), session.playback.input_track().command_types());
        } catch (const Error& error) {
            lines.emplace_back(error.what());
        }
    }
    // The panels below stay where they are, whether there is a command or not.
    if (lines.empty() && !session.playback.input_track().command_types().empty()) ImGui::NewLine();
    for (const std::string& line : lines) {
        gui::text(line.substr(0, 200), gui::colors::faint);
        gui::tooltip(line.substr(0, 2000));
    }
}

}  // namespace

void players_panel(Session& session) {
    const ReplayHeader& header = session.header();
    ImGui::Separator();
    if (!session.takeover) camera_buttons(session);
    if (header.setup.players == 0) return;
    const TickInput* input = session.takeover ? &session.takeover->input() : session.playback.input();
    const TickInput shown = input ? *input : TickInput(header.setup.players, header.controls);
    player_input(header, shown, session.cameras.player);
    player_commands(session, shown, session.cameras.player);
}

}  // namespace lockstep::viewer
