#pragma once

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep::detail {

/// A part of a replay. Both ends have a stored hash.
struct Excerpt {
    Tick from = 0;
    Tick to = 0;
    std::uint32_t pending_inputs = 0;
    /// The state at `from`, if it is needed and the replay has no keyframe there.
    std::optional<Snapshot> start;
    /// In order of time, in place of the replay's own.
    std::optional<std::vector<Marker>> markers;
};

/// Writes the excerpt as a closed replay, leaving the commit to the caller. Progress is in ticks.
void write_compact(const Replay& replay, const Excerpt& excerpt, AtomicFile& out, const Progress& progress);

}  // namespace lockstep::detail
