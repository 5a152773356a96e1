#pragma once

#include <cstddef>

// A macro, because a compiler may drop the call of a function that does nothing else.
#ifdef __GNUC__
#define LOCKSTEP_PREFETCH(address) __builtin_prefetch(static_cast<const void*>(address))
#else
#define LOCKSTEP_PREFETCH(address) static_cast<void>(address)
#endif

namespace lockstep::physics {

/// How many items ahead a loop asks for memory, which in a large world is seldom in the cache.
inline constexpr std::size_t prefetch_lead = 12;

}  // namespace lockstep::physics
