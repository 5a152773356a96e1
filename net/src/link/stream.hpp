#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// A lane is a reliable stream of bytes, as in TCP: bytes are numbered by their offset, and the receiver
/// acknowledges the prefix that it has and a few runs beyond it (selective acknowledgement). A piece is the
/// run of a stream that one datagram carries.
struct Piece {
    std::uint64_t offset = 0;
    ByteView bytes;
};

/// Which bytes that are still unacknowledged go again.
struct ResendRule {
    /// Those last sent at or before this time,
    Time stale;
    /// and those first sent after this one, once in each datagram.
    Time young = Time::max();
};

/// The sending end of one lane: it keeps each byte until that is acknowledged.
class SendBuffer {
public:
    /// At most `window` bytes are on their way at once.
    explicit SendBuffer(std::size_t window) : window_(window) {}

    /// Appends the message to the stream, after its length.
    void push(ByteView message);
    /// The bytes from `begin` up to `end` have arrived. Throws `Error` if some were never sent.
    void acknowledge(std::uint64_t begin, std::uint64_t end);
    /// The next piece of at most `room` bytes: one that is due again, or else a new one.
    std::optional<Piece> take(Time now, const ResendRule& resend, std::size_t room);

    bool has_new() const { return sent_ < end() && sent_ - acknowledged_ < window_; }
    bool has_due(Time now, const ResendRule& resend) const;
    std::size_t backlog() const { return static_cast<std::size_t>(end() - acknowledged_); }

private:
    /// Bytes that were first sent together. They are acknowledged, or sent again, only as a whole.
    struct Segment {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
        Time first_sent{};
        Time sent{};
        bool arrived = false;

        bool due(Time now, const ResendRule& resend) const {
            return !arrived && (sent <= resend.stale || (first_sent > resend.young && sent < now));
        }
    };

    std::uint64_t end() const { return base_ + buffer_.size(); }

    std::size_t window_;
    Bytes buffer_;
    /// The offset of the buffer's first byte.
    std::uint64_t base_ = 0;
    std::uint64_t acknowledged_ = 0;
    std::uint64_t sent_ = 0;
    std::deque<Segment> in_flight_;
};

/// The receiving end of one lane: it puts pieces in order, and cuts them into messages. It holds at most two
/// windows and one message. A piece past that is ignored and not acknowledged, which is all the flow control
/// there is: its sender waits and tries again.
class ReceiveBuffer {
public:
    explicit ReceiveBuffer(std::size_t window) : window_(window) {}

    void set_limit(std::size_t message_bytes) { limit_ = message_bytes; }
    void add(const Piece& piece);
    /// Throws `Error` as soon as a message is known to be past the limit.
    std::optional<Bytes> next();

    bool owes_acknowledgement() const { return owes_acknowledgement_; }
    /// Appends varints: twice the count of bytes in order, plus 1 if runs follow; then the number of runs,
    /// and the gap before each and its length.
    void acknowledge(Bytes& out);

    /// Bounds the room that acknowledgements take in a datagram. The runs past it are simply sent again.
    static constexpr std::size_t most_runs = 32;

private:
    void append(const Piece& piece);

    std::size_t window_;
    std::size_t limit_ = 0;
    Bytes ordered_;
    std::size_t read_ = 0;
    std::uint64_t received_ = 0;
    std::map<std::uint64_t, Bytes> out_of_order_;
    std::size_t out_of_order_bytes_ = 0;
    bool owes_acknowledgement_ = false;
};

}  // namespace lockstep::net::detail
