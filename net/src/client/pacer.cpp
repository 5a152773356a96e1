#include "client/pacer.hpp"

#include <algorithm>

namespace lockstep::net::detail {
namespace {

using namespace std::chrono_literals;

/// The accepted chance that every copy of a message is lost or late. Late input holds up everyone, and a late
/// tick only this client, so input gets the smaller one.
constexpr double input_risk = 0.001;
constexpr double tick_risk = 0.004;
/// Two of these, for the lead and a chosen delay, stay within `limits::lead_seconds`.
constexpr Time widest_margin = 2s;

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

Pacer::Pacer(const Link& link, Time period, const ClientOptions& options)
    : link_(&link), period_(period), predicts_(options.predicts), eager_(options.eager || options.predicts) {
    set_input_delay(options.input_delay);
}

void Pacer::set_input_delay(Tick ticks) { wanted_delay_ = std::min(ticks, ticks_in(widest_margin)); }

// The server's clock is half a round trip ahead of a tick's arrival. All who predict aim at the same moment
// on that clock, in the middle between two ticks. A host whose frames are in phase with the ticks is then
// half a frame past its aim, and so never more than that from a guest, whatever the guest's phase.
Time Pacer::predicting_lead(Time needed) {
    const Time on_server_clock = link_->path().round_trip() / 2 + period_ / 2;
    const Time own = needed - wanted_delay_ * period_;
    // It falls only once there is half a tick to spare, so that it does not waver.
    const auto ticks_for = [&](Time lead) { return ticks_in(std::max(lead - on_server_clock, Time{})); };
    needed_lead_ = std::clamp(needed_lead_, ticks_for(own), ticks_for(own + period_ / 2));

    // A shorter delay waits until the lead has widened to take its place, or input would be late meanwhile.
    delay_ = std::max(delay_, wanted_delay_);
    if (delay_ > wanted_delay_ && lead_ + (delay_ - 1) * period_ >= std::min(needed, widest_margin)) --delay_;
    return std::max(own, on_server_clock + schedule().shared_lead.value_or(0) * period_);
}

void Pacer::update(Time now, bool under_way) {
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
    // For one who predicts, the server holds a frame until the next repeat.
    const Time lag =
        spread + (repeats_for(path.proven_loss(), tick_risk) + (predicts_ ? 1 : 0)) * repeat_down;
    // A margin that jumped would make ticks bunch or gape, so it glides. It widens by up to a quarter of the
    // time that passes, since a narrow one causes stalls, and narrows by a fiftieth, which is hard to see.
    const auto approach = [&](Time& margin, Time goal) {
        goal = std::min(goal, widest_margin);
        margin = under_way && updated_ ? std::clamp(goal, margin - elapsed / 50, margin + elapsed / 4) : goal;
    };
    // A chosen delay is met a little short, so that rounding it up gives that very number.
    const Time chosen = wanted_delay_ * period_ - period_ / 4 - (eager_ ? Time{} : lag);
    approach(lead_, predicts_ ? predicting_lead(lead) : std::max(lead, chosen));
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
