#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// A place where a state breaks one of its game's invariants.
struct Violation {
    /// Tools take two violations of one name for the same bug.
    std::string invariant;
    /// Empty if the fault is no one entity's.
    Entity entity;
    std::string detail;

    friend bool operator==(const Violation&, const Violation&) = default;
    LOCKSTEP_FIELDS(invariant, entity, detail)
};

using Violations = std::vector<Violation>;

}  // namespace lockstep
