#pragma once

#include <lockstep/sim/game.hpp>

namespace frontier {

/// Frontier, a strategy game for two to four players. See docs/guide/strategy-game.md.
lockstep::Game game();

/// The files of content/, built in.
lockstep::ContentFiles content();

/// The files of looks/, built in.
lockstep::ContentFiles looks();

}  // namespace frontier
