#pragma once

#include <cstdint>
#include <iosfwd>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

struct JsonOptions {
    /// Spaces for each level of nesting; 0 writes one line.
    std::uint32_t indent = 0;
};

/// Streams `value` as valid UTF-8 JSON, with no line end after it.
/// A byte of a text that is not UTF-8 becomes U+FFFD followed by its two hex digits, and a real U+FFFD is
/// doubled, so different texts never look the same.
void write_json(std::ostream& out, const Value& value, JsonOptions options = {});

}  // namespace lockstep
