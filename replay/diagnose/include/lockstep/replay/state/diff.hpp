#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// One place where two states differ.
struct Difference {
    /// Set inside a world; `path` then starts at the element, and is empty for the entity as a whole.
    std::optional<Entity> entity;
    /// Such as `runners[2].speed`, `scores["red"]` or `Weapon.spread`.
    std::string path;
    /// The two sides as `to_text` gives them, or `(absent)`.
    std::string a;
    std::string b;
    /// For two finite floats: how many steps from one float to the next lie between them.
    std::optional<std::uint64_t> ulps;

    friend bool operator==(const Difference&, const Difference&) = default;
};

struct DiffOptions {
    /// The most differences to list.
    std::size_t limit = 20;
    /// Skips the fields and elements that only one of the two schemas has.
    bool shared_fields_only = false;
    /// Reports another order of entities or map entries, when nothing else differs.
    bool order = true;
};

struct StateDiff {
    std::vector<Difference> differences;
    /// Whether the limit left some out.
    bool more = false;

    bool same() const { return differences.empty() && !more; }
};

/// Compares two states, even of different schemas: fields by name, entities by id, map entries by key, lists
/// by position, integers by value, enums by name and floats by bits, though all NaNs are alike.
StateDiff diff(const Value& a, const Value& b, DiffOptions options = {});

}  // namespace lockstep
