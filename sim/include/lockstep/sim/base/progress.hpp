#pragma once

#include <cstdint>
#include <functional>

namespace lockstep {

/// Called often during long work, in units of that work. It may be empty, and may throw to cancel.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

}  // namespace lockstep
