#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// A button is 0 or 1, and a tap shorter than a tick still counts. A dial is an axis whose ends meet, like an
/// angle.
enum class ControlKind : std::uint8_t { button, axis, dial };
LOCKSTEP_ENUM(ControlKind, button, axis, dial)

/// One number that each player supplies on each tick.
struct Control {
    std::string name;
    ControlKind kind = ControlKind::button;
    std::int32_t min = 0;
    std::int32_t max = 1;

    /// The value when untouched: 0, or the end of the range that is nearest to it.
    std::int32_t rest() const { return min > 0 ? min : (max < 0 ? max : 0); }

    friend bool operator==(const Control&, const Control&) = default;
    LOCKSTEP_FIELDS(name, kind, min, max)
};

/// Throws `Error` for too many controls, an empty range, or a name that cannot head a CSV column: one that is
/// not an identifier, repeats another but for case, or is `tick`, `player`, `present` or `commands`.
void check_controls(std::span<const Control> controls);

}  // namespace lockstep
