#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/input/command.hpp>
#include <lockstep/sim/input/control.hpp>

#include "report/json.hpp"

namespace lockstep::cli {

/// Such as "move_x -127..127, fire 0..1".
std::string controls_text(const std::vector<Control>& controls);

/// An array of objects with `name`, `kind`, `min` and `max`.
Json controls_json(const std::vector<Control>& controls);

/// Such as `move{units goal}` for each.
std::vector<std::string> command_signatures(const CommandTypes& commands);

}  // namespace lockstep::cli
