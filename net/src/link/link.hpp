#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "link/path_estimator.hpp"
#include "link/stream.hpp"

namespace lockstep::net::detail {

/// Each lane is reliable and in order, and none holds up another.
enum class Lane : std::uint8_t {
    /// Goes at once, and again in every datagram of the next tenth of a second.
    urgent,
    /// Rides with the next datagram, and goes again after a round trip.
    steady,
    /// As `steady`, at a pace that yields when the round trip grows.
    bulk,
};

inline constexpr std::array all_lanes{Lane::urgent, Lane::steady, Lane::bulk};

/// The most that the bulk lane sends in a second.
inline constexpr std::int64_t most_bulk_rate = 8 << 20;

/// The time between repeats, for a side that asks for `wanted`. The bounds keep a fast match from sending
/// over 250 repeats a second, and give a slow one at least two while its urgent bytes are being repeated.
Time bounded_interval(Time wanted);

/// Throws `Error` for a timeout that a link's time stamps cannot span.
void check_timeout(Time timeout);

/// Reliable, ordered messages between two peers, over datagrams that may be lost, repeated or reordered.
///
/// A match stalls while any input is missing, and to notice a loss and send again takes a round trip. Input
/// is only a few bytes, so the urgent lane sends it several times without being asked, and a loss then costs
/// one interval. Snapshots are large and can wait, so they have a paced lane of their own.
class Link {
public:
    /// What a datagram has room for, once it is sealed.
    static constexpr std::size_t datagram_bytes = 1182;

    explicit Link(Time now) : origin_(now), last_heard_(now), paced_(now), adapted_(now) {}

    /// The time between datagrams while something waits for its acknowledgement.
    void set_interval(Time interval) { interval_ = bounded_interval(interval); }
    void set_limit(Lane lane, std::size_t message_bytes) { stream_of(lane).in.set_limit(message_bytes); }

    void send(Lane lane, ByteView message) { stream_of(lane).out.push(message); }
    /// Throws `Error` for a datagram that no `Link` would send.
    void receive(Time now, ByteView datagram);
    /// Throws `Error` for a message past the lane's limit.
    std::optional<Bytes> next(Lane lane) { return stream_of(lane).in.next(); }
    /// The datagrams that are due.
    std::vector<Bytes> flush(Time now);
    /// Makes the next flush send at once what would wait for the interval.
    void hurry() { last_sent_.reset(); }
    /// Whether there are any.
    bool wants_datagram(Time now);

    /// The bytes that have not been acknowledged.
    std::size_t backlog(Lane lane) const { return streams_[static_cast<std::size_t>(lane)].out.backlog(); }
    /// So much waits to be acknowledged that the other side must have stopped taking it.
    bool clogged() const;
    Time interval() const { return interval_; }
    Time last_heard() const { return last_heard_; }
    const PathEstimator& path() const { return path_; }
    /// The caller's time at which this side's clock of the link is 0.
    Time origin() const { return origin_; }

private:
    struct Stream {
        explicit Stream(std::size_t window) : out(window), in(window) {}
        SendBuffer out;
        ReceiveBuffer in;
    };

    Stream& stream_of(Lane lane) { return streams_[static_cast<std::size_t>(lane)]; }
    ResendRule resend_rule(Lane lane, Time now) const;
    bool has_due(Lane lane, Time now);
    void refill_bulk_credit(Time now);
    void adapt_bulk_rate(Time now);
    Bytes make_datagram(Time now);

    /// The window of each lane, which bounds both its memory and what it can send in a round trip.
    std::array<Stream, 3> streams_{Stream(64 << 10), Stream(64 << 10), Stream(512 << 10)};
    PathEstimator path_;
    Time origin_;
    Time last_heard_;
    std::optional<Time> last_sent_;
    Time interval_ = std::chrono::milliseconds(30);
    /// In bytes a second. This is only where `adapt_bulk_rate` starts.
    std::int64_t bulk_rate_ = 256 << 10;
    std::int64_t bulk_credit_ = 8 << 10;
    Time paced_;
    Time adapted_;
};

}  // namespace lockstep::net::detail
