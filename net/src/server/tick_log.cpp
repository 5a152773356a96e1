#include "server/tick_log.hpp"

#include "wire/messages.hpp"

namespace lockstep::net::detail {
namespace {

std::size_t logged_size(const Bytes& frame) { return frame.capacity() + sizeof(Bytes) + sizeof(Hash); }

}  // namespace

void TickLog::add_frame(Bytes frame) { bytes_ += logged_size(frames_.emplace_back(std::move(frame))); }

void TickLog::trim() {
    // Whatever the budget, a peer that is a little behind can still be served. Whole runs between key frames
    // go at once, so that the first frame left can be decoded.
    constexpr Tick recent = 8 * key_frame_ticks;
    while (bytes_ > budget_ && first_ + key_frame_ticks + recent < agreed()) {
        for (Tick i = 0; i < key_frame_ticks; ++i, ++first_) {
            bytes_ -= logged_size(frames_.front());
            frames_.pop_front();
            hashes_.pop_front();
        }
    }
}

}  // namespace lockstep::net::detail
