#include "segments.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

namespace lockstep::detail {
namespace {

/// Enough to keep the threads of a large machine busy, though ticks differ in cost. It is no more, since each
/// segment costs the start of a match and hides what takes longer to show. It must not follow the number of
/// threads, or the verdict would too.
constexpr std::uint64_t most_segments = 32;

struct SegmentAbandoned : std::exception {};

class SegmentQueue {
public:
    SegmentQueue(const std::vector<Tick>& bounds, const SegmentCheck& check)
        : bounds_(bounds), check_(check) {}

    void work() {
        try {
            for (std::size_t i = next_++; i + 1 < bounds_.size() && !stopped_; i = next_++) {
                if (!check_one(bounds_[i], bounds_[i + 1])) stop();
            }
        } catch (...) {
            stop();
        }
    }

    void stop() { stopped_ = true; }
    bool stopped() const { return stopped_; }
    std::uint64_t ticks_done() const { return ticks_done_; }

private:
    bool check_one(Tick from, Tick to) {
        return check_(from, to, [this](std::uint64_t, std::uint64_t) {
            if (stopped_) throw SegmentAbandoned();
            ++ticks_done_;
        });
    }

    const std::vector<Tick>& bounds_;
    const SegmentCheck& check_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<bool> stopped_ = false;
    std::atomic<std::uint64_t> ticks_done_ = 0;
};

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
    SegmentQueue queue(bounds, check);
    const std::uint64_t total = bounds.back() - bounds.front();
    std::vector<std::future<void>> workers(std::clamp<std::size_t>(options.jobs, 1, bounds.size() - 1));
    try {
        for (std::future<void>& worker : workers)
            worker = std::async(std::launch::async, &SegmentQueue::work, &queue);
        for (const std::future<void>& worker : workers) {
            for (bool ended = false; !ended;) {
                ended = worker.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
                if (options.progress) options.progress(std::min(queue.ticks_done(), total), total);
            }
        }
    } catch (...) {
        queue.stop();
        throw;
    }
    return !queue.stopped();
}

}  // namespace lockstep::detail
