#pragma once

#include <algorithm>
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
///
/// A client that predicts does not wait for a tick. It shows it a lead before its arrival, and sends its
/// input earlier still by the delay that the player has chosen:
///
///     send_time         show_time           arrival
///         |---- delay ------|------ lead -------|
class Pacer {
public:
    /// `link` must outlive it.
    Pacer(const Link& link, Time period, const ClientOptions& options);

    void set_input_delay(Tick ticks);
    void set_schedule(const Schedule& schedule) { schedule_ = schedule; }
    /// Call once a frame. Until play is `under_way`, the margins follow the first measurements at once.
    void update(Time now, bool under_way);
    /// This client's input has been late.
    void widen();

    /// A schedule has come.
    bool running() const { return schedule_.has_value(); }
    Schedule schedule() const { return schedule_.value_or(Schedule{}); }
    Time period() const { return period_; }
    Time send_time(Tick tick) const { return show_time(tick) - delay_ * period_; }
    Time show_time(Tick tick) const { return arrival(tick) - lead_; }
    /// How early a frame may show its first new tick. Without that, frames that fall about when ticks are due
    /// would show none and two by turns, as the estimates waver.
    Time leeway() const { return std::min(frame_, period_) / 4; }
    Time play_time(Tick tick) const { return eager_ ? Time::min() : latest_arrival(tick); }
    /// A tick that has not come by this time is a stall.
    Time latest_arrival(Tick tick) const { return arrival(tick) + lag_; }
    /// The first tick whose input can still be sent on time.
    Tick first_sendable(Time now) const;
    /// In ticks, rounded up: from sending input until its tick is expected, and until it is played.
    Tick lead() const { return ticks_in(lead_) + delay_; }
    Tick delay() const { return eager_ ? lead() : ticks_in(lead_ + lag_); }
    /// The same until its tick is on the screen.
    Tick felt_delay() const { return predicts_ ? delay_ : delay(); }
    /// What a client that predicts reports as its `Lead`.
    Tick needed_lead() const { return needed_lead_; }

private:
    Time arrival(Tick tick) const;
    /// The lead to show ticks by, if input must leave `needed` before their arrival.
    Time predicting_lead(Time needed);
    Tick ticks_in(Time span) const { return static_cast<Tick>((span + period_ - Time(1)) / period_); }

    const Link* link_;
    Time period_;
    bool predicts_;
    bool eager_;
    Tick wanted_delay_ = 0;
    /// Only one who predicts has this. For any other, the wanted delay widens the lead.
    Tick delay_ = 0;
    Tick needed_lead_ = 0;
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
