#include <algorithm>

#include <fmt/format.h>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/hasher.hpp>

namespace lockstep::detail {

std::string controls_text(const std::vector<Control>& controls) {
    std::string text;
    for (const Control& control : controls) {
        text += fmt::format("{}{} {}..{}", text.empty() ? "" : ", ", control.name, control.min, control.max);
    }
    return text;
}

void refuse_to_play(const Replay& replay, std::string_view cause) {
    throw Error({platform::path_text(replay.path())}, fmt::format("cannot be played: {}", cause));
}

void check_playable(const Replay& replay, const GameInfo& game) {
    const ReplayHeader& header = replay.header();
    if (header.game != game.name) {
        refuse_to_play(replay, fmt::format("it is a replay of '{}', not of '{}'", header.game, game.name));
    }
    const auto takes_same_values = [](const Control& a, const Control& b) {
        return a.name == b.name && a.min == b.min && a.max == b.max;
    };
    if (!std::equal(header.controls.begin(), header.controls.end(), game.controls.begin(),
                    game.controls.end(), takes_same_values)) {
        refuse_to_play(
            replay, fmt::format("it has the controls ({}), and the game now has ({}); use the build that "
                                "recorded it ({})",
                                controls_text(header.controls), controls_text(game.controls), header.build));
    }
    if (!header.commands.empty() && !same_encoding(header.commands, game.commands)) {
        // So that a command which cannot be migrated is refused before any tick is played.
        InputCursor inputs(replay, game);
        for (Tick tick = replay.first_tick(); tick < replay.input_end(); ++tick) inputs.at(tick);
    }
    if (header.first_tick != 0 && !header.from_snapshot) {
        refuse_to_play(
            replay, fmt::format("it starts at tick {} and has no snapshot of that tick", header.first_tick));
    }
}

std::unique_ptr<Simulation> load_keyframe(const Game& game, const Setup& setup, const Snapshot& keyframe,
                                          Hash recorded) {
    std::unique_ptr<Simulation> simulation = game.start(setup);
    try {
        if (keyframe.schema.has_save_state() != simulation->abilities().save_state)
            throw Error("it is of another kind");
        simulation->restore(keyframe.state);
        simulation->validate();
        if (simulation->tick() == keyframe.tick && simulation->hash() == recorded) return simulation;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): loading by name works, or gives the reason
    }
    simulation = game.start(setup);
    try {
        simulation->load(with_present_names(keyframe, game.info.former_fields));
    } catch (const StepError&) {
        throw;
    } catch (const Error& error) {
        throw Error("the game refuses the stored state of tick " + std::to_string(keyframe.tick) + ": " +
                    error.what());
    }
    return simulation;
}

bool has_loaded_whole(const Simulation& loaded, const Snapshot& keyframe, Hash recorded) {
    // The second case is that of a replay which `hashes_nan_bits`.
    if (loaded.hash() != recorded)
        return hash_bytes(keyframe.field_bytes()) == recorded && loaded.hash() == keyframe.field_hash();
    return !loaded.abilities().checksum || same_fields(loaded.snapshot(), keyframe);
}

std::unique_ptr<Simulation> first_state(const Replay& replay, const Game& game, const Setup& setup) {
    if (!replay.header().from_snapshot) return game.start(setup);
    const Tick first = replay.first_tick();
    return load_keyframe(game, setup, replay.keyframe(first), replay.hash(first).value_or(0));
}

Run start_replay(const Replay& replay, const Game& game) {
    return {first_state(replay, game, replay.header().setup), replay.first_tick(),
            replay_inputs(replay, game.info)};
}

CheckedStart start_checked(const Replay& replay, const Game& game) {
    check_playable(replay, game.info);
    try {
        Run run = start_replay(replay, game);
        auto recording = std::make_unique<RecordingCheck>(replay, game.info, run.simulation());
        return {std::move(run), std::move(recording)};
    } catch (const ChildFailure&) {
        throw;
    } catch (const Error& error) {
        refuse_to_play(replay, error.what());
    }
}

}  // namespace lockstep::detail
