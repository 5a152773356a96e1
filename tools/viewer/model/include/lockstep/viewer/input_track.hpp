#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/replay/replay.hpp>

namespace lockstep::viewer {

/// The ticks from `from` up to `to`, without `to`.
struct TickRange {
    Tick from = 0;
    Tick to = 0;
};

/// A replay's input with the user's edits, which leave its file alone. Each edit is one step of undo. One
/// that cannot be done throws `Error`, and changes nothing.
class InputTrack {
public:
    /// Reads a track, which must outlive it. Rising order is the fast one.
    class Cursor {
    public:
        /// One that is `near_edits` shares its decoded block with them, so showing an edit decodes none
        /// twice.
        explicit Cursor(const InputTrack& track, bool near_edits = false);
        /// The input of a tick before `input_end()`, until the next call.
        const TickInput& at(Tick tick);
        /// What that was in the replay, wherever it has moved since. Null for a tick that was added.
        const TickInput* before_edits(Tick tick);

    private:
        const InputTrack* track_;
        std::shared_ptr<InputCursor> recorded_;
    };

    /// Commands are as `game` takes them, or with no game as they were recorded.
    InputTrack(Replay replay, std::optional<GameInfo> game);

    const Replay& replay() const { return replay_; }
    const CommandTypes& command_types() const { return game_ ? game_->commands : replay_.header().commands; }
    /// The tick after the last input.
    Tick input_end() const { return replay_.first_tick() + static_cast<Tick>(rows_.size()); }
    /// The last tick that can be shown. The pending input of a crash counts only once there are edits.
    Tick last_tick() const { return edited_from_ ? input_end() : replay_.last_tick(); }
    /// The first tick whose input is not the replay's own for that tick. States up to it are the recorded
    /// ones.
    std::optional<Tick> edited_from() const { return edited_from_; }
    /// The same at two moments only if the input is. 0 for the replay's own.
    std::uint64_t version() const { return edited_from_ ? undo_.back().version : 0; }

    /// Edits whose `gesture` is the same, and not 0, make one step, as the cells of one stroke do.
    void paint(TickRange ticks, std::uint32_t player, std::size_t control, std::int32_t value,
               std::uint64_t gesture = 0);
    void set_present(TickRange ticks, std::uint32_t player, bool present, std::uint64_t gesture = 0);
    /// From text as in a CSV's column of commands.
    void set_commands(Tick tick, std::uint32_t player, std::string_view text);
    /// Puts the player's controls at rest, and drops their commands.
    void clear(TickRange ticks, std::uint32_t player);
    /// Moves all later input on, for ticks on which the controls are at rest.
    void insert(TickRange ticks);
    void erase(TickRange ticks);
    /// Adds a tick at the end, on which the controls stay as they were.
    void extend();
    /// Replaces all input from `tick` on.
    void replace_from(Tick tick, std::span<const TickInput> inputs);

    bool can_undo() const { return !undo_.empty(); }
    void undo();
    void redo();

    /// The first tick whose input has changed since the last call.
    std::optional<Tick> take_change();

private:
    /// Below `recorded_rows_`, a tick of the replay, counted from its first. From there on, one of `made_`.
    using Row = std::uint32_t;

    struct MadeRow {
        TickInput input;
        /// The recorded row of which it is a changed copy.
        std::optional<Row> source;
    };

    /// `rows` are to stand in the place of `count` rows from `at`. Applying it turns it into its own undoing.
    struct Splice {
        std::size_t at = 0;
        std::size_t count = 0;
        std::vector<Row> rows;
    };

    struct Step {
        std::vector<Splice> splices;
        std::uint64_t gesture = 0;
        std::uint64_t version = 0;
    };

    std::size_t row_of(Tick tick) const { return tick - replay_.first_tick(); }
    void expect_ticks(TickRange ticks) const;
    void expect_player(std::uint32_t player) const;
    Row make_row(TickInput input, std::optional<Row> source = {});
    std::optional<Row> source_of(Tick tick) const;
    void change(TickRange ticks, std::uint64_t gesture, const std::function<void(TickInput&)>& action);
    void commit(Splice splice, std::uint64_t gesture = 0);
    void apply(Splice& splice);
    void take_back(std::vector<Step>& from, std::vector<Step>& to);
    const TickInput& read(Tick tick) const { return Cursor(*this, true).at(tick); }

    Replay replay_;
    std::optional<GameInfo> game_;
    Row recorded_rows_;
    /// One for each tick.
    std::vector<Row> rows_;
    std::deque<MadeRow> made_;
    std::vector<Step> undo_;
    std::vector<Step> redo_;
    std::uint64_t versions_ = 0;
    std::optional<Tick> edited_from_;
    std::optional<Tick> changed_from_;
    /// For the edits themselves. Copies of a track may share it.
    std::shared_ptr<InputCursor> recorded_;
};

void drop_commands_of(std::uint32_t player, TickInput& input);

}  // namespace lockstep::viewer
