#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/world/blueprint.hpp>

namespace lockstep {

/// A kind of entity, and the factory of its entities.
struct Resource {
    Name name;
    /// The text of `name`.
    std::string text;
    /// The starting values of its elements, `Origin` among them.
    Blueprint blueprint;
    /// What it inherits from, the most distant first.
    std::vector<Name> bases;

    /// Whether it is `base`, or inherits from it.
    bool is_a(Name base) const {
        return base == name || std::find(bases.begin(), bases.end(), base) != bases.end();
    }
};

}  // namespace lockstep
