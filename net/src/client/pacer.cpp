#include "client/pacer.hpp"

#include <algorithm>

namespace lockstep::net::detail {
namespace {

using namespace std::chrono_literals;

/// The accepted chance that every copy of a message is lost or late. Late input holds up everyone, and a late
/// tick only this client, so input gets the smaller one.
constexpr double input_risk = 0.001;
constexpr double tick_risk = 0.004;

/// How many repeats of a message make it less likely than `risk` that all copies are lost.
int repeats_for(double loss, double risk) {
    // Each repeat adds to the input delay, so on a hopeless path it settles for stalls.
    constexpr int most = 6;
    int repeats = 0;
    double all_lost = loss;
    for (; all_lost > risk && repeats < most; ++repeats) all_lost *= loss;
    return repeats;
}

}  // namespace

void Pacer::update(Time now) {
    if (now == updated_) return;
    // The frame time rises fast and falls slowly, so it stays near the slower frames, which are the ones that
    // make input late. The cap keeps one long hitch from counting in full.
    const Time elapsed = std::min<Time>(now - updated_.value_or(now), 100ms);
    frame_ += (elapsed - frame_) / (elapsed > frame_ ? 4 : 64);
    penalty_ = std::max(penalty_ - elapsed / 200, Time{});

    const PathEstimator& path = link_->path();
    const Time spread = 2 * path.jitter() + 2ms;
    // A repeat leaves on the first frame after the interval, on average half a frame late. The server repeats
    // twice a tick.
    const Time repeat_up = link_->interval() + frame_ / 2;
    const Time repeat_down = bounded_interval(period_ / 2);
    // Input that falls due just after a frame waits for the next, so the lead includes a whole frame.
    const Time lead = path.round_trip() + spread + frame_ + penalty_ +
                      repeats_for(path.proven_loss(), input_risk) * repeat_up;
    const Time lag = spread + repeats_for(path.proven_loss(), tick_risk) * repeat_down;
    // A margin that jumped would make ticks bunch or gape, so it glides. It widens by up to a quarter of the
    // time that passes, since a narrow one causes stalls, and narrows by a fiftieth, which is hard to see.
    const auto approach = [&](Time& margin, Time goal) {
        goal = std::min<Time>(goal, 2s);
        margin = running() && updated_ ? std::clamp(goal, margin - elapsed / 50, margin + elapsed / 4) : goal;
    };
    approach(lead_, lead);
    approach(lag_, lag);
    updated_ = now;
}

// `update` wears the penalty off at 5 ms a second, so one stall's 10 ms lasts for two seconds.
void Pacer::widen() { penalty_ = std::min<Time>(penalty_ + 10ms, 100ms); }

Time Pacer::arrival(Tick tick) const {
    const Schedule known = schedule();
    return link_->origin() + link_->path().arrival(Time(known.due_us)) +
           (std::int64_t{tick} - known.tick) * period_;
}

Tick Pacer::first_sendable(Time now) const {
    const Tick base = schedule().tick;
    return base + ticks_in(std::max(now - send_time(base), Time{}));
}

}  // namespace lockstep::net::detail
