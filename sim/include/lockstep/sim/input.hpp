#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/input/control.hpp>
#include <lockstep/sim/input/pad.hpp>

namespace lockstep {

/// Input of any length that counts for one tick, such as an order to a squad. Its meaning is the game's.
struct Command {
    std::uint32_t player = 0;
    ByteView bytes;
};

/// All that reaches a simulation on one tick: for each player, presence, control values and commands.
class TickInput {
public:
    TickInput() = default;
    /// Every player is present, with controls at rest.
    TickInput(std::uint32_t players, std::span<const Control> controls);

    std::uint32_t players() const { return players_; }
    std::uint32_t control_count() const { return control_count_; }

    /// Whether someone occupies the slot. A change from one tick to the next is a join or a leave.
    bool present(std::uint32_t player) const { return (present_ >> checked(player) & 1) != 0; }
    void set_present(std::uint32_t player, bool present);

    /// In the order in which the game declares its controls.
    std::span<const std::int32_t> values(std::uint32_t player) const {
        return std::span(values_).subspan(std::size_t{checked(player)} * control_count_, control_count_);
    }
    std::span<std::int32_t> values(std::uint32_t player) {
        return std::span(values_).subspan(std::size_t{checked(player)} * control_count_, control_count_);
    }

    /// The player's values as the pad that declared the controls.
    template <class Pad>
    Pad get(std::uint32_t player) const {
        Pad pad{};
        zip(pad, values(player),
            []<class T>(T& field, std::int32_t value) { field = detail::from_control_value<T>(value); });
        return pad;
    }

    template <class Pad>
    void set(std::uint32_t player, Pad pad) {
        zip(pad, values(player),
            [](const auto& field, std::int32_t& value) { value = detail::to_control_value(field); });
    }

    /// Throws `Error` past `limits::commands` or `limits::command_bytes`.
    void add_command(std::uint32_t player, ByteView bytes);
    void clear_commands();
    std::uint32_t command_count() const { return static_cast<std::uint32_t>(commands_.size()); }
    /// Commands are ordered by player, then as they were added. The bytes last until the commands change.
    Command command(std::uint32_t index) const;

    /// Throws `Error` unless this is input for `players` players and `controls`, with every value in range.
    void check(std::uint32_t players, std::span<const Control> controls) const;

    friend bool operator==(const TickInput&, const TickInput&) = default;

private:
    struct Extent {
        std::uint32_t player;
        std::uint32_t offset;
        std::uint32_t size;
        friend bool operator==(const Extent&, const Extent&) = default;
    };

    std::uint32_t checked(std::uint32_t player) const {
        if (player >= players_) no_such_player(player);
        return player;
    }
    [[noreturn]] void no_such_player(std::uint32_t player) const;

    template <class Pad, class Number, class Action>
    static void zip(Pad& pad, std::span<Number> values, Action action) {
        std::size_t next = 0;
        detail::for_each_control(pad, [&](const char*, auto& field) {
            if (next < values.size()) action(field, values[next]);
            ++next;
        });
        LOCKSTEP_ASSERT(next == values.size(), "this pad is not the one that declared the game's controls");
    }

    std::uint32_t players_ = 0;
    std::uint32_t control_count_ = 0;
    std::uint64_t present_ = 0;
    std::vector<std::int32_t> values_;
    std::vector<Extent> commands_;
    Bytes command_bytes_;
};

}  // namespace lockstep
