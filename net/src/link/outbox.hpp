#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// A run of a lane's stream of bytes.
struct Piece {
    std::uint64_t offset = 0;
    ByteView bytes;
};

/// Which bytes that are still unacknowledged go again.
struct Resend {
    /// Those last sent at or before this time,
    Time stale;
    /// and those first sent after this one, once in each datagram.
    Time young = Time::max();
};

/// The sending end of one lane: it keeps each byte until that is acknowledged.
class Outbox {
public:
    /// At most `window` bytes are on their way at once.
    explicit Outbox(std::size_t window) : window_(window) {}

    void push(ByteView message);
    /// The bytes from `begin` up to `end` have arrived. Throws `Error` if some were never sent.
    void acknowledge(std::uint64_t begin, std::uint64_t end);
    /// The next piece of at most `room` bytes: one that is due again, or else a new one.
    std::optional<Piece> take(Time now, const Resend& resend, std::size_t room);

    bool has_new() const { return sent_ < end() && sent_ - acknowledged_ < window_; }
    bool has_due(Time now, const Resend& resend) const;
    std::size_t backlog() const { return static_cast<std::size_t>(end() - acknowledged_); }

private:
    struct Segment {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
        Time first_sent{};
        Time sent{};
        bool arrived = false;

        bool due(Time now, const Resend& resend) const {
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
    std::deque<Segment> flight_;
};

}  // namespace lockstep::net::detail
