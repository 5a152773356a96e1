#pragma once

#include <filesystem>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep::bench {

struct BotMatch {
    Setup setup;
    std::uint32_t hours = 1;
    /// 0 stores none.
    std::uint32_t keyframe_seconds = 0;
    std::uint64_t bot_seed = 0;
    /// In place of `hours`, unless it is 0.
    Tick ticks = 0;
};

inline Replay record_bots(const std::filesystem::path& path, const Game& game, const BotMatch& match) {
    const ReplayHeader header = make_header(game.info, match.setup);
    const auto simulation = game.start(header.setup);
    Bots bots(match.bot_seed, header.setup.players, header.controls);
    Recorder recorder(path, header, *simulation,
                      {.keyframe_interval_ticks = match.keyframe_seconds * header.tick_rate});
    while (recorder.tick() < (match.ticks != 0 ? match.ticks : match.hours * 3600 * header.tick_rate))
        recorder.step(*simulation, bots.next(*simulation));
    recorder.close();
    return Replay(path);
}

}  // namespace lockstep::bench
