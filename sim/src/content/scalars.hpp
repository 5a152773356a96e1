#pragma once

/// Single values of content. Each function throws `Error`, naming the field, for a value that does not fit.

#include <cstdint>
#include <optional>
#include <string_view>

#include <lockstep/sim/content/node.hpp>
#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/fixed.hpp>

#include "content/shape.hpp"

namespace lockstep::loading {

/// Those of a point's x and y.
inline constexpr FieldBounds coordinate_bounds{-limits::coordinate, limits::coordinate};

std::int32_t read_whole_number(const Node& node, std::string_view field, const FieldBounds& bounds);
Fixed read_fixed(const Node& node, std::string_view field, const std::optional<FieldBounds>& bounds = {});
Angle read_angle(const Node& node, std::string_view field);

/// The bits of a bool, an integer, an enum, a float, a `Fixed` or an `Angle`.
std::uint64_t read_scalar(const Node& node, const Shape& shape);

}  // namespace lockstep::loading
