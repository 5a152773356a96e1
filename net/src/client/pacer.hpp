#pragma once

#include <cstdint>

#include "link/link.hpp"
#include "wire/messages.hpp"

namespace lockstep::net::detail {

/// Says when to send each tick's input and when to play each tick, on the caller's clock. Both are measured
/// from the time at which the server's schedule says that the tick should arrive here:
///
///     send_time             arrival        play_time
///         |------- lead -------|---- lag ----|
///
/// The lead lets input reach the server before it seals the tick. The lag is a jitter buffer. Together they
/// are the input delay, so each is only as wide as this path's jitter and loss require.
class Pacer {
public:
    /// `link` must outlive it.
    Pacer(const Link& link, Time period, bool eager) : link_(&link), period_(period), eager_(eager) {}

    void set_schedule(const Schedule& schedule) { schedule_ = schedule; }
    /// Call once a frame.
    void update(Time now);
    /// The server has had to wait for this client.
    void widen();

    /// A schedule has come.
    bool running() const { return schedule_.has_value(); }
    Schedule schedule() const { return schedule_.value_or(Schedule{}); }
    Time period() const { return period_; }
    Time send_time(Tick tick) const { return arrival(tick) - lead_; }
    Time play_time(Tick tick) const { return eager_ ? Time::min() : latest_arrival(tick); }
    /// A tick that has not come by this time is a stall.
    Time latest_arrival(Tick tick) const { return arrival(tick) + lag_; }
    /// The first tick whose input can still be sent on time.
    Tick first_sendable(Time now) const;
    /// In ticks, rounded up: from sending input until its tick is expected, and until it is played.
    Tick lead() const { return ticks_in(lead_); }
    Tick delay() const { return ticks_in(eager_ ? lead_ : lead_ + lag_); }

private:
    Time arrival(Tick tick) const;
    Tick ticks_in(Time span) const { return static_cast<Tick>((span + period_ - Time(1)) / period_); }

    const Link* link_;
    Time period_;
    bool eager_;
    std::optional<Schedule> schedule_;
    std::optional<Time> updated_;
    /// The usual time between the caller's frames.
    Time frame_{};
    /// Extra lead from `widen`, for lateness that the path's figures do not explain.
    Time penalty_{};
    Time lead_{};
    Time lag_{};
};

}  // namespace lockstep::net::detail
