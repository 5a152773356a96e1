#pragma once

namespace lockstep::present {

/// Throws `Error` unless there is a display with OpenGL. Call it before making any window, texture or
/// renderer, since SFML aborts the process without one.
void require_display();

}  // namespace lockstep::present
