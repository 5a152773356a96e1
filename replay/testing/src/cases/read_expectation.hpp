#pragma once

#include <lockstep/replay/cases/expectation.hpp>
#include <lockstep/sim/content/node.hpp>

namespace lockstep::cases {

/// One `[[expect]]`. Throws `Error` for every mistake that shows without the game.
Expectation read_expectation(const loading::Node& table);
/// The part of one that picks entities.
Selector read_selector(const loading::Node& table);

}  // namespace lockstep::cases
