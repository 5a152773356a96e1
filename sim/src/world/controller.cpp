#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/controller.hpp>

namespace lockstep {

void Controller::validate(const Setup& setup) const {
    if (driver == Driver::player && player >= setup.players) {
        throw Error("player " + std::to_string(player) + " is not among the " +
                    std::to_string(setup.players) + " of this match");
    }
}

bool hand_over(World& world, Entity user, Entity body) {
    auto* from = world.get<Controller>(user);
    auto* to = world.get<Controller>(body);
    if (from == nullptr || to == nullptr || from->driver == Driver::none) return false;
    if (to->driver != Driver::none || to->used) return false;
    *to = {.driver = from->driver, .player = from->player, .user = user};
    from->driver = Driver::none;
    from->used = body;
    return true;
}

Entity hand_back(World& world, Entity body) {
    auto* from = world.get<Controller>(body);
    if (from == nullptr || !from->user) return {};
    const Controller held = std::exchange(*from, {});
    auto* to = world.get<Controller>(held.user);
    if (to == nullptr) return {};
    *to = {.driver = held.driver, .player = held.player, .user = to->user};
    return held.user;
}

}  // namespace lockstep
