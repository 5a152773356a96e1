#pragma once

/// Values as exact text, with no float arithmetic. None of it is escaped for a terminal.

#include <string>
#include <string_view>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep::detail {

/// The shortest exact decimal of a boolean, an integer, a `Fixed` or an `Angle` (in degrees).
std::string integral_decimal(const Value& number);

/// A scalar's bits, as `0x` and two digits a byte.
std::string hex_of(const Value& scalar);

/// The text behind a `Name`, or its id in hex if the schema lacks it.
std::string name_of(const Value& name);

/// `#118`, `#118/2` from the second generation on, or `none`.
std::string entity_id_text(Entity entity);

/// `text` in double quotes, with a backslash before each quote and backslash.
std::string quoted_text(std::string_view text);

/// The key of a map as a path gives it: `7`, `"red"`, `prone`, `#12`, `{x: 1, y: 2}` or `[1, 2]`. A float is
/// given by its bits. It is never abbreviated, so that it tells the keys of a map apart.
std::string key_text(const Value& key);

}  // namespace lockstep::detail
