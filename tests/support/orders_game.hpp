#pragma once

#include <lockstep/sim/struct_game.hpp>

namespace lockstep::test {

struct NoControls {};

/// Counts the commands that it gets. Its players can do nothing else.
struct OrderBook {
    explicit OrderBook(const Setup& /*setup*/) {}
    void step(const TickInput& input) { orders += input.command_count(); }

    std::uint32_t orders = 0;
    LOCKSTEP_FIELDS(orders)
};

inline Game orders_game() { return make_game<OrderBook, NoControls>({.name = "orders"}); }

}  // namespace lockstep::test
