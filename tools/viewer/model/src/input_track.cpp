#include <algorithm>
#include <numeric>
#include <utility>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/viewer/input_track.hpp>

namespace lockstep::viewer {
namespace {

/// One edit covers at most so many: more than a day at 15 Hz.
constexpr Tick most_ticks_at_once = 2'000'000;

std::shared_ptr<InputCursor> cursor_for(const Replay& replay, const std::optional<GameInfo>& game) {
    return game ? std::make_shared<InputCursor>(replay, *game) : std::make_shared<InputCursor>(replay);
}

}  // namespace

InputTrack::Cursor::Cursor(const InputTrack& track, bool near_edits)
    : track_(&track), recorded_(near_edits ? track.recorded_ : cursor_for(track.replay_, track.game_)) {}

const TickInput& InputTrack::Cursor::at(Tick tick) {
    const Row row = track_->rows_.at(track_->row_of(tick));
    return row < track_->recorded_rows_ ? recorded_->at(track_->replay_.first_tick() + row)
                                        : track_->made_[row - track_->recorded_rows_].input;
}

const TickInput* InputTrack::Cursor::before_edits(Tick tick) {
    const std::optional<Row> row = track_->source_of(tick);
    return row ? &recorded_->at(track_->replay_.first_tick() + *row) : nullptr;
}

InputTrack::InputTrack(Replay replay, std::optional<GameInfo> game)
    : replay_(std::move(replay)),
      game_(std::move(game)),
      recorded_rows_(replay_.input_end() - replay_.first_tick()),
      rows_(recorded_rows_),
      recorded_(cursor_for(replay_, game_)) {
    std::iota(rows_.begin(), rows_.end(), 0U);
}

void InputTrack::expect_ticks(TickRange ticks) const {
    if (ticks.from < replay_.first_tick() || ticks.from > ticks.to || ticks.to > input_end())
        throw Error("there is input only from tick " + std::to_string(replay_.first_tick()) + " up to tick " +
                    std::to_string(input_end()));
}

void InputTrack::expect_player(std::uint32_t player) const {
    if (player >= replay_.header().setup.players)
        throw Error("this match has no player " + std::to_string(player));
}

std::optional<InputTrack::Row> InputTrack::source_of(Tick tick) const {
    const Row row = rows_.at(row_of(tick));
    return row < recorded_rows_ ? row : made_[row - recorded_rows_].source;
}

InputTrack::Row InputTrack::make_row(TickInput input, std::optional<Row> source) {
    input.check(replay_.header().setup.players, replay_.header().controls);
    made_.push_back({std::move(input), source});
    return recorded_rows_ + static_cast<Row>(made_.size() - 1);
}

void InputTrack::change(TickRange ticks, std::uint64_t gesture,
                        const std::function<void(TickInput&)>& action) {
    expect_ticks(ticks);
    Splice splice{row_of(ticks.from), ticks.to - ticks.from};
    bool changed = false;
    for (Tick tick = ticks.from; tick < ticks.to; ++tick) {
        TickInput input = read(tick);
        action(input);
        const bool same = input == read(tick);
        splice.rows.push_back(same ? rows_[row_of(tick)] : make_row(std::move(input), source_of(tick)));
        changed = changed || !same;
    }
    if (changed) commit(std::move(splice), gesture);
}

void InputTrack::paint(TickRange ticks, std::uint32_t player, std::size_t control, std::int32_t value,
                       std::uint64_t gesture) {
    expect_player(player);
    LOCKSTEP_ASSERT(control < replay_.header().controls.size(), "the game has no such control");
    change(ticks, gesture, [&](TickInput& input) { input.values(player)[control] = value; });
}

void InputTrack::set_present(TickRange ticks, std::uint32_t player, bool present, std::uint64_t gesture) {
    expect_player(player);
    change(ticks, gesture, [&](TickInput& input) { input.set_present(player, present); });
}

void InputTrack::set_commands(Tick tick, std::uint32_t player, std::string_view text) {
    expect_player(player);
    change({tick, tick + 1}, 0, [&](TickInput& input) {
        if (text == lockstep::detail::commands_text(input, player, command_types())) return;
        drop_commands_of(player, input);
        for (const lockstep::detail::Term& command : lockstep::detail::parse_commands(text))
            input.add_command(player, lockstep::detail::encode_command(command, command_types()));
    });
}

void InputTrack::clear(TickRange ticks, std::uint32_t player) {
    expect_player(player);
    change(ticks, 0, [&](TickInput& input) {
        std::ranges::transform(replay_.header().controls, input.values(player).begin(), &Control::rest);
        drop_commands_of(player, input);
    });
}

void InputTrack::insert(TickRange ticks) {
    expect_ticks({ticks.from, ticks.from});
    if (ticks.to <= ticks.from) return;
    if (ticks.to - ticks.from > std::min(most_ticks_at_once, limits::last_tick - input_end()))
        throw Error("that is too many ticks to insert");
    TickInput blank(replay_.header().setup.players, replay_.header().controls);
    if (!rows_.empty()) {
        const TickInput& near = read(std::min(ticks.from, input_end() - 1));
        for (std::uint32_t player = 0; player < blank.players(); ++player)
            blank.set_present(player, near.present(player));
    }
    commit({row_of(ticks.from), 0, std::vector<Row>(ticks.to - ticks.from, make_row(std::move(blank)))});
}

void InputTrack::erase(TickRange ticks) {
    expect_ticks(ticks);
    if (ticks.to - ticks.from == rows_.size()) throw Error("a replay needs at least one tick");
    if (ticks.to > ticks.from) commit({row_of(ticks.from), ticks.to - ticks.from});
}

void InputTrack::extend() {
    if (rows_.empty() || input_end() == limits::last_tick) return insert({input_end(), input_end() + 1});
    TickInput held = read(input_end() - 1);
    held.clear_commands();
    commit({rows_.size(), 0, {make_row(std::move(held))}});
}

void InputTrack::replace_from(Tick tick, std::span<const TickInput> inputs) {
    expect_ticks({tick, input_end()});
    Splice splice{row_of(tick), input_end() - tick};
    splice.rows.reserve(inputs.size());
    for (const TickInput& input : inputs) splice.rows.push_back(make_row(input));
    commit(std::move(splice));
}

void InputTrack::commit(Splice splice, std::uint64_t gesture) {
    apply(splice);
    redo_.clear();
    if (gesture == 0 || undo_.empty() || undo_.back().gesture != gesture)
        undo_.push_back({.gesture = gesture});
    undo_.back().splices.push_back(std::move(splice));
    undo_.back().version = ++versions_;
}

void InputTrack::apply(Splice& splice) {
    const auto start = rows_.begin() + static_cast<std::ptrdiff_t>(splice.at);
    std::vector<Row> replaced(start, start + static_cast<std::ptrdiff_t>(splice.count));
    if (replaced.size() == splice.rows.size()) {
        std::ranges::copy(splice.rows, start);
    } else {
        rows_.insert(rows_.erase(start, start + static_cast<std::ptrdiff_t>(splice.count)),
                     splice.rows.begin(), splice.rows.end());
    }
    splice.count = std::exchange(splice.rows, std::move(replaced)).size();

    const Tick tick = replay_.first_tick() + static_cast<Tick>(splice.at);
    changed_from_ = std::min(tick, changed_from_.value_or(tick));
    if (edited_from_ && *edited_from_ < tick) return;
    std::size_t row = splice.at;
    const std::size_t shared = std::min<std::size_t>(rows_.size(), recorded_rows_);
    while (row < shared && rows_[row] == row) ++row;
    edited_from_.reset();
    if (row < std::max<std::size_t>(rows_.size(), recorded_rows_))
        edited_from_ = replay_.first_tick() + static_cast<Tick>(row);
}

void InputTrack::take_back(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return;
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    step.gesture = 0;
    std::ranges::reverse(step.splices);
    for (Splice& splice : step.splices) apply(splice);
}

void InputTrack::undo() { take_back(undo_, redo_); }
void InputTrack::redo() { take_back(redo_, undo_); }

std::optional<Tick> InputTrack::take_change() { return std::exchange(changed_from_, std::nullopt); }

void drop_commands_of(std::uint32_t player, TickInput& input) {
    const TickInput all = input;
    input.clear_commands();
    for (std::uint32_t index = 0; index < all.command_count(); ++index) {
        const Command command = all.command(index);
        if (command.player != player) input.add_command(command.player, command.bytes);
    }
}

}  // namespace lockstep::viewer
