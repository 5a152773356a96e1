#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "link/outbox.hpp"

namespace lockstep::net::detail {

/// The receiving end of one lane: it puts pieces in order, and cuts them into messages. It holds at most two
/// windows and one message; a piece past that is ignored, so its sender waits.
class Inbox {
public:
    explicit Inbox(std::size_t window) : window_(window) {}

    void set_limit(std::size_t message_bytes) { limit_ = message_bytes; }
    void add(const Piece& piece);
    /// Throws `Error` as soon as a message is known to be past the limit.
    std::optional<Bytes> next();

    bool owes_acknowledgement() const { return owes_; }
    /// Appends the count of bytes in order, then the first few runs beyond a gap.
    void acknowledge(Bytes& out);

    static constexpr std::size_t most_runs = 32;

private:
    void append(const Piece& piece);

    std::size_t window_;
    std::size_t limit_ = 0;
    Bytes ordered_;
    std::size_t read_ = 0;
    std::uint64_t received_ = 0;
    std::map<std::uint64_t, Bytes> early_;
    std::size_t early_bytes_ = 0;
    bool owes_ = false;
};

}  // namespace lockstep::net::detail
