#pragma once

#include <optional>

#include "track_cursor.hpp"

namespace lockstep::detail {

/// Reads a kind of chunk that stores one value for each tick, each as its difference from the one before.
class DeltaCursor {
public:
    DeltaCursor(const Replay& replay, ChunkType type) : replay_(replay), type_(type), next_(replay, type) {}

    /// The whole value of `tick`, until the next call; null if there is none. Rising order is the fast one.
    const Bytes* at(Tick tick);

    /// Returns `decode(*at(tick))`, or nothing. An `Error` from it counts as damage.
    template <class Decode>
    auto read(Tick tick, Decode decode) -> std::optional<decltype(decode(Bytes()))> {
        const Bytes* whole = at(tick);
        if (whole == nullptr) return std::nullopt;
        try {
            return decode(*whole);
        } catch (const Error& error) {
            replay_.file()->fail(offset_, error.what());
        }
    }

private:
    Replay replay_;
    ChunkType type_;
    TrackCursor next_;
    /// Of the chunk before `next_`.
    std::optional<Tick> tick_;
    std::uint64_t offset_ = 0;
    Bytes whole_;
};

}  // namespace lockstep::detail
