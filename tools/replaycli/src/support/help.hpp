#pragma once

#include <string>
#include <vector>

#include "support/command.hpp"

namespace lockstep::cli {

/// The help for the tool as a whole.
std::string overview(const std::string& program, const std::vector<Command>& commands);

/// The help for one command, with examples that use one of `games`.
std::string manual(const std::string& program, const Command& command, const std::vector<Game>& games);

}  // namespace lockstep::cli
