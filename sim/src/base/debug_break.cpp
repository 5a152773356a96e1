#include "base/debug_break.hpp"

#include <csignal>

#include <lockstep/sim/base/compiler.hpp>

namespace lockstep::detail {

void debug_break() { LOCKSTEP_BREAKPOINT(); }

}  // namespace lockstep::detail
