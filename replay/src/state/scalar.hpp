#pragma once

#include <string>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep::detail {

/// The shortest exact decimal of a boolean, integer, float, `Fixed` or `Angle` (in degrees); or one of
/// `NaN`, `Infinity` and `-Infinity`.
std::string decimal_of(const Value& number);

/// Whether a float is neither infinite nor NaN.
bool is_finite_float(const Value& number);

/// A scalar's bits, as `0x` and two digits a byte.
std::string hex_of(const Value& scalar);

/// The text behind a `Name`, or its id in hex if the schema lacks it.
std::string name_of(const Value& name);

}  // namespace lockstep::detail
