#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <lockstep/gui/versions.hpp>
#include <lockstep/replay/command_text.hpp>

#include "panels/axis.hpp"
#include "panels/panels.hpp"

namespace lockstep::viewer {
namespace {

constexpr float row_pixels = 19;
constexpr double usual_column_pixels = 46;
constexpr double narrowest_column_pixels = 4;
constexpr ImU32 resting_cell = IM_COL32(35, 41, 53, 255);
constexpr ImU32 edited_cell = IM_COL32(168, 112, 30, 255);
constexpr ImU32 cleared_cell = IM_COL32(74, 56, 34, 255);

/// The wheel scrolls through the ticks, and with Ctrl it zooms.
void move_along(gui::TimeAxis& axis, const gui::Strip& strip) {
    if (!strip.hovered) return;
    const ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl ? axis.navigate(strip) : axis.shift(-io.MouseWheel * std::ceil(axis.span() / 6));
}

/// One player's input, with a row for each control and a column for each tick in sight.
class Grid {
public:
    Grid(Session& session, const gui::Strip& ruler)
        : session_(session),
          editing_(session.editing),
          axis_(editing_.axis),
          player_(session.cameras.player) {
        const InputTrack& track = session.playback.input_track();
        first_ = static_cast<Tick>(std::max<double>(axis_.from, session.playback.first_tick()));
        for (Tick tick = first_; tick < std::min<double>(axis_.to, track.input_end()); ++tick) {
            inputs_.push_back(session.inputs.at(tick));
            const TickInput* before = session.inputs.before_edits(tick);
            before_edits_.push_back(before != nullptr ? std::optional(*before) : std::nullopt);
        }
        column_pixels_ = axis_.x(ruler, axis_.from + 1) - ruler.low.x;
    }

    void ruler(const gui::Strip& strip) {
        const std::uint64_t step =
            gui::ruler_step(axis_, strip, gui::text_width(fmt::format("{:.0f}", axis_.to)) + 8);
        paint_cells(strip, [&](Tick tick, const TickInput&) {
            return Cell{gui::colors::raised, tick % step == 0 ? std::to_string(tick) : "", true};
        });
        // A range is of the ticks between two states, so its ends are the edges of columns.
        const double pointed = axis_.pointed(strip);
        scrub(session_, strip,
              nearest_tick(session_, ImGui::GetIO().KeyShift ? pointed : std::floor(pointed)));
        gui::tooltip("Click to go to a tick. Shift and a drag select a range.");
    }

    void control_row(std::size_t index) {
        const Control& control = session_.header().controls[index];
        std::int32_t& brush = editing_.brushes[index];
        if (control.kind != ControlKind::button) brush_box(control, brush);
        const gui::Strip strip = row_strip(control.name, control.kind != ControlKind::button ? 64 : 0);
        paint_cells(strip, [&](Tick tick, const TickInput& input) {
            const auto value_in = [&](const TickInput& one) { return one.values(player_)[index]; };
            const bool active = value_in(input) != control.rest();
            return Cell{color(tick, active, value_in),
                        active && control.kind != ControlKind::button ? std::to_string(value_in(input)) : ""};
        });
        if (inputs_.empty()) return;
        const std::int32_t value = pointed_input(strip).values(player_)[index];
        if (!strip.held)
            gui::tooltip(fmt::format(
                "{} = {} on tick {}\nDrag to paint.{}", control.name, value, pointed_tick(strip),
                control.kind == ControlKind::button ? ""
                                                    : " The right button takes this value for the brush."));
        if (strip.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right) &&
            control.kind != ControlKind::button)
            brush = value;
        stroke(strip, value == brush ? control.rest() : brush,
               [&](InputTrack& track, TickRange ticks, const Editing::Stroke& drag) {
                   track.paint(ticks, player_, index, drag.value, drag.gesture);
               });
    }

    void presence_row() {
        const gui::Strip strip = row_strip("absent", 0);
        paint_cells(strip, [&](Tick tick, const TickInput& input) {
            return Cell{color(tick, !input.present(player_),
                              [&](const TickInput& one) { return one.present(player_); })};
        });
        if (inputs_.empty()) return;
        stroke(strip, pointed_input(strip).present(player_) ? 0 : 1,
               [&](InputTrack& track, TickRange ticks, const Editing::Stroke& drag) {
                   track.set_present(ticks, player_, drag.value != 0, drag.gesture);
               });
    }

    void commands_row() {
        const CommandTypes& types = session_.playback.input_track().command_types();
        const gui::Strip strip = row_strip("commands", 0);
        paint_cells(strip, [&](Tick tick, const TickInput& input) {
            const auto text_in = [&](const TickInput& one) {
                return lockstep::detail::commands_text(one, player_, types);
            };
            const std::string text = text_in(input);
            return Cell{color(tick, !text.empty(), text_in), text.substr(0, 3)};
        });
        if (inputs_.empty()) return;
        const std::string text = lockstep::detail::commands_text(pointed_input(strip), player_, types);
        gui::tooltip(text.empty() ? "Click a tick, and type its commands in the box." : text);
        if (strip.held) session_.go_to(pointed_tick(strip));
    }

private:
    struct Cell {
        ImU32 color = resting_cell;
        std::string text;
        /// Whether the text may run on over the next cells.
        bool spills = false;
    };

    /// `content` gives what the cell shows of an input.
    template <class Content>
    ImU32 color(Tick tick, bool active, Content content) const {
        const std::optional<TickInput>& before = before_edits_[tick - first_];
        if (before && content(*before) == content(inputs_[tick - first_]))
            return active ? gui::colors::chosen : resting_cell;
        return active ? edited_cell : cleared_cell;
    }

    Tick pointed_tick(const gui::Strip& strip) const {
        return static_cast<Tick>(std::clamp<double>(axis_.pointed(strip), first_,
                                                    static_cast<double>(first_ + inputs_.size() - 1)));
    }
    const TickInput& pointed_input(const gui::Strip& strip) const {
        return inputs_[pointed_tick(strip) - first_];
    }

    static void brush_box(const Control& control, std::int32_t& brush) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::SetCursorScreenPos({corner.x + gutter_pixels - 66, corner.y});
        ImGui::SetNextItemWidth(60);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 2});
        ImGui::InputScalar("##brush", ImGuiDataType_S32, &brush);
        ImGui::PopStyleVar();
        brush = std::clamp(brush, control.min, control.max);
        gui::tooltip(fmt::format("The value to paint, from {} to {}", control.min, control.max));
        ImGui::SetCursorScreenPos(corner);
    }

    gui::Strip row_strip(std::string_view name, float spare) {
        const gui::Strip strip = named_strip("cells", row_pixels);
        gui::keep_wheel_from_window();
        move_along(axis_, strip);
        gui::paint_fitted(*ImGui::GetWindowDrawList(), {strip.low.x - gutter_pixels, strip.low.y + 2},
                          gutter_pixels - 8 - spare, name, gui::colors::text);
        return strip;
    }

    template <class CellOf>
    void paint_cells(const gui::Strip& strip, CellOf cell_of) const {
        if (!ImGui::IsItemVisible()) return;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(strip.low, {strip.high.x, strip.high.y + 1}, true);
        std::vector<Cell> cells;
        for (Tick tick = first_; tick < first_ + inputs_.size(); ++tick) {
            const float x = axis_.x(strip, tick);
            list.AddRectFilled({x, strip.low.y}, {x + column_pixels_ - 1, strip.high.y},
                               cells.emplace_back(cell_of(tick, inputs_[tick - first_])).color);
        }
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const Cell& cell = cells[index];
            const float width = gui::text_width(cell.text);
            const ImVec2 corner(axis_.x(strip, static_cast<double>(first_ + index)) +
                                    std::max((column_pixels_ - width) / 2, 0.0F),
                                strip.low.y + 2);
            if (cell.spills || column_pixels_ > 24)
                gui::paint_fitted(list, corner, cell.spills ? width : column_pixels_, cell.text,
                                  gui::colors::text);
        }
        const float now = axis_.x(strip, session_.playback.target());
        list.AddRectFilled({now, strip.low.y}, {now + column_pixels_ - 1, strip.high.y + 1},
                           IM_COL32(255, 255, 255, 36));
        paint_cursor(session_, axis_, strip);
        list.PopClipRect();
    }

    /// The press decides the value. Every tick that the pointer passes gets it, however fast that moves.
    template <class Paint>
    void stroke(const gui::Strip& strip, std::int32_t value_at_press, Paint paint) {
        if (!strip.held) return;
        Editing::Stroke& drag = editing_.stroke;
        const Tick tick = pointed_tick(strip);
        if (ImGui::IsItemActivated()) drag = {value_at_press, tick, drag.gesture + 1};
        const Tick before = std::exchange(drag.latest, tick);
        session_.playback.pause();
        session_.attempt([&] {
            session_.playback.edit_input([&](InputTrack& track) {
                paint(track, TickRange{std::min(before, tick), std::max(before, tick) + 1}, drag);
            });
        });
    }

    Session& session_;
    Editing& editing_;
    gui::TimeAxis& axis_;
    std::uint32_t player_;
    Tick first_ = 0;
    std::vector<TickInput> inputs_;
    std::vector<std::optional<TickInput>> before_edits_;
    float column_pixels_ = 0;
};

void edit_buttons(Session& session) {
    Playback& playback = session.playback;
    const auto button = [&](const char* label, std::string_view hint, const std::function<void()>& action,
                            float gap = 3) {
        ImGui::SameLine(0, gap);
        if (gui::button(label, hint)) session.attempt(action);
    };
    button(
        "Insert", "Insert a tick at rest for every player, or as many as the range has (Insert)",
        [&] { session.insert_ticks(); }, 16);
    button("Delete", "Delete this tick, or the range, for every player (Delete)",
           [&] { session.erase_ticks(); });
    button("Clear", "Put this player's controls at rest, on this tick or in the range", [&] {
        playback.edit_input(
            [&](InputTrack& track) { track.clear(session.edited_ticks(), session.cameras.player); });
    });
    button("Undo", "Ctrl+Z", [&] { playback.edit_input(&InputTrack::undo); }, 12);
    button("Redo", "Ctrl+Y", [&] { playback.edit_input(&InputTrack::redo); });
    button(
        "Advance", "Go on by a tick. At the end this adds one, with the controls held (Right)",
        [&] { session.advance_a_tick(); }, 12);
    ImGui::SameLine(0, 12);
    if (gui::button("Save", "As a new replay, beside this one (Ctrl+S)", session.editing.unsaved(playback)))
        session.attempt([&] { session.editing.start_saving(playback); });
    ImGui::SameLine(0, 12);
    const std::optional<float> saving = session.editing.saving();
    gui::text(saving ? fmt::format("Saving, {:.0f}%", *saving * 100)
                     : fmt::format("Input of P{}", session.cameras.player),
              gui::colors::faint);
    gui::tooltip("The keys 1 to 9 choose the player.");
}

void commands_box(Session& session) {
    Editing& editing = session.editing;
    const InputTrack& track = session.playback.input_track();
    const Tick tick = session.playback.target();
    const std::uint32_t player = session.cameras.player;
    if (tick >= track.input_end()) return;
    if (const std::tuple wanted{tick, player, track.version()};
        std::exchange(editing.commands_of, wanted) != wanted)
        editing.commands =
            lockstep::detail::commands_text(session.inputs.at(tick), player, track.command_types());
    std::string hint;
    for (const CommandType& type : track.command_types())
        hint += lockstep::detail::signature_text(type) + "  ";
    ImGui::AlignTextToFramePadding();
    gui::text(fmt::format("Commands of tick {}", tick), gui::colors::faint);
    ImGui::SameLine(gutter_pixels + ImGui::GetStyle().WindowPadding.x);
    if (!gui::line_box("##commands",
                       hint.empty() ? "Bytes in hex, such as 0x01ff. Enter sets them." : hint.c_str(),
                       editing.commands, -14))
        return;
    session.attempt([&] {
        session.playback.edit_input(
            [&](InputTrack& input) { input.set_commands(tick, player, editing.commands); });
    });
}

/// Keeps the columns of a width that can be clicked, and the tick on show in sight when that moves.
void fit_columns(Session& session, const gui::Strip& ruler) {
    Editing& editing = session.editing;
    gui::TimeAxis& axis = editing.axis;
    const double pixels = ruler.high.x - ruler.low.x;
    const Tick now = session.playback.target();
    if (editing.brushes.size() != session.header().controls.size() || axis.span() <= 1) {
        editing.brushes.clear();
        for (const Control& control : session.header().controls) editing.brushes.push_back(control.max);
        axis = {now - 4.0, now - 4.0 + std::max(pixels / usual_column_pixels, 8.0)};
    }
    move_along(axis, ruler);
    axis.to = std::min(axis.to, axis.from + std::max(pixels / narrowest_column_pixels, 8.0));
    if (std::exchange(editing.revealed, now) != now && !ruler.held) axis.reveal(now + 0.5);
    const double first = session.playback.first_tick();
    axis.fit_into({first, std::max(session.playback.last_tick() + 2.0, first + axis.span())});
}

}  // namespace

void input_panel(Session& session) {
    const ReplayHeader& header = session.header();
    if (header.setup.players == 0) return gui::text("This match has no player.", gui::colors::faint);
    edit_buttons(session);
    if (!std::exchange(session.editing.opened, true))
        session.dock_height =
            std::max(session.dock_height,
                     110 + (row_pixels + 1) *
                               static_cast<float>(std::min<std::size_t>(header.controls.size(), 9) + 2));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 1});
    const gui::Strip ruler = named_strip("ticks", row_pixels);
    fit_columns(session, ruler);
    std::optional<Grid> grid;
    session.attempt([&] { grid.emplace(session, ruler).ruler(ruler); });
    ImGui::BeginChild("rows", {0, -ImGui::GetFrameHeight() - 4});
    for (std::size_t row = 0; grid && row < header.controls.size() + 2; ++row) {
        ImGui::PushID(static_cast<int>(row));
        if (row < header.controls.size()) grid->control_row(row);
        if (row == header.controls.size()) grid->commands_row();
        if (row > header.controls.size()) grid->presence_row();
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
    session.attempt([&] { commands_box(session); });
}

}  // namespace lockstep::viewer
