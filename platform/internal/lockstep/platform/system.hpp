#pragma once

namespace lockstep::platform {

/// For code that needs no header of the system, so that both of its branches compile everywhere.
#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

}  // namespace lockstep::platform
