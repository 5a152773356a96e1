#include "link/link.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {
namespace {

// A datagram is: flags, the stamp, an acknowledgement for each lane whose flag is set, then pieces to its
// end. A piece is a number for its offset and lane, one for its size, and its bytes.
constexpr std::uint8_t link_marker = 0xA0;
constexpr std::uint8_t echo_flag = 8;
constexpr std::size_t piece_header_bytes = 10;
constexpr std::size_t longest_piece = 1100;
/// A larger backlog of the urgent lane is not repeated in every datagram.
constexpr std::size_t repeated_bytes = 1000;
constexpr Time keep_alive = std::chrono::milliseconds(100);

std::uint8_t flag_of(Lane lane) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(lane)); }

void put_short(Bytes& out, std::uint16_t value) {
    out.push_back(static_cast<std::uint8_t>(value));
    out.push_back(static_cast<std::uint8_t>(value >> 8));
}

void read_acknowledgement(Source& source, Outbox& outbox) {
    const std::uint64_t head = get_varint(source);
    std::uint64_t end = head / 2;
    outbox.acknowledge(0, end);
    const std::uint64_t runs = head % 2 == 0 ? 0 : get_varint(source);
    if (runs > Inbox::most_runs) source.fail("a packet has too many acknowledgements");
    for (std::uint64_t run = 0; run < runs; ++run) {
        const std::uint64_t begin = end + get_varint(source);
        end = begin + get_varint(source);
        outbox.acknowledge(begin, end);
    }
}

}  // namespace

void check_timeout(Time timeout) {
    if (timeout <= Time{} || timeout > std::chrono::seconds(limits::timeout_seconds))
        throw Error("a timeout is above 0 and at most " + std::to_string(limits::timeout_seconds) + " s");
}

bool Link::clogged() const {
    return backlog(Lane::urgent) + backlog(Lane::steady) + backlog(Lane::bulk) > 3 * limits::state_bytes;
}

void Link::set_interval(Time interval) {
    interval_ = std::clamp<Time>(interval, std::chrono::milliseconds(4), std::chrono::milliseconds(50));
}

void Link::receive(Time now, ByteView datagram) {
    if (datagram.size() > limits::datagram_bytes) {
        throw Error("a packet has " + std::to_string(datagram.size()) + " bytes, and the limit is " +
                    std::to_string(limits::datagram_bytes));
    }
    Source source(datagram);
    const auto flags = source.get<std::uint8_t>();
    if ((flags & 0xF0) != link_marker) throw Error("a packet is not of this protocol");
    Stamp stamp{source.get<std::uint8_t>(), source.get<std::uint16_t>()};
    if ((flags & echo_flag) != 0) stamp.echo = source.get<std::uint16_t>();
    for (const Lane lane : all_lanes) {
        if ((flags & flag_of(lane)) != 0) read_acknowledgement(source, end_of(lane).out);
    }
    while (source.remaining() != 0) {
        const std::uint64_t place = get_varint(source);
        const ByteView bytes = source.take(get_varint(source));
        if (place % 4 >= ends_.size() || bytes.empty())
            source.fail("a packet has a piece of no lane or no size");
        ends_[place % 4].in.add({place / 4, bytes});
    }
    path_.observe(now - origin_, stamp);
    traffic_.bytes_received += datagram.size();
    heard_ = now;
}

Resend Link::resend_rule(Lane lane, Time now) const {
    using namespace std::chrono_literals;
    const Time answered = now - path_.round_trip() - 4 * path_.jitter();
    if (lane == Lane::urgent && backlog(lane) <= repeated_bytes)
        return {answered - 1ms, now - (path_.loss() > 0.15 ? 250ms : 115ms)};
    // The other side may hold an acknowledgement for its own interval.
    return {answered - 2 * interval_ - 20ms};
}

bool Link::has_due(Lane lane, Time now) {
    if (lane == Lane::bulk && bulk_credit_ <= 0) return false;
    const Outbox& outbox = end_of(lane).out;
    return outbox.has_new() || outbox.has_due(now, resend_rule(lane, now));
}

bool Link::wants_datagram(Time now) {
    if (!spoke_ || now - *spoke_ >= keep_alive) return true;
    if (end_of(Lane::urgent).out.has_new() || has_due(Lane::bulk, now)) return true;
    // Once a datagram has gone, whatever did not fit follows it.
    if (now != *spoke_ && now - *spoke_ < interval_) return false;
    return std::ranges::any_of(
        all_lanes, [&](Lane lane) { return has_due(lane, now) || end_of(lane).in.owes_acknowledgement(); });
}

void Link::pace_bulk(Time now) {
    using namespace std::chrono_literals;
    const Time elapsed = std::min<Time>(now - paced_, 1s);
    paced_ = now;
    bulk_credit_ = std::min(bulk_credit_ + bulk_rate_ * elapsed.count() / 1'000'000,
                            std::clamp<std::int64_t>(bulk_rate_ / 30, 8 << 10, 96 << 10));
    if (now - adapted_ < std::max<Time>(path_.round_trip(), 50ms)) return;
    adapted_ = now;
    if (std::cmp_less(backlog(Lane::bulk), bulk_rate_ / 10)) return;
    const bool queueing = path_.round_trip() > path_.least_round_trip() + 6 * path_.jitter() + 40ms;
    bulk_rate_ = std::clamp<std::int64_t>(queueing ? bulk_rate_ * 3 / 4 : bulk_rate_ * 5 / 4, 32 << 10,
                                          most_bulk_rate);
}

Bytes Link::make_datagram(Time now) {
    const Stamp stamp = path_.stamp(now - origin_);
    Bytes out{static_cast<std::uint8_t>(link_marker | (stamp.echo ? echo_flag : 0)), stamp.sequence};
    put_short(out, stamp.time);
    if (stamp.echo) put_short(out, *stamp.echo);
    for (const Lane lane : all_lanes) {
        if (!end_of(lane).in.owes_acknowledgement()) continue;
        out[0] |= flag_of(lane);
        end_of(lane).in.acknowledge(out);
    }
    for (const Lane lane : all_lanes) {
        while (out.size() + piece_header_bytes < limits::datagram_bytes &&
               (lane != Lane::bulk || bulk_credit_ > 0)) {
            const std::size_t room =
                std::min(limits::datagram_bytes - out.size() - piece_header_bytes, longest_piece);
            const auto piece = end_of(lane).out.take(now, resend_rule(lane, now), room);
            if (!piece) break;
            put_varint(out, piece->offset * 4 + static_cast<std::uint64_t>(lane));
            put_varint(out, piece->bytes.size());
            out.insert(out.end(), piece->bytes.begin(), piece->bytes.end());
            if (lane == Lane::bulk) bulk_credit_ -= std::ssize(piece->bytes);
        }
    }
    return out;
}

std::vector<Bytes> Link::flush(Time now) {
    path_.settle();
    pace_bulk(now);
    std::vector<Bytes> datagrams;
    while (wants_datagram(now)) {
        traffic_.bytes_sent += datagrams.emplace_back(make_datagram(now)).size();
        spoke_ = now;
    }
    return datagrams;
}

}  // namespace lockstep::net::detail
