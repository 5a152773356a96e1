#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/outcome.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep {

void decide(World& world, std::string_view result) {
    auto& outcome = world.global<Outcome>();
    if (!outcome.result.empty()) return;
    outcome = {std::string(result), world.tick()};
    world.show("outcome", {}, {});
}

void add_outcome(Rules& rules) {
    if (!rules.first_use("outcome")) return;
    rules.global<Outcome>(roles::outcome);
    rules.cosmetic_event("outcome");
    rules.scene([](const World& world, Scene& scene) {
        const auto& outcome = world.global<Outcome>();
        if (!outcome.result.empty()) scene.add_hud(std::nullopt, "outcome", outcome.tick, outcome.result);
    });
}

}  // namespace lockstep
