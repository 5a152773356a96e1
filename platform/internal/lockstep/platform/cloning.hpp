#pragma once

/// Exact copies of this process, for a debugger to experiment on. Only Linux has them; elsewhere `admit` and
/// `is_descendant` say no.

#include <cstdint>

namespace lockstep::platform {

using ProcessId = std::uint32_t;

ProcessId own_process_id();

/// Whether `ancestor` started `process`, directly or not. It tells an id that came over a pipe from another
/// machine or a container, where it means some other process.
bool is_descendant(ProcessId process, ProcessId ancestor);

/// Lets `tool`, and any debugger that it starts, look into this process. False unless the tool started it.
bool admit(ProcessId tool);

/// Returns twice. First it returns true, in a copy of this process that has only this thread and prints
/// nothing. Once that has ended, it returns false here. Throws `Error` if there can be no copy.
bool become_clone();

/// How a copy must end.
[[noreturn]] void end_clone();

/// Ends a descendant that does not answer.
void kill_clone(ProcessId clone);

}  // namespace lockstep::platform
