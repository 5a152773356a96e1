#include <fmt/format.h>

#include <lockstep/replay/fuzz/playthrough.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/remote.hpp>

#include "game_call.hpp"
#include "io/output_path.hpp"
#include "keyframe.hpp"
#include "playable.hpp"

namespace lockstep {
namespace {

/// Nothing if the game fails, as against the recorder.
std::optional<Hash> hash_after(Simulation& simulation, const TickInput& input) {
    try {
        detail::call_game(simulation, [&] { simulation.step(input); });
        return simulation.hash();
    } catch (const Error&) {
        return std::nullopt;
    }
}

void record_until_failure(const Playthrough& play, const Game& game, const std::filesystem::path& path) {
    ReplayHeader header = make_header(game.info, play.setup);
    header.from_snapshot = play.snapshot.has_value();
    std::unique_ptr<Simulation> simulation;
    try {
        simulation = play.start(game);
    } catch (const ChildFailure&) {
        // There is no state to hash, and the setup alone shows the fault.
        header.from_snapshot = false;
        return Recorder(path, header, Hash{0}).close();
    }
    Recorder recorder(path, header, *simulation);
    for (const TickInput& input : play.inputs) {
        const std::optional<Hash> hash = hash_after(*simulation, recorder.add_input(input));
        if (!hash) break;
        recorder.add_hash(*hash);
    }
    recorder.close();
}

}  // namespace

std::unique_ptr<Simulation> Playthrough::start(const Game& game) const {
    return snapshot ? detail::load_keyframe(game, setup, *snapshot, snapshot_hash) : game.start(setup);
}

Playthrough read_playthrough(const Replay& replay, const GameInfo& game) {
    const ReplayHeader& header = replay.header();
    const std::uint32_t steps = replay.ticks() + replay.pending_inputs();
    detail::check_playable(replay, game);
    if (steps > limits::playthrough_ticks)
        detail::refuse_to_play(replay,
                               fmt::format("it has over {} ticks; trim it first", limits::playthrough_ticks));
    Playthrough play{.setup = header.setup};
    if (header.from_snapshot) {
        play.snapshot = replay.keyframe(header.first_tick);
        play.snapshot_hash = replay.hash(header.first_tick).value_or(0);
    }
    InputCursor cursor(replay);
    play.inputs.reserve(steps);
    for (std::uint32_t step = 0; step < steps; ++step)
        play.inputs.push_back(cursor.at(header.first_tick + step));
    return play;
}

void record_playthrough(const Playthrough& play, const Game& game, const std::filesystem::path& path) {
    detail::write_whole(path,
                        [&](const std::filesystem::path& draft) { record_until_failure(play, game, draft); });
}

}  // namespace lockstep
