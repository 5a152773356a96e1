#include "shrink/sketch.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep::detail {
namespace {

/// Whether `seat` needs a row, given what the player `held`, which it brings up to date.
bool take_seat(SeatInput& held, const SeatInput& seat) {
    if (seat == held) return false;
    held.present = seat.present;
    held.values = seat.values;
    return true;
}

/// For each single value: whether it says anything, its length and, for a whole number, its magnitude.
void measure_term(const Term& term, std::vector<std::uint64_t>& sizes) {
    for (const Term& part : term.parts) measure_term(part, sizes);
    if (term.text.empty()) return;
    const std::string_view digits = std::string_view(term.text).substr(term.text.starts_with('-') ? 1 : 0);
    sizes.push_back(term.text == "none" || term.text == "false" ? 0 : term.text.size());
    sizes.push_back(loading::number_in<std::uint64_t>(digits).value_or(0));
}

}  // namespace

Sketch sketch_of(const std::vector<TickInput>& inputs, std::uint32_t players,
                 std::span<const Control> controls) {
    Sketch sketch{static_cast<std::uint32_t>(inputs.size()), players, {}};
    std::vector<SeatInput> held(players, resting_seat(controls));
    for (std::uint32_t step = 0; step < sketch.steps; ++step) {
        for (std::uint32_t player = 0; player < players; ++player) {
            SeatInput seat = seat_of(inputs[step], player);
            if (take_seat(held[player], seat)) sketch.rows.push_back({step, player, std::move(seat)});
        }
    }
    return sketch;
}

std::vector<TickInput> inputs_of(const Sketch& sketch, std::span<const Control> controls) {
    std::vector<TickInput> inputs;
    inputs.reserve(sketch.steps);
    TickInput input(sketch.players, controls);
    auto row = sketch.rows.begin();
    for (std::uint32_t step = 0; step < sketch.steps; ++step) {
        input.clear_commands();
        for (; row != sketch.rows.end() && row->step == step; ++row) set_seat(input, row->player, row->seat);
        inputs.push_back(input);
    }
    return inputs;
}

void tidy(Sketch& sketch, std::span<const Control> controls) {
    const auto place = [](const SketchRow& row) { return std::pair(row.step, row.player); };
    std::vector<SketchRow> rows = std::exchange(sketch.rows, {});
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const SketchRow& a, const SketchRow& b) { return place(a) < place(b); });
    std::vector<SeatInput> held(sketch.players, resting_seat(controls));
    for (std::size_t i = 0; i < rows.size() && rows[i].step < sketch.steps; ++i) {
        if (i + 1 < rows.size() && place(rows[i]) == place(rows[i + 1])) continue;
        if (take_seat(held[rows[i].player], rows[i].seat)) sketch.rows.push_back(std::move(rows[i]));
    }
}

SketchSize size_of(const Sketch& sketch, std::span<const Control> controls, const CommandTypes& commands) {
    std::vector<std::uint64_t> fields;
    std::uint64_t weight = 0;
    std::uint64_t lateness = 0;
    for (const SketchRow& row : sketch.rows) {
        for (std::size_t i = 0; i < controls.size(); ++i)
            weight +=
                static_cast<std::uint64_t>(std::abs(std::int64_t{row.seat.values[i]} - controls[i].rest()));
        for (const Bytes& command : row.seat.commands) {
            weight += command.size();
            if (const std::optional<Term> term = decode_command(command, commands))
                measure_term(*term, fields);
        }
        weight += row.seat.commands.size() + (row.seat.present ? 0 : 1);
        lateness += row.step;
    }
    return {sketch.rows.size(), sketch.steps, sketch.players, weight, lateness, fields};
}

Hash fingerprint(const Sketch& sketch) {
    std::vector<std::int64_t> numbers{sketch.steps, sketch.players};
    for (const SketchRow& row : sketch.rows) {
        const SeatInput& seat = row.seat;
        numbers.insert(numbers.end(),
                       {row.step, row.player, seat.present ? 1 : 0, std::ssize(seat.commands)});
        numbers.insert(numbers.end(), seat.values.begin(), seat.values.end());
        for (const Bytes& command : seat.commands) {
            numbers.push_back(std::ssize(command));
            numbers.insert(numbers.end(), command.begin(), command.end());
        }
    }
    return hash_of(numbers);
}

}  // namespace lockstep::detail
