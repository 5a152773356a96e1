#include <string>

#include <outpost/combat.hpp>
#include <outpost/players.hpp>

#include <lockstep/sim/world/controller.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

void check_damage(const World& world, const Rules::Complain& complain) {
    world.each<Health>([&](Entity id, const Health& health) {
        const std::uint16_t points = spec<Health>(world, id).points;
        if (health.damage > points) {
            complain(id,
                     std::to_string(health.damage) + " of " + std::to_string(points) + " points are gone");
        }
    });
}

void check_avatars(const World& world, const Rules::Complain& complain) {
    const std::vector<Slot>& slots = world.global<Players>().slots;
    world.each<Avatar>([&](Entity id, const Avatar& avatar) {
        if (avatar.player >= slots.size() || slots[avatar.player].soldier != id) {
            complain(id, "it is not the soldier of player " + std::to_string(avatar.player));
        }
    });
}

void check_seats(const World& world, const Rules::Complain& complain) {
    world.each<Controller>([&](Entity id, const Controller& controller) {
        const auto* body = world.get<Controller>(controller.used);
        if (body != nullptr && body->user != id) complain(id, "someone else drives what it sits in");
    });
}

}  // namespace

void add_invariants(Rules& rules) {
    rules.invariant("no more damage than health", check_damage);
    rules.invariant("one soldier for each player", check_avatars);
    rules.invariant("one driver in each seat", check_seats);
}

}  // namespace outpost
