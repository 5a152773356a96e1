#include "keyframe.hpp"

#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {

std::unique_ptr<Simulation> load_keyframe(const Game& game, const Setup& setup, const Snapshot& keyframe,
                                          Hash recorded) {
    std::unique_ptr<Simulation> simulation = game.start(setup);
    try {
        simulation->restore(keyframe.state);
        if (simulation->tick() == keyframe.tick && simulation->hash() == recorded) return simulation;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): loading by name works, or gives the reason
    }
    simulation = game.start(setup);
    simulation->load(keyframe);
    return simulation;
}

}  // namespace lockstep::detail
