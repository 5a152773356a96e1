#pragma once

#include <lockstep/sim/game.hpp>

namespace desyncs {

/// A small skirmish with one planted bug in each level but `clean`. See docs/reference/bisect-and-audit.md.
lockstep::Game game();

}  // namespace desyncs
