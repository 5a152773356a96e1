#pragma once

#include <string>

#include "frame/console.hpp"

namespace lockstep::cli {

/// Runs `command` in the shell, with its output on standard error, and returns whether it succeeded. Throws
/// `Interrupted` if the user stops it.
bool run_build(Console& console, const std::string& command);

}  // namespace lockstep::cli
