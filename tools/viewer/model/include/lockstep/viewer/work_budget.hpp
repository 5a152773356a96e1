#pragma once

#include <cstdint>
#include <functional>

namespace lockstep::viewer {

/// Asked before each piece of work, which is about one step of the game; false ends the frame's work.
/// A window compares its clock with a deadline.
using WorkBudget = std::function<bool()>;

/// Allows a fixed number of pieces.
WorkBudget steps_budget(std::uint64_t steps);

}  // namespace lockstep::viewer
