#pragma once

#include <string>

#include <gmock/gmock.h>
#include <outpost/combat.hpp>
#include <outpost/game.hpp>
#include <outpost/players.hpp>
#include <outpost/scenery.hpp>

#include <lockstep/sim/world/controller.hpp>
#include <lockstep/sim/world/outcome.hpp>
#include <lockstep/sim/world/states.hpp>

namespace outpost {

/// A match that tests play through the pad of player 0.
class Match {
public:
    explicit Match(const lockstep::Setup& setup)
        : simulation_(game().start(setup)), input(setup.players, controls_of<Pad>()) {}

    /// A level of Outpost's resources, with the player at the origin. `level` is the body of its table.
    /// The resource `dummy` is a red soldier who stands still and has no weapon.
    static Match on(const std::string& level, std::map<std::string, std::string> overrides = {}) {
        ContentFiles files = content();
        files["test.toml"] =
            "[resource.dummy]\nbase = 'guard'\nController.driver = 'none'\nWeapon = false\n[level.test]\n"
            "spawn_points = [{ name = 'player', at = [0, 0] }, { name = 'red', at = [500, 0] }]\n" +
            level;
        return Match({.level = "test", .content = std::move(files), .overrides = std::move(overrides)});
    }

    World& world() const { return dynamic_cast<World&>(*simulation_); }

    void hold(Pad pad, Tick ticks) {
        input.set(0, pad);
        for (; ticks != 0; --ticks) {
            simulation_->step(input);
            input.clear_commands();
        }
    }
    void wait(Tick ticks) { hold({}, ticks); }
    void press_use() {
        hold({.use = true}, 1);
        wait(1);
    }

    const Slot& slot() const { return world().global<Players>().slots.at(0); }
    Entity player() const { return slot().soldier; }
    Entity named(Name tag) const { return find_tagged(world(), tag); }
    Vec2 position(Entity id) const { return element<Pose>(id).position.xy(); }

    template <class T>
    const T& element(Entity id) const {
        const T* found = world().get<T>(id);
        if (found == nullptr)
            throw Error("the entity is gone, or lacks " + std::string(detail::type_name<T>()));
        return *found;
    }

    Scene scene() const {
        Scene scene;
        simulation_->scene(scene);
        return scene;
    }

private:
    std::unique_ptr<Simulation> simulation_;

public:
    TickInput input;
};

}  // namespace outpost
