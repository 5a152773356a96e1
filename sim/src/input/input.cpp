#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/input.hpp>

namespace lockstep {

TickInput::TickInput(std::uint32_t players, std::span<const Control> controls)
    : players_(players), control_count_(static_cast<std::uint32_t>(controls.size())) {
    LOCKSTEP_ASSERT(players <= limits::players, "too many players");
    values_.reserve(players * controls.size());
    for (std::uint32_t player = 0; player < players; ++player) {
        set_present(player, true);
        for (const Control& control : controls) values_.push_back(control.rest());
    }
}

void TickInput::no_such_player(std::uint32_t player) const {
    detail::assertion_failed(__FILE__, __LINE__,
                             "player " + std::to_string(player) + " is not among the " +
                                 std::to_string(players_) + " of this match");
}

void TickInput::set_present(std::uint32_t player, bool present) {
    const std::uint64_t bit = std::uint64_t{1} << checked(player);
    present_ = present ? present_ | bit : present_ & ~bit;
}

void TickInput::add_command(std::uint32_t player, ByteView bytes) {
    if (bytes.size() > limits::command_bytes) {
        throw Error("a command has " + std::to_string(bytes.size()) + " bytes; the limit is " +
                    std::to_string(limits::command_bytes));
    }
    const auto [first, last] =
        std::equal_range(commands_.begin(), commands_.end(), Extent{checked(player), 0, 0},
                         [](const Extent& a, const Extent& b) { return a.player < b.player; });
    if (static_cast<std::uint32_t>(last - first) == limits::commands) {
        throw Error("player " + std::to_string(player) + " gives more than " +
                    std::to_string(limits::commands) + " commands on one tick");
    }
    const auto size = static_cast<std::uint32_t>(bytes.size());
    const auto offset =
        last == commands_.end() ? static_cast<std::uint32_t>(command_bytes_.size()) : last->offset;
    command_bytes_.insert(command_bytes_.begin() + offset, bytes.begin(), bytes.end());
    for (auto later = last; later != commands_.end(); ++later) later->offset += size;
    commands_.insert(last, {player, offset, size});
}

void TickInput::clear_commands() {
    commands_.clear();
    command_bytes_.clear();
}

Command TickInput::command(std::uint32_t index) const {
    LOCKSTEP_ASSERT(index < commands_.size(), "no such command");
    const Extent& extent = commands_[index];
    return {extent.player, ByteView(command_bytes_).subspan(extent.offset, extent.size)};
}

void TickInput::check(std::uint32_t players, std::span<const Control> controls) const {
    if (players != players_ || controls.size() != control_count_) {
        throw Error("the input has " + std::to_string(players_) + " players and " +
                    std::to_string(control_count_) + " controls, where the match has " +
                    std::to_string(players) + " and " + std::to_string(controls.size()));
    }
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const Control& control = controls[i % control_count_];
        if (values_[i] >= control.min && values_[i] <= control.max) continue;
        throw Error("player " + std::to_string(i / control_count_) + "'s " + control.name + " is " +
                    std::to_string(values_[i]) + ", outside " + std::to_string(control.min) + " to " +
                    std::to_string(control.max));
    }
}

}  // namespace lockstep
