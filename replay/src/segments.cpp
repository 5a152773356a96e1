#include "segments.hpp"

#include <algorithm>

#include <lockstep/platform/worker_pool.hpp>

namespace lockstep::detail {
namespace {

/// Enough to keep the threads of a large machine busy, though ticks differ in cost. It is no more, since each
/// segment costs the start of a match and hides what takes longer to show. It must not follow the number of
/// threads, or the verdict would too.
constexpr std::uint64_t most_segments = 32;

/// Stops the other segments. It is no `Cancelled`, which is the caller's and must get out.
struct SegmentFailed : std::exception {};

}  // namespace

std::vector<Tick> segment_bounds(const Replay& replay) {
    const std::uint64_t least = replay.ticks() / most_segments + 1;
    std::vector<Tick> bounds{replay.first_tick()};
    for (const Tick tick : replay.keyframe_ticks()) {
        if (tick >= bounds.back() + least && tick < replay.last_tick() && replay.has_hash(tick))
            bounds.push_back(tick);
    }
    bounds.push_back(replay.input_end());
    return bounds;
}

bool check_segments(const std::vector<Tick>& bounds, const SegmentCheck& check,
                    const VerifyOptions& options) {
    std::vector<std::uint64_t> ticks(bounds.size() - 1);
    for (std::size_t i = 0; i < ticks.size(); ++i) ticks[i] = bounds[i + 1] - bounds[i];
    const auto run = [&](std::size_t segment, const Progress& progress) {
        try {
            if (check(bounds[segment], bounds[segment + 1], progress)) return;
        } catch (...) {  // NOLINT(bugprone-empty-catch): the run from the start meets it again
        }
        throw SegmentFailed();
    };
    try {
        platform::run_tasks(ticks, options.jobs, {.run = run, .progress = options.progress});
        return true;
    } catch (const SegmentFailed&) {
        return false;
    }
}

}  // namespace lockstep::detail
