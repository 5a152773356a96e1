#pragma once

#include <cstddef>
#include <deque>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::net::detail {

/// The match so far: each tick's encoded input, and the hashes that are agreed. It starts on a key frame.
class TickLog {
public:
    explicit TickLog(std::size_t budget) : budget_(budget) {}

    void add_frame(Bytes frame);
    void add_hash(Hash hash) { hashes_.push_back(hash); }
    /// Forgets the oldest ticks while it is past its budget, but none that is recent or not yet agreed.
    void trim();

    Tick first() const { return first_; }
    /// The first tick that has no input yet.
    Tick sealed() const { return first_ + static_cast<Tick>(frames_.size()); }
    /// The first tick that has no hash yet.
    Tick agreed() const { return first_ + static_cast<Tick>(hashes_.size()); }
    const Bytes& frame(Tick tick) const { return frames_.at(tick - first_); }
    Hash hash(Tick tick) const { return hashes_.at(tick - first_); }

private:
    std::size_t budget_;
    std::size_t bytes_ = 0;
    Tick first_ = 0;
    std::deque<Bytes> frames_;
    std::deque<Hash> hashes_;
};

}  // namespace lockstep::net::detail
