#pragma once

namespace lockstep::detail {

/// Stops an attached debugger, which can then go on. With none attached, it ends the process.
void debug_break();

}  // namespace lockstep::detail
