#pragma once

#include <lockstep/sim/game.hpp>

namespace outpost {

/// Outpost, a squad shooter for up to eight players. See docs/reference/outpost.md.
lockstep::Game game();

/// The files of content/, built in.
lockstep::ContentFiles content();

/// The files of looks/, built in.
lockstep::ContentFiles looks();

}  // namespace outpost
