#pragma once

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// On every entity that was spawned from a resource.
struct Origin {
    Name resource;
    LOCKSTEP_FIELDS(resource)
};

/// On an entity that a level placed under a name.
struct Tag {
    Name name;
    LOCKSTEP_FIELDS(name)
};

/// A field that content writes as a string, which must name a resource or be empty.
struct ResourceRef {
    Name resource;
    LOCKSTEP_FIELDS(resource)
};

/// A field that content writes as a string. In a placement it must name a placed entity or be empty.
struct TagRef {
    Name tag;
    LOCKSTEP_FIELDS(tag)
};

}  // namespace lockstep
