#include <cstdlib>

#include <lockstep/platform/heap.hpp>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace lockstep::platform {

void fill_new_blocks([[maybe_unused]] std::uint8_t fill) {
#if defined(__GLIBC__)
    // New blocks get the complement of the low byte, and 0 would mean "off".
    mallopt(M_PERTURB, 0x1ff ^ fill);
#endif
}

}  // namespace lockstep::platform
