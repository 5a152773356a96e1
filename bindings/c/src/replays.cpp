#include <optional>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/verify.hpp>

#include "game.hpp"

namespace lockstep::c {
namespace {

class RecorderObject final : public Object {
public:
    static constexpr const char* kind = "recorder";

    RecorderObject(const GameObject& game, const char* path, const Setup& setup,
                   const lockstep_record_options& options)
        : simulation_(game.callbacks.follow(setup)),
          input_(setup.players, game.callbacks.game().info.controls) {
        busy = game.busy;
        const GameInfo& info = game.callbacks.game().info;
        const Abilities can = simulation_->abilities();
        if ((options.states || options.keyframe_ticks != 0) && !can.fields)
            throw Error("`states` and `keyframe_ticks` need a game with a walk or save states");
        if (options.scenes && !can.scene) throw Error("the game has no scene to store");
        ReplayHeader header = make_header(info, setup);
        header.player_names = texts_of(options.player_names);
        header.hash_interval = std::max(options.hash_ticks, 1U);
        recorder_.emplace(
            recording_path(path), std::move(header), *simulation_,
            RecorderOptions{options.keyframe_ticks != 0 ? options.keyframe_ticks : game.keyframe_ticks,
                            options.states, options.scenes, info.looks});
    }

    void add_input(const lockstep_input& given) {
        if (stepping_) throw Error("the last input has had no lockstep_record_step");
        const std::size_t controls = input_.control_count();
        for (std::uint32_t player = 0; player < input_.players(); ++player) {
            input_.set_present(player, (given.absent >> player & 1) == 0);
            if (controls != 0)
                std::copy_n(required(given.values, "the input's `values`") + player * controls, controls,
                            input_.values(player).begin());
        }
        input_.clear_commands();
        for (std::uint32_t i = 0; i < given.command_count; ++i) {
            const lockstep_command& command = required(given.commands, "the input's `commands`")[i];
            if (command.player >= input_.players())
                throw Error("a command is from player " + std::to_string(command.player) +
                            ", who is not in the match");
            input_.add_command(command.player, bytes_of(command.bytes, command.count));
        }
        // The game is about to step by itself, so it must have this match's state.
        simulation_->validate();
        open().add_input(input_);
        stepping_ = true;
    }

    void add_step() {
        if (!stepping_) throw Error("a step needs lockstep_record_input before it");
        Recorder& recorder = open();
        stepping_ = false;
        // Whatever fails from here on leaves the recording out of step with the game.
        failed_ = true;
        simulation_->step(input_);
        recorder.add_result(*simulation_);
        failed_ = false;
    }

    Recorder& open() {
        if (failed_ || recorder_->ended()) throw Error("this recording has failed, and can only be closed");
        return *recorder_;
    }

    /// After the game's own failure the file is still sound, and ends on the input that caused it.
    void close() override {
        if (recorder_->ended()) throw Error("the recording had failed, and is not finished");
        recorder_->close();
    }

private:
    std::unique_ptr<Simulation> simulation_;
    TickInput input_;
    std::optional<Recorder> recorder_;
    bool stepping_ = false;
    bool failed_ = false;
};

struct ReplayObject final : Object {
    static constexpr const char* kind = "replay";

    explicit ReplayObject(const char* path) : replay(path_of(path)) {
        const ReplayHeader& header = replay.header();
        for (const Control& control : header.controls)
            controls.push_back(
                {control.name.c_str(), control.min, control.max, control.kind == ControlKind::dial});
        controls.emplace_back();
        info = {header.game.c_str(), header.version.c_str(), setup.get(),        controls.data(),
                header.tick_rate,    replay.first_tick(),    replay.last_tick(), replay.complete()};
    }

    Replay replay;
    InputCursor inputs{replay};
    HashCursor hashes{replay};
    SetupView setup{replay.header().setup};
    InputView input;
    std::vector<lockstep_control> controls;
    lockstep_replay_info info{};
};

struct PlayerObject final : Object {
    static constexpr const char* kind = "player";

    PlayerObject(const GameObject& game, const Replay& replay) : player(replay, game.callbacks.game()) {
        busy = game.busy;
    }

    Player player;
    /// As of the last stored hash.
    bool matches = player.matches();
};

lockstep_status differs(const char* function, const std::string& how) {
    set_error(function, how.c_str());
    return LOCKSTEP_DIFFERS;
}

}  // namespace
}  // namespace lockstep::c

using namespace lockstep;
using namespace lockstep::c;

lockstep_recorder* lockstep_record(lockstep_game* game, const char* path, const lockstep_setup* setup,
                                   const lockstep_record_options* options) {
    return guarded(__func__, [&] {
        const Use<GameObject> used(game);
        return static_cast<lockstep_recorder*>(add_handle(std::make_shared<RecorderObject>(
            *used, path, used->setup_from(setup), read_struct(options, "lockstep_record_options"))));
    });
}

lockstep_status lockstep_record_input(lockstep_recorder* recorder, const lockstep_input* input) {
    return guarded(__func__, [&] {
        Use<RecorderObject>(recorder)->add_input(read_struct(required(input, "input"), "lockstep_input"));
    });
}

lockstep_status lockstep_record_step(lockstep_recorder* recorder) {
    return guarded(__func__, [&] { Use<RecorderObject>(recorder)->add_step(); });
}

lockstep_status lockstep_record_marker(lockstep_recorder* recorder, const char* name, const char* text) {
    return guarded(
        __func__, [&] { Use<RecorderObject>(recorder)->open().mark(required(name, "name"), text_of(text)); });
}

lockstep_replay* lockstep_open(const char* path) {
    return guarded(__func__, [&] {
        return static_cast<lockstep_replay*>(add_handle(std::make_shared<ReplayObject>(path)));
    });
}

const lockstep_replay_info* lockstep_info(lockstep_replay* replay) {
    return guarded(__func__, [&] { return &object_of<ReplayObject>(replay)->info; });
}

const lockstep_input* lockstep_read_input(lockstep_replay* replay, uint32_t tick) {
    return guarded(__func__, [&] {
        const Use<ReplayObject> used(replay);
        return used->input.show(used->inputs.at(tick), tick, false);
    });
}

lockstep_status lockstep_read_hash(lockstep_replay* replay, uint32_t tick, uint64_t* hash) {
    return guarded(__func__, [&] {
        const std::optional<Hash> stored = Use<ReplayObject>(replay)->hashes.at(tick);
        if (!stored) throw Error("the replay stores no hash for tick " + std::to_string(tick));
        *required(hash, "hash") = *stored;
    });
}

lockstep_status lockstep_verify(lockstep_game* game, lockstep_replay* replay, uint32_t* tick) {
    const char* const function = __func__;
    return guarded(function, [&] {
        const Replay file = object_of<ReplayObject>(replay)->replay;
        const Verification result = verify(file, Use<GameObject>(game)->callbacks.game());
        if (result.ok()) return LOCKSTEP_OK;
        const auto found = [&](Tick at, const std::string& how) {
            if (tick != nullptr) *tick = at;
            return differs(function, how);
        };
        if (const auto& first = result.first_difference) {
            const std::string at = "tick " + std::to_string(first->tick);
            return found(first->tick, first->obstacle.empty()
                                          ? "the first difference is at " + at
                                          : at + " cannot be compared: " + first->obstacle);
        }
        if (result.failure) return found(result.failure->tick, result.failure->message);
        if (result.changed_tick_rate)
            return found(file.first_tick(), "the game has another tick rate than the replay");
        throw Error("the replay has no ticks, so nothing was checked");
    });
}

lockstep_player* lockstep_play(lockstep_game* game, lockstep_replay* replay) {
    return guarded(__func__, [&] {
        return static_cast<lockstep_player*>(add_handle(
            std::make_shared<PlayerObject>(*Use<GameObject>(game), object_of<ReplayObject>(replay)->replay)));
    });
}

lockstep_status lockstep_seek(lockstep_player* player, uint32_t tick) {
    const char* const function = __func__;
    return guarded(function, [&] {
        const Use<PlayerObject> used(player);
        Player& it = used->player;
        if (tick == it.tick() + 1 && tick <= it.replay().input_end()) {
            if (const bool matched = it.step(); it.recorded_hash()) used->matches = matched;
        } else if (tick != it.tick()) {
            // A tick past the end is for the player to refuse.
            used->matches =
                it.seek(tick > it.replay().input_end() ? tick : it.replay().last_hashed_tick(tick));
            it.run_to(tick);
        }
        it.simulation().validate();
        return used->matches ? LOCKSTEP_OK
                             : differs(function, "by tick " + std::to_string(tick) +
                                                     " this is not the match that was recorded");
    });
}
