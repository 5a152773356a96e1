#pragma once

/// Changes to what this process finds around it, for an audit. Each lasts until the process ends. Those that
/// return a bool need a program that is linked dynamically with glibc, and otherwise return false.

#include <cstdint>
#include <string>

namespace lockstep::platform {

/// If it holds the word `date` or `directories`, a served game makes that change before its `main` starts.
inline constexpr const char* early_changes_variable = "LOCKSTEP_AUDIT_CHANGES";

/// From now on, `malloc` fills each block, and freed blocks are kept out of use for a while. The program must
/// have glibc's own allocator.
bool fill_new_blocks(std::uint8_t fill);
/// The same, where `free` does the filling.
bool fill_freed_blocks(std::uint8_t fill);

/// Sets the calendar back by over a year, to another month, day and hour.
bool change_date();

/// Makes `readdir` and `scandir` give each directory in reverse.
bool reverse_directories();

/// `zone` is as the variable TZ takes it.
void set_time_zone(const std::string& zone);

/// Makes this thread take denormal floats for zero, on x86.
void flush_denormals();

}  // namespace lockstep::platform
