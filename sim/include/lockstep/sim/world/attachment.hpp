#pragma once

#include <cstdint>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

class Rules;

/// Makes an entity ride on another. It is removed when the carrier is gone, and the rider stays where it is.
struct Attachment {
    Entity carrier;
    /// One of the carrier's `Bones`; with none, the carrier itself.
    Name bone;
    Pose offset;
    /// The carrier's `Visual::teleports` when last seen, so that its riders jump with it.
    std::uint32_t carrier_teleports = 0;
    LOCKSTEP_FIELDS(carrier, bone, offset, carrier_teleports)
};

/// Adds the system `attachments`, which poses each rider after its carrier. Add it after the systems that
/// move things. A chain of more than 16 carriers, or a ring of them, comes apart.
void add_attachments(Rules& rules);

}  // namespace lockstep
