#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/regression/update.hpp>
#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/replay/states.hpp>

#include "io/output_path.hpp"
#include "regression/adapted_game.hpp"

namespace lockstep {
namespace {

ReplayHeader present_header(const ReplayHeader& old, const GameInfo& game, const UpdateOptions& options) {
    ReplayHeader header =
        make_header(game, detail::present_setup(old.setup, options.content, options.overrides));
    if (header.commands.empty()) header.commands = old.commands;
    header.player_names = old.player_names;
    header.from_snapshot = old.from_snapshot;
    header.hash_interval = old.hash_interval;
    return header;
}

void record_present_play(const Replay& replay, const Game& present, const std::filesystem::path& path,
                         const UpdateOptions& options) {
    Player player(replay, detail::adapted_game(replay, present, options.content, options.overrides));
    const Simulation& simulation = player.simulation();
    const bool fields = simulation.abilities().fields;
    const bool scenes = replay.has_scenes() && simulation.abilities().scene;
    Recorder recorder(path, present_header(replay.header(), present.info, options), simulation,
                      {.states = replay.has_states(), .scenes = scenes, .looks = stored_looks(replay)});
    const detail::ControlMap map(replay.header().controls, present.info.controls);
    const std::vector<Marker> markers = replay.markers();
    auto marker = markers.begin();
    InputCursor inputs(replay, present.info);
    Scene scene;
    const Tick end = replay.input_end();
    for (Tick tick = replay.first_tick();; ++tick) {
        if (fields && std::ranges::binary_search(replay.keyframe_ticks(), tick))
            recorder.add_keyframe(simulation.snapshot());
        if (fields && replay.has_states()) recorder.add_state(simulation.snapshot());
        if (scenes) {
            simulation.scene(scene);
            recorder.add_scene(scene);
        }
        for (; marker != markers.end() && marker->tick <= tick; ++marker)
            recorder.mark(marker->name, marker->text);
        if (options.progress) options.progress(tick - replay.first_tick(), end - replay.first_tick());
        if (tick == end) break;
        recorder.add_input(map(inputs.at(tick)));
        player.step();
        recorder.add_hash(simulation.hash());
    }
    recorder.close();
}

/// For a replay and its new recording, whose inputs and markers are the same.
bool same_but_for_build(const Replay& old, const Replay& fresh) {
    ReplayHeader header = old.header();
    header.version = fresh.header().version;
    header.build = fresh.header().build;
    header.revisions = fresh.header().revisions;
    if (header != fresh.header() || !old.complete() || old.last_tick() != fresh.last_tick()) return false;
    if (old.has_scenes() != fresh.has_scenes()) return false;
    std::pair hashes{HashCursor(old), HashCursor(fresh)};
    std::pair states{StateCursor(old), StateCursor(fresh)};
    std::pair scenes{SceneCursor(old), SceneCursor(fresh)};
    for (Tick tick = old.first_tick(); tick <= old.last_tick(); ++tick) {
        if (hashes.first.at(tick) != hashes.second.at(tick)) return false;
        if (states.first.at(tick) != states.second.at(tick)) return false;
        if (old.has_scenes() && scenes.first.at(tick) != scenes.second.at(tick)) return false;
    }
    return true;
}

/// A replay that has no field lists for its commands cannot be migrated. If it now plays differently, a
/// command that does not decode is most likely one that the game has changed.
void refuse_unread_commands(const Replay& old, const Replay& fresh) {
    const CommandTypes& types = fresh.header().commands;
    if (!old.header().commands.empty() || types.empty() ||
        old.hash(old.last_tick()) == fresh.hash(old.last_tick()))
        return;
    InputCursor inputs(old);
    for (Tick tick = old.first_tick(); tick < old.input_end(); ++tick) {
        const TickInput& input = inputs.at(tick);
        for (std::uint32_t i = 0; i < input.command_count(); ++i) {
            const auto [player, bytes] = input.command(i);
            if (detail::decode_command(bytes, types)) continue;
            throw Error(
                {platform::path_text(old.path())},
                fmt::format(
                    "on tick {} player {} gives {}, which is none of the game's commands, and the replay "
                    "has no field lists to migrate it by; record it again",
                    tick, player, detail::command_text(bytes, {})));
        }
    }
}

}  // namespace

detail::InputSource present_inputs(const Replay& replay, const GameInfo& game) {
    detail::check_playable(replay, detail::adapted_game(replay, {game}, {}).info);
    return [inputs = detail::replay_inputs(replay, game),
            map = detail::ControlMap(replay.header().controls, game.controls),
            mapped = TickInput()](Tick tick, const Simulation& simulation) mutable -> const TickInput& {
        return mapped = map(inputs(tick, simulation));
    };
}

void rerecord(const Replay& replay, const Game& present, const std::filesystem::path& out,
              const UpdateOptions& options) {
    detail::write_whole(
        out, [&](const std::filesystem::path& path) { record_present_play(replay, present, path, options); });
}

bool update_replay(const Replay& replay, const Game& present, const UpdateOptions& options) {
    const std::string refusal = "cannot update " + platform::path_text(replay.path());
    if (replay.damaged())
        throw NotedError(Error(ErrorCode::damaged, refusal + ": it is damaged"), {NoteKind::salvageable});
    const std::optional<std::filesystem::path> target = detail::regular_output(replay.path());
    if (!target) throw Error(refusal + ": it is not a regular file");
    AtomicFile file(*target);
    const std::filesystem::path draft = file.draft();
    record_present_play(replay, present, draft, options);
    if (same_but_for_build(replay, Replay(draft))) return false;
    refuse_unread_commands(replay, Replay(draft));
    file.commit();
    return true;
}

}  // namespace lockstep
