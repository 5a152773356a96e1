#include "shrink/reducer.hpp"

#include <algorithm>
#include <numeric>

namespace lockstep::detail {
namespace {

/// Later players move down a slot.
void remove_player(Sketch& sketch, std::uint32_t player) {
    std::erase_if(sketch.rows, [&](const SketchRow& row) { return row.player == player; });
    for (SketchRow& row : sketch.rows) row.player -= row.player > player ? 1 : 0;
    --sketch.players;
}

/// What players hold after the cut is as it was. Commands within it go.
Sketch without_steps(Sketch sketch, std::uint32_t from, std::uint32_t length) {
    for (SketchRow& row : sketch.rows) {
        if (row.step >= from + length) {
            row.step -= length;
        } else if (row.step >= from) {
            row.step = from;
            row.seat.commands.clear();
        }
    }
    sketch.steps -= length;
    return sketch;
}

}  // namespace

Reducer::Reducer(Sketch start, ReducerRules rules, Test test)
    : best_(std::move(start)),
      rules_(std::move(rules)),
      test_(std::move(test)),
      rest_(resting_seat(rules_.controls)),
      size_(size_of(best_, rules_.controls, rules_.commands)) {}

void Reducer::run() {
    for (SketchSize before; before != size_;) {
        before = size_;
        offer({best_.steps, best_.players, {}});
        drop_players();
        rest_controls();
        // Every kind of edit is tried coarsely before any is tried finely, since each makes the others
        // cheaper.
        auto length = best_.steps;
        auto count = best_.rows.size();
        do {
            length = std::max((std::min(length, best_.steps) + 1) / 2, 1U);
            count = std::max<std::size_t>((std::min(count, best_.rows.size()) + 1) / 2, 1);
            if (rules_.may_cut_time) cut_time(length);
            clear_rows(count);
        } while (length > 1 || count > 1);
        for (std::size_t index = 0; index < best_.rows.size(); ++index) {
            simplify_row(index);
            simplify_commands(index);
        }
        merge_players();
    }
}

/// Only a smaller sketch is ever taken, so the search ends.
bool Reducer::offer(Sketch candidate) {
    tidy(candidate, rules_.controls);
    if (size_of(candidate, rules_.controls, rules_.commands) >= size_ ||
        !tried_.insert(fingerprint(candidate)).second)
        return false;
    const std::optional<std::uint32_t> steps = test_(candidate);
    if (!steps) return false;
    candidate.steps = std::min(candidate.steps, *steps);
    tidy(candidate, rules_.controls);
    best_ = std::move(candidate);
    size_ = size_of(best_, rules_.controls, rules_.commands);
    return true;
}

bool Reducer::offer_edit(std::size_t first_row, std::size_t count, const RowEdit& edit) {
    if (first_row >= best_.rows.size()) return false;
    Sketch candidate = best_;
    for (SketchRow& row :
         std::span(candidate.rows).subspan(first_row, std::min(count, best_.rows.size() - first_row)))
        edit(row);
    return offer(std::move(candidate));
}

void Reducer::drop_players() {
    for (std::uint32_t player = best_.players; player-- > 0;) {
        if (best_.players > rules_.least_players) {
            Sketch candidate = best_;
            remove_player(candidate, player);
            if (offer(std::move(candidate))) continue;
        }
        offer_edit(0, best_.rows.size(), [&](SketchRow& row) {
            if (row.player == player) row.seat = rest_;
        });
    }
}

/// Hands one player's rows to another, for a failure that does not care who presses.
void Reducer::merge_players() {
    for (std::uint32_t from = best_.players; from-- > 1;) {
        for (std::uint32_t to = 0; to < from && best_.players > rules_.least_players; ++to) {
            Sketch candidate = best_;
            for (SketchRow& row : candidate.rows) row.player = row.player == from ? to : row.player;
            remove_player(candidate, from);
            if (offer(std::move(candidate))) break;
        }
    }
}

void Reducer::rest_controls() {
    offer_edit(0, best_.rows.size(), [](SketchRow& row) { row.seat.commands.clear(); });
    offer_edit(0, best_.rows.size(), [](SketchRow& row) { row.seat.present = true; });
    for (std::size_t i = 0; i < rest_.values.size(); ++i) {
        if (offer_edit(0, best_.rows.size(), [&](SketchRow& row) { row.seat.values[i] = rest_.values[i]; }))
            continue;
        for (std::uint32_t player = 0; player < best_.players; ++player) {
            offer_edit(0, best_.rows.size(), [&](SketchRow& row) {
                if (row.player == player) row.seat.values[i] = rest_.values[i];
            });
        }
    }
}

void Reducer::cut_time(std::uint32_t length) {
    for (std::uint32_t from = 0; from + length <= best_.steps;) {
        if (!offer(without_steps(best_, from, length))) from += length;
    }
}

/// Tries each run of rows at rest, and then left out, so that what came before it holds.
void Reducer::clear_rows(std::size_t count) {
    for (std::size_t first = 0; first < best_.rows.size();) {
        if (offer_edit(first, count, [&](SketchRow& row) { row.seat = rest_; })) continue;
        if (offer_edit(first, count, [&](SketchRow& row) { row.step = best_.steps; })) continue;
        first += count;
    }
}

void Reducer::simplify_row(std::size_t index) {
    offer_edit(index, 1, [](SketchRow& row) { row.seat.present = true; });
    for (std::size_t i = 0; i < rest_.values.size(); ++i) {
        // Bisects between rest and the value that is known to fail.
        std::int32_t safe = rest_.values[i];
        if (offer_edit(index, 1, [&](SketchRow& row) { row.seat.values[i] = safe; })) continue;
        for (const std::size_t rows = best_.rows.size(); index < rows && best_.rows.size() == rows;) {
            const std::int32_t middle = std::midpoint(safe, best_.rows[index].seat.values[i]);
            if (middle == safe) break;
            if (!offer_edit(index, 1, [&](SketchRow& row) { row.seat.values[i] = middle; })) safe = middle;
        }
    }
}

void Reducer::simplify_commands(std::size_t index) {
    const auto commands = [&] {
        return index < best_.rows.size() ? best_.rows[index].seat.commands.size() : 0;
    };
    for (std::size_t number = 0; number < commands();) {
        const auto drop = [&](SketchRow& row) {
            row.seat.commands.erase(row.seat.commands.begin() + static_cast<std::ptrdiff_t>(number));
        };
        if (offer_edit(index, 1, drop)) continue;
        const auto replace = [&](const Bytes& simpler) {
            return offer_edit(index, 1, [&](SketchRow& row) { row.seat.commands[number] = simpler; });
        };
        if (std::ranges::none_of(simpler_commands(best_.rows[index].seat.commands[number], rules_.commands),
                                 replace))
            ++number;
    }
}

}  // namespace lockstep::detail
