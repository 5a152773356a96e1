#pragma once

#include <sys/types.h>

#include "frame/console.hpp"

namespace lockstep::cli {

/// Waits for a child process, and returns whether it succeeded. If the user interrupts, the child and any
/// group that it leads get `stop_signal`, or soon SIGKILL, and this throws `Interrupted` once it has ended.
bool wait_for_success(const Console& console, pid_t child, int stop_signal);

}  // namespace lockstep::cli
