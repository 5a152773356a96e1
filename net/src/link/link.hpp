#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "link/inbox.hpp"
#include "link/outbox.hpp"
#include "link/path.hpp"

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

/// Throws `Error` for a timeout that a link's time stamps cannot span.
void check_timeout(Time timeout);

/// Messages between two peers, over datagrams that may be lost, repeated or reordered.
class Link {
public:
    explicit Link(Time now) : origin_(now), heard_(now), paced_(now), adapted_(now) {}

    /// The time between datagrams while something waits for its acknowledgement.
    void set_interval(Time interval);
    void set_limit(Lane lane, std::size_t message_bytes) { end_of(lane).in.set_limit(message_bytes); }

    void send(Lane lane, ByteView message) { end_of(lane).out.push(message); }
    /// Throws `Error` for a datagram that no `Link` would send.
    void receive(Time now, ByteView datagram);
    /// Throws `Error` for a message past the lane's limit.
    std::optional<Bytes> next(Lane lane) { return end_of(lane).in.next(); }
    /// The datagrams that are due.
    std::vector<Bytes> flush(Time now);

    /// The bytes that have not been acknowledged.
    std::size_t backlog(Lane lane) const { return ends_[static_cast<std::size_t>(lane)].out.backlog(); }
    /// So much waits to be acknowledged that the other side must have stopped taking it.
    bool clogged() const;
    Time interval() const { return interval_; }
    Time last_heard() const { return heard_; }
    const Path& path() const { return path_; }
    const Traffic& traffic() const { return traffic_; }
    /// The caller's time at which this side's clock of the link is 0.
    Time origin() const { return origin_; }

private:
    struct Ends {
        explicit Ends(std::size_t window) : out(window), in(window) {}
        Outbox out;
        Inbox in;
    };

    Ends& end_of(Lane lane) { return ends_[static_cast<std::size_t>(lane)]; }
    Resend resend_rule(Lane lane, Time now) const;
    bool has_due(Lane lane, Time now);
    bool wants_datagram(Time now);
    void pace_bulk(Time now);
    Bytes make_datagram(Time now);

    std::array<Ends, 3> ends_{Ends(64 << 10), Ends(64 << 10), Ends(512 << 10)};
    Path path_;
    Traffic traffic_;
    Time origin_;
    Time heard_;
    std::optional<Time> spoke_;
    Time interval_ = std::chrono::milliseconds(30);
    /// In bytes a second.
    std::int64_t bulk_rate_ = 256 << 10;
    std::int64_t bulk_credit_ = 8 << 10;
    Time paced_;
    Time adapted_;
};

}  // namespace lockstep::net::detail
