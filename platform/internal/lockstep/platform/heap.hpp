#pragma once

#include <cstdint>

namespace lockstep::platform {

/// From now on every new block of the heap starts out filled with `fill`, where the allocator can do that.
void fill_new_blocks(std::uint8_t fill);

}  // namespace lockstep::platform
