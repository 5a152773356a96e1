#pragma once

#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace lockstep::editor {

/// The nearest multiple of `step`, unless that is 0.
Vec2 snapped(Vec2 point, Fixed step);
Angle snapped(Angle angle, Angle step);

}  // namespace lockstep::editor
