#pragma once

/// A small game, and ways to record it and to take its files apart.

#include <stdexcept>

#include <gmock/gmock.h>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "format/chunk_writer.hpp"
#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::test {

struct WalkPad {
    Axis<-100, 100> pace;
    bool jump = false;
    LOCKSTEP_FIELDS(pace, jump)
};

struct Walk {
    explicit Walk(const Setup& setup) : trail(setup.seed) {}

    void step(const TickInput& input) {
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            const auto pad = input.get<WalkPad>(player);
            trail = trail * 31 + static_cast<std::uint64_t>(pad.pace + 100) + (pad.jump ? 500 : 0);
        }
    }

    std::uint64_t trail;
    LOCKSTEP_FIELDS(trail)
};

template <class State = Walk>
Game walk_game() {
    return make_game<State, WalkPad>({.name = "walk", .version = "1.0"});
}

inline Setup walk_setup() { return {.seed = 7, .players = 2}; }
inline ReplayHeader walk_header() { return make_header(walk_game().info, walk_setup()); }

/// Varied input that depends only on the tick. The first player's pace is 100 only on tick 20.
inline TickInput walk_input(Tick tick) {
    TickInput input(2, controls_of<WalkPad>());
    input.set(0, WalkPad{tick == 20 ? 100 : static_cast<int>(hash_of(tick) % 199) - 100, tick % 7 == 0});
    input.set(1, WalkPad{static_cast<int>(tick / 5 % 50), false});
    return input;
}

struct WalkPlan {
    Tick ticks = 40;
    std::uint32_t keyframe_interval = 0;
    std::uint32_t hash_interval = 1;
    bool close = true;
};

/// Records a walk with a marker on tick 10, and returns the hash of every tick.
inline std::vector<Hash> record_walk(const std::filesystem::path& path, const WalkPlan& plan = {}) {
    const auto simulation = walk_game().start(walk_setup());
    ReplayHeader header = walk_header();
    header.hash_interval = plan.hash_interval;
    Recorder recorder(path, header, *simulation, {plan.keyframe_interval});
    std::vector<Hash> hashes{simulation->hash()};
    for (Tick tick = 0; tick < plan.ticks; ++tick) {
        if (tick == 10) recorder.mark("goal", "by the first player");
        hashes.push_back(recorder.step(*simulation, walk_input(tick)));
    }
    if (plan.close) recorder.close();
    return hashes;
}

inline std::string open_error(const std::filesystem::path& path, const OpenOptions& options = {}) {
    return error_of([&] { const Replay replay(path, options); });
}

inline ByteView bytes_of(const std::string& text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// The chunks of a sound file.
inline std::vector<detail::Chunk> chunks_of(const std::string& file) {
    std::vector<detail::Chunk> chunks;
    for (std::uint64_t at = detail::prologue_bytes; at < file.size(); at = chunks.back().end()) {
        chunks.push_back(detail::decode_chunk_header(bytes_of(file).subspan(at), at));
    }
    return chunks;
}

/// A chunk with right checksums. It claims to be compressed if `raw_bytes` is given.
inline std::string forge_chunk(std::string_view type, std::uint32_t flags, Tick tick,
                               const std::string& stored, std::uint32_t raw_bytes = 0) {
    const auto size = static_cast<std::uint32_t>(stored.size());
    const auto header = detail::encode_chunk_header(
        {detail::chunk_type(type), flags | (raw_bytes != 0 ? detail::compressed_flag : 0), tick, size,
         raw_bytes != 0 ? raw_bytes : size, detail::chunk_checksum(bytes_of(stored))});
    return std::string(header.begin(), header.end()) + stored;
}

/// The names in a folder.
inline std::vector<std::string> files_in(const TempDir& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
#ifdef _WIN32
        // A file that was deleted while it is open is listed until it is closed.
        if (entry.path().extension().string().starts_with(".tmp-")) continue;
#endif
        names.push_back(entry.path().filename().string());
    }
    return names;
}

}  // namespace lockstep::test
