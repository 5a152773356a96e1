#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// What heads each datagram, so that the other side can measure the path.
struct PacketStamp {
    std::uint8_t sequence = 0;
    /// The sender's clock of the link, in milliseconds.
    std::uint16_t time = 0;
    /// The newest time that it has received, plus how long it has held that.
    std::optional<std::uint16_t> echo;
};

/// Estimates the round trip, jitter, loss and clock offset of a network path from the stamps of its
/// datagrams. Each side's clock of a link starts at 0 when it makes the link, and all times here are on those
/// clocks.
///
/// The echo in a stamp has had the time that it was held added to it, so our clock less the echo is a round
/// trip. Our clock less the stamp's time is the offset of the clocks plus the delay of the way here. The two
/// are never told apart, since `arrival` needs only their sum.
class PathEstimator {
public:
    PacketStamp stamp(Time now);
    void observe(Time now, const PacketStamp& stamp);
    /// Takes in the newest datagram observed. The others of a batch have waited in a queue, and would
    /// mislead.
    void settle();

    bool measured() const { return round_trip_.has_value(); }
    /// Until it is measured, a guess that is slow enough not to cause needless repeats on most paths.
    Time round_trip() const { return round_trip_.value_or(std::chrono::milliseconds(200)); }
    Time least_round_trip() const { return least_round_trip_; }
    /// The mean deviation of the way here.
    Time jitter() const { return jitter_; }
    double loss() const { return lost_ / counted_; }
    /// One standard error less, so that a short run of bad luck counts for little.
    double proven_loss() const { return std::max(lost_ - std::sqrt(lost_), 0.0) / counted_; }
    /// When a datagram that leaves the other side at its time `there` is expected here.
    Time arrival(Time there) const { return there + clock_offset_.value_or(Time{}); }

private:
    struct Sample {
        Time clock_offset;
        std::optional<Time> round_trip;
    };

    void count(std::uint8_t sequence, bool newest);

    std::uint8_t next_sequence_ = 0;
    std::optional<std::uint8_t> newest_sequence_;
    /// The other side's time on the newest datagram, and ours when that came.
    std::optional<Time> newest_time_;
    Time newest_arrival_{};
    std::optional<Sample> sample_;
    std::optional<Time> clock_offset_;
    std::optional<Time> round_trip_;
    Time least_round_trip_ = std::chrono::seconds(60);
    Time jitter_ = std::chrono::milliseconds(4);
    double lost_ = 0;
    /// It starts as if 20 datagrams had arrived, so that one early loss does not read as a high rate.
    double counted_ = 20;
};

}  // namespace lockstep::net::detail
