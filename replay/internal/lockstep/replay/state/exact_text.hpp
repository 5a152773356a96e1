#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep::detail {

/// The shortest exact decimal of a boolean, integer, float, `Fixed` or `Angle` (in degrees); or one of
/// `NaN`, `Infinity` and `-Infinity`.
std::string decimal_of(const Value& number);

/// The nearest `double` to one of those, or to one that an optional holds.
std::optional<double> number_of(const Value& value);

/// Whether a float is neither infinite nor NaN.
bool is_finite_float(const Value& number);

/// A field path that is safe in a terminal, and still leads to the same place.
std::string printable_path(std::string_view path);

}  // namespace lockstep::detail
