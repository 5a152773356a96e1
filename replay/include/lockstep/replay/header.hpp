#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/game.hpp>

namespace lockstep {

/// The newest version of the replay format that this library reads, and the one that it writes.
inline constexpr std::uint32_t replay_format_version = 1;

/// What a replay says of itself before its first tick.
struct ReplayHeader {
    std::string game;
    std::string version;
    std::string build = build_identity();
    std::uint32_t tick_rate = default_tick_rate;
    Setup setup;
    std::vector<Control> controls;
    /// By slot. There may be fewer names than players.
    std::vector<std::string> player_names;
    Tick first_tick = 0;
    /// Play starts from the keyframe of `first_tick`, and not from a new match.
    bool from_snapshot = false;
    /// Hashes are stored for the multiples of this, and for the first and the last tick.
    std::uint32_t hash_interval = 1;
    /// Of the first state, if the game lists its fields.
    std::optional<Schema> schema;
    /// As `GameInfo::revisions`. A file has them in a chunk of their own, so they are not on the field list.
    Revisions revisions;
    /// Its hashes may have taken each NaN by its bits, as in a file with floats and no `NANS` chunk.
    bool hashes_nan_bits = false;
    /// As `GameInfo::commands`, and in a chunk of their own too.
    CommandTypes commands;

    /// Names `recording` as the build that makes this replay.
    void set_build(const GameInfo& recording);

    /// Throws `Error` if a number or a control is out of bounds.
    void check() const;

    friend bool operator==(const ReplayHeader&, const ReplayHeader&) = default;
    LOCKSTEP_FIELDS(game, version, build, tick_rate, setup, controls, player_names, first_tick, from_snapshot,
                    hash_interval, schema)
};

/// The header of a new match of `game`, with the setup completed. Throws `Error` if the game cannot play it.
ReplayHeader make_header(const GameInfo& game, const Setup& setup);

/// A note on a replay's timeline.
struct Marker {
    Tick tick = 0;
    std::string name;
    std::string text;

    friend bool operator==(const Marker&, const Marker&) = default;
};

}  // namespace lockstep
