#pragma once

#include <string_view>

namespace lockstep::detail {

/// Prints the place and the message to stderr, then aborts.
[[noreturn]] void assertion_failed(const char* file, int line, std::string_view message);

}  // namespace lockstep::detail

/// Stops the program on a bug, in every build type. `message` is evaluated only on failure.
#define LOCKSTEP_ASSERT(condition, message) \
    ((condition) ? void() : ::lockstep::detail::assertion_failed(__FILE__, __LINE__, (message)))
