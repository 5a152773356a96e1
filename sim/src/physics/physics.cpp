#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "physics/query_index.hpp"
#include "physics/stepper.hpp"

namespace lockstep {

namespace {

std::uint32_t physics_rate(const Rules& rules, std::optional<std::uint32_t> asked) {
    const std::uint32_t rate = rules.tick_rate().value_or(asked.value_or(default_tick_rate));
    if (asked.value_or(rate) != rate) {
        throw Error("physics: tick_rate is " + std::to_string(*asked) + ", and the game's is " +
                    std::to_string(rate) + "; leave it out of PhysicsOptions");
    }
    return rate;
}

/// A step holds every value to a range. Content that lies outside one is a mistake, and is refused.
void bound_physics_content(Rules& rules, std::optional<std::uint32_t> tick_rate) {
    rules.bounds("Body.mass", Fixed::from_raw(1), 32767);
    rules.bounds("Body.restitution", 0, 1);
    for (const char* axis : {"Body.velocity.x", "Body.velocity.y"})
        rules.bounds(axis, -physics::saturated(physics::BodySet::highest_speed),
                     physics::saturated(physics::BodySet::highest_speed));
    rules.check_content<Body>([tick_rate](const Body& body, const Rules& all) {
        const physics::Raw most = physics::BodySet::speed_limit_at(physics_rate(all, tick_rate));
        if (length(body.velocity).raw() > most)
            throw Error("Body.velocity must be at most " + std::to_string(most / physics::metre) + " m/s");
    });
    rules.bounds("Collider.size.x", physics::saturated(physics::smallest_size),
                 physics::saturated(physics::largest_size));
    // A circle has no use for y.
    rules.bounds("Collider.size.y", 0, physics::saturated(physics::largest_size));
    rules.check_content<Collider>([](const Collider& collider, const Rules& /*all*/) {
        if (collider.shape == Shape::box && collider.size.y.raw() < physics::smallest_size)
            throw Error("Collider.size.y of a box must be at least 0.015625");
    });
    rules.bounds("Collider.height", 0, limits::coordinate);
    for (const char* axis : {"Pose.position.x", "Pose.position.y"})
        rules.bounds(axis, -limits::coordinate, limits::coordinate);
    for (const char* part : {"Pose.rotation.x", "Pose.rotation.y", "Pose.rotation.z", "Pose.rotation.w"})
        rules.bounds(part, -1, 1);
}

}  // namespace

struct detail::PhysicsParts {
    PhysicsParts(const World& owner, const PhysicsOptions& options)
        : world(owner),
          walls(options.walls ? options.walls(owner) : std::vector<Wall>{}),
          index(walls, options.cell_size),
          stepper(walls, physics_rate(owner.rules(), options.tick_rate), options.cell_size) {}

    static PhysicsParts& of(const World& world) { return *world.service<Physics>().parts_; }

    const physics::QueryIndex& current_index() {
        if (indexed_revision != world.revision()) {
            index.build(world, discs);
            indexed_revision = world.revision();
        }
        return index;
    }

    const World& world;
    physics::WallTree walls;
    physics::QueryIndex index;
    physics::Stepper stepper;
    std::optional<std::uint64_t> indexed_revision;
    std::vector<physics::Disc> discs;
    std::vector<Entity> found;
};

Physics::Physics(const World& world, const PhysicsOptions& options)
    : parts_(std::make_unique<detail::PhysicsParts>(world, options)) {}

Physics::~Physics() = default;

std::optional<RayHit> Physics::cast_ray(const Ray& ray) const {
    return parts_->current_index().cast_ray(ray);
}

bool Physics::is_clear(const Ray& ray) const { return parts_->current_index().is_clear(ray); }

void Physics::overlapping(Vec2 centre, Fixed radius, Layers mask, std::vector<Entity>& out) const {
    parts_->current_index().overlapping(centre, radius, mask, out);
}

Entity Physics::nearest(Vec2 centre, Fixed range, Layers mask, Entity ignore) const {
    const Vicinity vicinity{centre, range, mask, ignore};
    Neighbour found;
    nearest({&vicinity, 1}, {&found, 1});
    return found.entity;
}

void Physics::cast_rays(std::span<const Ray> rays, std::span<std::optional<RayHit>> out) const {
    LOCKSTEP_ASSERT(out.size() >= rays.size(), "there must be room for an answer to each ray");
    parts_->current_index().cast_rays(rays, out);
}

void Physics::nearest(std::span<const Vicinity> vicinities, std::span<Neighbour> out) const {
    LOCKSTEP_ASSERT(out.size() >= vicinities.size(), "there must be room for an answer to each vicinity");
    parts_->current_index().nearest(vicinities, out);
}

const std::vector<Wall>& Physics::walls() const { return parts_->walls.walls(); }

void Physics::prepare() const { parts_->current_index(); }

void detail::send_to_overlapping(World& world, Vec2 centre, Fixed radius, Layers mask, std::uint32_t type,
                                 const void* event) {
    PhysicsParts& parts = PhysicsParts::of(world);
    parts.current_index().overlapping(centre, radius, mask, parts.found);
    for (const Entity target : parts.found) world.send_after(0, target, type, event);
}

namespace {

void show_walls(const World& world, Scene& scene) {
    // Walls are no entities, so their ids lie beyond any that a world hands out.
    Entity id{limits::entities, 1};
    for (const Wall& wall : world.service<Physics>().walls()) {
        const Pose pose{with_z(lerp(wall.from, wall.to, 0.5_fx), 0),
                        Quat::from_heading(heading(wall.to - wall.from))};
        scene.add_entity(id, "wall", pose).size = {distance(wall.from, wall.to) + wall.thickness,
                                                   wall.thickness, wall.height};
        ++id.index;
    }
}

}  // namespace

void add_physics(Rules& rules, PhysicsOptions options) {
    if (const auto rate = options.tick_rate; rate && (*rate < 1 || *rate > limits::tick_rate))
        throw Error("physics: tick_rate is " + std::to_string(*rate) + "; give one from 1 to " +
                    std::to_string(limits::tick_rate));
    if (options.cell_size < 0.125_fx || options.cell_size > 1024)
        throw Error("physics: cell_size is out of range; give one from 0.125 to 1024");
    rules.element<Pose>("Pose");
    rules.element<States>(roles::states.element);
    rules.element<Collider>("Collider");
    rules.element<Body>("Body");
    rules.element<CollisionReport>("CollisionReport");
    rules.element<Avoidance>("Avoidance");
    bound_physics_content(rules, options.tick_rate);
    rules.revision(
        "physics",
        {3, "bodies slide past the joints of walls, trip thin triggers, and move at the game's tick rate"});
    rules.event<Collision>("Collision");
    rules.event<TriggerEntered>("TriggerEntered");
    rules.event<TriggerLeft>("TriggerLeft");
    rules.global<physics::TriggerVisits>("triggers");
    rules.service<Physics>(std::move(options));
    // Built before anything can move, the index is the same whether or not someone asked earlier.
    rules.think("physics_index",
                [](const World& world, Plan& /*plan*/) { world.service<Physics>().prepare(); });
    rules.before_parallel([](const World& world) { world.service<Physics>().prepare(); });
    rules.probe([](const World& world, Random& random) {
        const Vec2 from = direction(random.angle()) * 20;
        world.service<Physics>().cast_ray({.from = from, .to = -from});
        world.service<Physics>().nearest(from, 50);
    });
    rules.scene(show_walls);
    rules.system("physics", [](World& world) {
        detail::PhysicsParts& parts = detail::PhysicsParts::of(world);
        parts.stepper.step(world, parts.discs);
    });
}

}  // namespace lockstep
