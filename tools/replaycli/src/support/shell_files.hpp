#pragma once

#include <string>
#include <vector>

#include "support/command.hpp"

namespace lockstep::cli {

/// The tool's manual page, in roff.
std::string man_page(const std::string& program, const std::vector<Command>& commands);

/// A bash script that completes the tool's commands, options and games.
std::string bash_completion(const std::string& program, const std::vector<Command>& commands,
                            const std::vector<Game>& games);

}  // namespace lockstep::cli
