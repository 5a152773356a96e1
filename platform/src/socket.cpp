#include <lockstep/platform/socket.hpp>

#ifndef _WIN32
#include <fcntl.h>
#endif

namespace lockstep::platform {

void keep_from_children([[maybe_unused]] std::intptr_t socket) {
#ifndef _WIN32
    fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC);
#endif
}

}  // namespace lockstep::platform
