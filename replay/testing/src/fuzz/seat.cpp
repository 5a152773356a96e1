#include "fuzz/seat.hpp"

#include <algorithm>

namespace lockstep::detail {

SeatInput resting_seat(std::span<const Control> controls) {
    SeatInput seat;
    seat.values.reserve(controls.size());
    for (const Control& control : controls) seat.values.push_back(control.rest());
    return seat;
}

SeatInput seat_of(const TickInput& input, std::uint32_t player) {
    const std::span<const std::int32_t> values = input.values(player);
    SeatInput seat{input.present(player), {values.begin(), values.end()}, {}};
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const Command command = input.command(i);
        if (command.player == player) seat.commands.emplace_back(command.bytes.begin(), command.bytes.end());
    }
    return seat;
}

void set_seat(TickInput& input, std::uint32_t player, const SeatInput& seat) {
    input.set_present(player, seat.present);
    std::ranges::copy(seat.values, input.values(player).begin());
    if (input.command_count() > 0) {
        const TickInput before = input;
        input.clear_commands();
        for (std::uint32_t i = 0; i < before.command_count(); ++i) {
            const Command command = before.command(i);
            if (command.player != player) input.add_command(command.player, command.bytes);
        }
    }
    for (const Bytes& command : seat.commands) input.add_command(player, command);
}

}  // namespace lockstep::detail
