#pragma once

/// XXH3 in the form that the simulation uses: with vector code chosen at run time, where there is any.

#ifdef LOCKSTEP_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#else
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif
