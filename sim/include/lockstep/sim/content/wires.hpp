#pragma once

/// A level's wires: when this entity gets that event, do something to another. See docs/reference/content.md.

#include <cstdint>
#include <vector>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

namespace limits {
/// Wires with `once` that start at one entity.
inline constexpr std::uint32_t once_wires = 64;
inline constexpr std::uint32_t wire_spawns = 1000;
/// In ticks.
inline constexpr std::uint32_t wire_delay = 32767;
/// More on one tick are taken for a loop, and are an `Error`.
inline constexpr std::uint32_t wire_firings = 100'000;
}  // namespace limits

enum class WireAction : std::uint8_t { send, set, state, clear, spawn, destroy };
LOCKSTEP_ENUM(WireAction, send, set, state, clear, spawn, destroy)

/// New values for some fields of an element or an event, as parts of its encoding.
struct FieldPatch {
    /// An index into `Rules::elements` or `Rules::events`.
    std::uint32_t type = 0;
    Bytes bytes;
    /// Which of the bytes count.
    std::vector<bool> given;
};

struct Wire {
    /// The names of placed entities.
    Name from;
    Name to;
    /// An index into `Rules::events`.
    std::uint32_t on = 0;
    WireAction action = WireAction::send;
    /// The event to send, or the elements to set.
    std::vector<FieldPatch> patches;
    /// The state, or the resource.
    Name name;
    std::uint32_t count = 1;
    Fixed radius;
    Tick delay = 0;
    /// Its bit in `SpentWires`; 0 if it fires every time.
    std::uint64_t once = 0;
};

/// On an entity whose `once` wires have fired. The simulation adds it.
struct SpentWires {
    std::uint64_t bits = 0;
    LOCKSTEP_FIELDS(bits)
};

/// The timer of a wire with a delay.
struct WireDue {
    /// An index into `Level::wires`.
    std::uint32_t wire = 0;
    /// Where its target was when it fired.
    Pose pose;
    LOCKSTEP_FIELDS(wire, pose)
};

}  // namespace lockstep
