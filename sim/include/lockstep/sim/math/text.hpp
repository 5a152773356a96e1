#pragma once

/// Numbers as text, exactly and whatever the locale.

#include <optional>
#include <string>
#include <string_view>

#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

/// The nearest `Fixed` to a decimal such as `-1.25` or `3e-2`; nothing for other text or one out of range.
std::optional<Fixed> parse_fixed(std::string_view text);

/// The nearest `Angle` to a decimal number of degrees, modulo a turn; nothing for other text or a billion
/// degrees or more.
std::optional<Angle> parse_degrees(std::string_view text);

/// The shortest decimal that `parse_fixed` reads back as `value`.
std::string to_string(Fixed value);

/// The shortest decimal in [0, 360) that `parse_degrees` reads back as `angle`.
std::string to_string(Angle angle);

}  // namespace lockstep
