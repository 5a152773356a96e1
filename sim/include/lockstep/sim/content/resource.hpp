#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/world/blueprint.hpp>

namespace lockstep {

/// A placement that sets a constant gets a resource of its own, such as `door@gate` or `door[3]`. This gives
/// the resource that it places, `door`, and any other name as it is.
inline std::string_view placed_resource_name(std::string_view resource) {
    return resource.substr(0, resource.find_first_of("@["));
}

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
