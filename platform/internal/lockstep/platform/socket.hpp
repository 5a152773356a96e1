#pragma once

#include <cstdint>

namespace lockstep::platform {

/// Keeps child processes from inheriting a socket, and so from holding its port.
void keep_from_children(std::intptr_t socket);

}  // namespace lockstep::platform
