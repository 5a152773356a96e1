#pragma once

#include <tuple>

#include <lockstep/sim/input/command.hpp>

#include "fuzz/seat.hpp"

namespace lockstep::detail {

/// From `step` on, the player's input is `seat`. Its commands count for that step alone.
struct SketchRow {
    std::uint32_t step = 0;
    std::uint32_t player = 0;
    SeatInput seat;
};

/// A match's input as the rows where it changes, as in an input CSV.
struct Sketch {
    std::uint32_t steps = 0;
    std::uint32_t players = 1;
    std::vector<SketchRow> rows;
};

/// Compared in this order: rows, steps, players, how far values are from rest and how long commands are, how
/// late rows come, and how large the fields of the commands are.
using SketchSize = std::tuple<std::size_t, std::uint32_t, std::uint32_t, std::uint64_t, std::uint64_t,
                              std::vector<std::uint64_t>>;

Sketch sketch_of(const std::vector<TickInput>& inputs, std::uint32_t players,
                 std::span<const Control> controls);
std::vector<TickInput> inputs_of(const Sketch& sketch, std::span<const Control> controls);

/// Sorts the rows by step and player. Drops those that change nothing, come past the end, or are followed by
/// another for the same step and player.
void tidy(Sketch& sketch, std::span<const Control> controls);

SketchSize size_of(const Sketch& sketch, std::span<const Control> controls, const CommandTypes& commands);
/// Equal for equal sketches.
Hash fingerprint(const Sketch& sketch);

}  // namespace lockstep::detail
