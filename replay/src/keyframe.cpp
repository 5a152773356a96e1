#include "keyframe.hpp"

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/recording_check.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {

std::unique_ptr<Simulation> load_keyframe(const Game& game, const Setup& setup, const Snapshot& keyframe,
                                          Hash recorded) {
    std::unique_ptr<Simulation> simulation = game.start(setup);
    try {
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

std::unique_ptr<Simulation> first_state(const Replay& replay, const Game& game, const Setup& setup) {
    if (!replay.header().from_snapshot) return game.start(setup);
    const Tick first = replay.first_tick();
    return load_keyframe(game, setup, replay.keyframe(first), replay.hash(first).value_or(0));
}

}  // namespace lockstep::detail
