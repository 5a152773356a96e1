#include "link/link.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/varint.hpp>

namespace lockstep::net::detail {
using namespace std::chrono_literals;

namespace {

// A datagram holds, in order:
//
//   flags             `link_marker`, `echo_flag`, and a bit for each lane that is acknowledged
//   stamp             the fields of `PacketStamp`
//   acknowledgements  one for each of those lanes; see `ReceiveBuffer::acknowledge`
//   pieces            to the end, each as varint(offset * 4 + lane), varint(size) and its bytes
constexpr std::uint8_t link_marker = 0xA0;
constexpr std::uint8_t echo_flag = 8;
/// Room for a piece's two varints.
constexpr std::size_t piece_header_bytes = 10;
/// A piece is sent again whole, so it leaves room in a datagram for the acknowledgements of that time.
constexpr std::size_t longest_piece = 1100;
/// The urgent lane is repeated in every datagram only while all of its backlog fits in one.
constexpr std::size_t repeated_bytes = 1000;
/// An idle link still sends this often, so that the other side goes on measuring it and does not time out.
constexpr Time keep_alive = 100ms;

std::uint8_t flag_of(Lane lane) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(lane)); }

void put_short(Bytes& out, std::uint16_t value) {
    out.push_back(static_cast<std::uint8_t>(value));
    out.push_back(static_cast<std::uint8_t>(value >> 8));
}

void read_acknowledgement(Source& source, SendBuffer& sent) {
    const std::uint64_t head = get_varint(source);
    std::uint64_t end = head / 2;
    sent.acknowledge(0, end);
    const std::uint64_t runs = head % 2 == 0 ? 0 : get_varint(source);
    if (runs > ReceiveBuffer::most_runs) source.fail("a packet has too many acknowledgements");
    for (std::uint64_t run = 0; run < runs; ++run) {
        const std::uint64_t begin = end + get_varint(source);
        end = begin + get_varint(source);
        sent.acknowledge(begin, end);
    }
}

}  // namespace

void check_timeout(Time timeout) {
    if (timeout <= Time{} || timeout > std::chrono::seconds(limits::timeout_seconds))
        throw Error("a timeout is above 0 and at most " + std::to_string(limits::timeout_seconds) + " s");
}

// The bound leaves room for three of the largest messages at once.
bool Link::clogged() const {
    return backlog(Lane::urgent) + backlog(Lane::steady) + backlog(Lane::bulk) > 3 * limits::state_bytes;
}

Time bounded_interval(Time wanted) { return std::clamp<Time>(wanted, 4ms, 50ms); }

void Link::receive(Time now, ByteView datagram) {
    Source source(datagram);
    const auto flags = source.get<std::uint8_t>();
    if ((flags & 0xF0) != link_marker) throw Error("a packet is not of this protocol");
    PacketStamp stamp{source.get<std::uint8_t>(), source.get<std::uint16_t>()};
    if ((flags & echo_flag) != 0) stamp.echo = source.get<std::uint16_t>();
    for (const Lane lane : all_lanes) {
        if ((flags & flag_of(lane)) != 0) read_acknowledgement(source, stream_of(lane).out);
    }
    while (source.remaining() != 0) {
        const std::uint64_t place = get_varint(source);
        const ByteView bytes = source.take(get_varint(source));
        if (place % 4 >= streams_.size() || bytes.empty())
            source.fail("a packet has a piece of no lane or no size");
        streams_[place % 4].in.add({place / 4, bytes});
    }
    path_.observe(now - origin_, stamp);
    last_heard_ = now;
}

// The retransmission timeout is TCP's: the round trip and four mean deviations. A small urgent backlog does
// not wait for it, and is repeated in every datagram for about a tenth of a second, or for nine intervals if
// that is less: in a fast match, those already hold four or five copies. Above 15% loss too many of the
// copies go missing, so the repeats go on for longer.
ResendRule Link::resend_rule(Lane lane, Time now) const {
    const Time answered = now - path_.round_trip() - 4 * path_.jitter();
    if (lane == Lane::urgent && backlog(lane) <= repeated_bytes)
        return {answered - 1ms, now - (path_.loss() > 0.15 ? 250ms : std::min<Time>(105ms, 9 * interval_))};
    // The other side may hold an acknowledgement for its own interval.
    return {answered - 2 * interval_ - 20ms};
}

bool Link::has_due(Lane lane, Time now) {
    if (lane == Lane::bulk && bulk_credit_ <= 0) return false;
    const SendBuffer& sent = stream_of(lane).out;
    return sent.has_new() || sent.has_due(now, resend_rule(lane, now));
}

// New urgent bytes and bulk credit send a datagram at once. Repeats, the steady lane and acknowledgements
// ride along with those, or else wait for the interval.
bool Link::wants_datagram(Time now) {
    if (!last_sent_ || now - *last_sent_ >= keep_alive) return true;
    if (stream_of(Lane::urgent).out.has_new() || has_due(Lane::bulk, now)) return true;
    // Once a datagram has gone, whatever did not fit follows it.
    if (now != *last_sent_ && now - *last_sent_ < interval_) return false;
    return std::ranges::any_of(all_lanes, [&](Lane lane) {
        return has_due(lane, now) || stream_of(lane).in.owes_acknowledgement();
    });
}

// The bulk lane is paced by a token bucket, in bytes. The bucket holds a thirtieth of a second's worth, so
// that a caller who flushes once a frame reaches the rate, while a late flush does not release a large burst.
void Link::refill_bulk_credit(Time now) {
    constexpr std::int64_t least_burst = 8 << 10;
    constexpr std::int64_t most_burst = 96 << 10;
    const Time elapsed = std::min<Time>(now - paced_, 1s);
    paced_ = now;
    bulk_credit_ = std::min<std::int64_t>(bulk_credit_ + bulk_rate_ * elapsed.count() / 1'000'000,
                                          std::clamp(bulk_rate_ / 30, least_burst, most_burst));
}

// Congestion control by delay, and not by loss. A round trip that exceeds the least one by more than jitter
// explains means that a queue is filling, and input would wait in that queue too. The rate then falls by a
// quarter, and otherwise rises by a quarter. It changes once a round trip, since a change cannot show sooner.
void Link::adapt_bulk_rate(Time now) {
    constexpr std::int64_t least_bulk_rate = 32 << 10;
    if (now - adapted_ < std::max<Time>(path_.round_trip(), 50ms)) return;
    adapted_ = now;
    // With under a tenth of a second's worth to send, the rate is not being put to the test.
    if (std::cmp_less(backlog(Lane::bulk), bulk_rate_ / 10)) return;
    const bool queueing = path_.round_trip() > path_.least_round_trip() + 6 * path_.jitter() + 40ms;
    bulk_rate_ =
        std::clamp(queueing ? bulk_rate_ * 3 / 4 : bulk_rate_ * 5 / 4, least_bulk_rate, most_bulk_rate);
}

Bytes Link::make_datagram(Time now) {
    const PacketStamp stamp = path_.stamp(now - origin_);
    Bytes out{static_cast<std::uint8_t>(link_marker | (stamp.echo ? echo_flag : 0)), stamp.sequence};
    put_short(out, stamp.time);
    if (stamp.echo) put_short(out, *stamp.echo);
    for (const Lane lane : all_lanes) {
        if (!stream_of(lane).in.owes_acknowledgement()) continue;
        out[0] |= flag_of(lane);
        stream_of(lane).in.acknowledge(out);
    }
    for (const Lane lane : all_lanes) {
        while (out.size() + piece_header_bytes < datagram_bytes && (lane != Lane::bulk || bulk_credit_ > 0)) {
            const std::size_t room =
                std::min(datagram_bytes - out.size() - piece_header_bytes, longest_piece);
            const auto piece = stream_of(lane).out.take(now, resend_rule(lane, now), room);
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
    refill_bulk_credit(now);
    adapt_bulk_rate(now);
    std::vector<Bytes> datagrams;
    while (wants_datagram(now)) {
        datagrams.push_back(make_datagram(now));
        last_sent_ = now;
    }
    return datagrams;
}

}  // namespace lockstep::net::detail
