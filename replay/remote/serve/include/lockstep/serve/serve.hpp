#pragma once

#include <lockstep/sim/game.hpp>

namespace lockstep {

/// Offers `game` to a tool such as `replaycli --exec`, until the tool hangs up: call it from `main` and
/// return its result. It takes over standard input and output, and what the game prints goes to standard
/// error.
int serve(int argc, char** argv, const Game& game);

}  // namespace lockstep
