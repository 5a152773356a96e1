#pragma once

#include <array>

#include <lockstep/sim/base/name.hpp>

namespace lockstep {

/// The named states that an entity is in, such as `open` or `hit`. Logic sets them; physics and the scene
/// follow.
struct States {
    /// Those in use come first, in the order in which they were set.
    std::array<Name, 6> names{};

    bool has(Name state) const {
        bool found = false;
        for (const Name name : names) found |= name == state;
        return found && state;
    }

    /// Throws `Error` if the entity would be in more than six states.
    void set(Name state, bool on = true);

    LOCKSTEP_FIELDS(names)
};

}  // namespace lockstep
