#pragma once

#include <vector>

#include <lockstep/sim/input.hpp>

namespace lockstep::detail {

/// One player's part of a tick's input.
struct SeatInput {
    bool present = true;
    std::vector<std::int32_t> values;
    std::vector<Bytes> commands;

    friend bool operator==(const SeatInput&, const SeatInput&) = default;
};

SeatInput resting_seat(std::span<const Control> controls);
SeatInput seat_of(const TickInput& input, std::uint32_t player);
/// Replaces the player's part, commands included.
void set_seat(TickInput& input, std::uint32_t player, const SeatInput& seat);

}  // namespace lockstep::detail
