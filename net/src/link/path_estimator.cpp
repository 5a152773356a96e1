#include "link/path_estimator.hpp"

#include <algorithm>

namespace lockstep::net::detail {
namespace {

std::uint16_t low_milliseconds(Time time) { return static_cast<std::uint16_t>(time.count() / 1000); }

/// The time nearest to `guess` that has these low bits. It is right within 32 s either way, which is why
/// `limits::timeout_seconds` is 30.
Time nearest_time(std::uint16_t low, Time guess) {
    const auto ahead = static_cast<std::int16_t>(low - low_milliseconds(guess));
    return std::chrono::milliseconds(guess.count() / 1000 + ahead);
}

}  // namespace

PacketStamp PathEstimator::stamp(Time now) {
    PacketStamp stamp{next_sequence_++, low_milliseconds(now)};
    if (newest_time_) stamp.echo = low_milliseconds(*newest_time_ + now - newest_arrival_);
    return stamp;
}

void PathEstimator::observe(Time now, const PacketStamp& stamp) {
    const Time there = nearest_time(stamp.time, now - clock_offset_.value_or(Time{}));
    const bool newest = !newest_time_ || there >= *newest_time_;
    count(stamp.sequence, newest);
    if (!newest || there == newest_time_) return;
    newest_time_ = there;
    newest_arrival_ = now;
    sample_ = Sample{now - there};
    if (stamp.echo) sample_->round_trip = std::max(now - nearest_time(*stamp.echo, now), Time{});
}

// Loss is counted from the gaps in the sequence numbers, in a moving average over about 400 datagrams.
void PathEstimator::count(std::uint8_t sequence, bool newest) {
    // A longer gap is an outage, which no margin would bridge.
    constexpr int longest_gap = 6;
    constexpr double memory = 1 - 1.0 / 400;
    const int ahead = static_cast<std::int8_t>(sequence - newest_sequence_.value_or(sequence - 1));
    // A number that is behind is a duplicate or was reordered, unless its time is the newest and it is far
    // behind: then the 8 bits have wrapped during an outage.
    if (ahead <= 0 && (!newest || ahead > -longest_gap)) return;
    newest_sequence_ = sequence;
    const int missing = ahead > 0 && ahead <= longest_gap ? ahead - 1 : 0;
    lost_ = lost_ * memory + missing;
    counted_ = counted_ * memory + missing + 1;
}

// Each estimate is a moving average with a gain of 1/16, as RTP's jitter is. The jitter is the mean deviation
// of the clock offset's samples.
void PathEstimator::settle() {
    if (!sample_) return;
    // One stray datagram moves the means by little, while a lasting change widens this bound quickly.
    const Time bound = 6 * jitter_ + std::chrono::milliseconds(30);
    const auto follow = [&](std::optional<Time>& mean, Time value) {
        const Time error = value - mean.value_or(value);
        // No datagram can be early by chance, so a large drop is believed at once.
        mean = mean.value_or(value) + (error < -bound ? error / 2 : std::min(error, bound) / 16);
        return std::min(std::chrono::abs(error), bound);
    };
    jitter_ += (follow(clock_offset_, sample_->clock_offset) - jitter_) / 16;
    if (sample_->round_trip) {
        follow(round_trip_, *sample_->round_trip);
        least_round_trip_ = std::min(least_round_trip_, *sample_->round_trip);
    }
    sample_.reset();
}

}  // namespace lockstep::net::detail
