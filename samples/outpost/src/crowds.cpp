#include <algorithm>

#include <outpost/combat.hpp>
#include <outpost/players.hpp>
#include <outpost/scenery.hpp>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/cadence.hpp>
#include <lockstep/sim/world/states.hpp>
#include <lockstep/sim/world/visuals.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

/// For each this many metres from the nearest player, a wanderer waits one tick more between updates.
constexpr Fixed metres_per_period = 15;
constexpr std::uint32_t longest_period = 5;

Vec2 random_spot(EntityRandom& random, Vec2 centre, Fixed radius) {
    const Angle angle = random.angle();
    return centre + direction(angle) * (sqrt(random.fraction()) * radius);
}

void gather_crowds(World& world) {
    const auto crowds = specs<Crowd>(world);
    world.each<const Crowd, const Origin, const Pose>(
        [&](Entity id, const Crowd&, Origin origin, const Pose& pose) {
            const Crowd::Spec& crowd = crowds[origin];
            const auto& looks = specs<Wanderer>(world)[Origin{crowd.resource.resource}].looks;
            const std::span<const Name> named(looks.data(),
                                              std::find(looks.begin(), looks.end(), Name()) - looks.begin());
            EntityRandom random = world.random("crowd", id);
            for (std::uint32_t i = 0; i < crowd.count; ++i) {
                const Vec2 spot = random_spot(random, pose.position.xy(), crowd.radius);
                const Entity member =
                    spawn(world, crowd.resource.resource, Pose{with_z(spot, 0)}, Wanderer{spot, spot});
                if (!named.empty()) world.add(member, Visual{random.pick(named)});
            }
        });
}

void pace_by_distance(World& world) {
    std::array<Vec3, max_players> players;
    std::size_t count = 0;
    world.each<const Avatar, const Pose>([&](const Avatar&, const Pose& pose) {
        if (count < players.size()) players[count++] = pose.position;
    });
    advance_cadences(world, [&](Entity, const Pose& pose) {
        Fixed nearest = metres_per_period * (longest_period - 1);
        for (const Vec3& player : std::span(players).first(count))
            nearest = std::min(nearest, distance(player, pose.position));
        return 1 + static_cast<std::uint32_t>(floor_to_int(nearest / metres_per_period));
    });
}

/// Having no collider, a wanderer keeps out of walls by never setting out across one.
void head_for(const World& world, Wanderer& wanderer, Vec2 from, Vec2 goal) {
    const Ray way{.from = from, .to = goal, .height = 0.1_fx, .mask = layer::opaque};
    if (world.service<Physics>().is_clear(way)) wanderer.goal = goal;
}

void wander(World& world) {
    pace_by_distance(world);
    const auto wanderers = specs<Wanderer>(world);
    world.each<Wanderer, const Origin, const Cadence, States, Pose>([&](Entity id, Wanderer& wanderer,
                                                                        Origin origin, const Cadence& cadence,
                                                                        States& states, Pose& pose) {
        if (cadence.ticks() == 0) return;
        const Wanderer::Spec& habits = wanderers[origin];
        const Vec2 here = pose.position.xy();
        if (here == wanderer.goal) {
            states.set("fleeing", false);
            EntityRandom random = world.random("crowd", id);
            if (random.below(30) < cadence.ticks())
                head_for(world, wanderer, here, random_spot(random, wanderer.home, habits.roam));
            return;
        }
        const Fixed speed = states.has("fleeing") ? habits.flee_speed : habits.speed;
        pose.position +=
            with_z(clamp_length(wanderer.goal - here, speed * cadence.ticks() / default_tick_rate), 0);
        pose.rotation = Quat::from_heading(heading(wanderer.goal - here));
    });
}

void flee(World& world, Entity id, Wanderer& wanderer, const Scare& scare) {
    const Pose* pose = world.get<Pose>(id);
    auto* states = world.get<States>(id);
    if (pose == nullptr || states == nullptr) return;
    const Vec2 here = pose->position.xy();
    head_for(world, wanderer, here, here + with_length(here - scare.from, spec<Wanderer>(world, id).roam));
    states->set("fleeing");
}

}  // namespace

void add_crowds(Rules& rules) {
    add_with_spec<Crowd>(rules, "Crowd");
    add_with_spec<Wanderer>(rules, "Wanderer");
    rules.bounds("Crowd.radius", 0, 1000);
    rules.bounds("Wanderer.speed", 0, 100);
    rules.bounds("Wanderer.flee_speed", 0, 100);
    rules.bounds("Wanderer.roam", 0, 1000);
    rules.event<Scare>("Scare");
    rules.stream("crowd");
    rules.name("fleeing");
    rules.start(gather_crowds);
    rules.system("crowd", wander);
    rules.on<Scare, Wanderer>(flee);
}

}  // namespace outpost
