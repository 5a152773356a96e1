#pragma once

#include <lockstep/replay/verify.hpp>

namespace lockstep::detail {

/// Whether the ticks `from` to `to` verify. It may throw, and must often call `progress`, which may too.
using SegmentCheck = std::function<bool(Tick from, Tick to, const Progress& progress)>;

/// The first tick, the keyframes at which to cut the replay, and the end of its input.
std::vector<Tick> segment_bounds(const Replay& replay);

/// Whether every segment passes. The first that fails or throws stops the rest. `options.progress` is called
/// on this thread alone, and only its exceptions get out.
bool check_segments(const std::vector<Tick>& bounds, const SegmentCheck& check, const VerifyOptions& options);

}  // namespace lockstep::detail
