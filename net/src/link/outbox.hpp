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

/// The sending end of one lane: it keeps each byte until that is acknowledged.
class Outbox {
public:
    /// At most `window` bytes are on their way at once.
    explicit Outbox(std::size_t window) : window_(window) {}

    void push(ByteView message);
    /// The bytes from `begin` up to `end` have arrived. Throws `Error` if some were never sent.
    void acknowledge(std::uint64_t begin, std::uint64_t end);
    /// The next piece of at most `room` bytes: one last sent at or before `stale`, or else a new one.
    std::optional<Piece> take(Time now, Time stale, std::size_t room);

    bool has_new() const { return sent_ < end() && sent_ - acknowledged_ < window_; }
    bool has_stale(Time stale) const;
    std::size_t backlog() const { return static_cast<std::size_t>(end() - acknowledged_); }

private:
    struct Segment {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
        Time sent{};
        bool arrived = false;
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
