#pragma once

/// The bits of a field of kind `f32` or `f64`, for code that may do no float arithmetic itself.

#include <cstdint>
#include <optional>
#include <string_view>

#include <lockstep/sim/fields/schema.hpp>
#include <lockstep/sim/world/field_bounds.hpp>

namespace lockstep::detail {

/// The nearest to a decimal or to `inf`. Nothing for a NaN, or a number too large or too small for the kind.
std::optional<std::uint64_t> parse_float_bits(Kind kind, std::string_view text);

std::uint64_t float_bits_of(Kind kind, Fixed number);
/// As `Fixed::from_float`.
Fixed fixed_of_float(Kind kind, std::uint64_t bits);

bool float_is_within(Kind kind, std::uint64_t bits, const FieldBounds& bounds);

}  // namespace lockstep::detail
