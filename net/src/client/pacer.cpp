#include "client/pacer.hpp"

#include <algorithm>

namespace lockstep::net::detail {
namespace {

using namespace std::chrono_literals;

/// How many repeats of a message make it less likely than `risk` that all copies are lost.
int repeats_for(double loss, double risk) {
    constexpr int most = 6;
    int repeats = 0;
    double all_lost = loss;
    for (; all_lost > risk && repeats < most; ++repeats) all_lost *= loss;
    return repeats;
}

}  // namespace

void Pacer::update(Time now) {
    if (now == updated_) return;
    const Time elapsed = std::min<Time>(now - updated_.value_or(now), 100ms);
    frame_ += (elapsed - frame_) / (elapsed > frame_ ? 4 : 64);
    penalty_ = std::max(penalty_ - elapsed / 200, Time{});

    const Path& path = link_->path();
    const Time spread = 2 * path.jitter() + 2ms;
    const Time repeat_up = link_->interval() + frame_ / 2;
    const Time repeat_down = std::clamp<Time>(period_ / 2, 4ms, 50ms);
    // Late input holds up everyone, and a late tick only this client.
    const Time lead =
        path.round_trip() + spread + frame_ + penalty_ + repeats_for(path.proven_loss(), 0.001) * repeat_up;
    const Time lag = spread + repeats_for(path.proven_loss(), 0.004) * repeat_down;
    // The margins glide, so that ticks never bunch or gape by much.
    const auto approach = [&](Time& margin, Time goal) {
        goal = std::min<Time>(goal, 2s);
        margin = running() && updated_ ? std::clamp(goal, margin - elapsed / 50, margin + elapsed / 4) : goal;
    };
    approach(lead_, lead);
    approach(lag_, lag);
    updated_ = now;
}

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
