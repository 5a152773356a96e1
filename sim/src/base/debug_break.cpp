#include "base/debug_break.hpp"

#include <csignal>

namespace lockstep::detail {

void debug_break() {
#if defined(_WIN32)
    __debugbreak();
#else
    (void)std::raise(SIGTRAP);
#endif
}

}  // namespace lockstep::detail
