#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/physics.hpp>

#include "physics/query_index.hpp"
#include "physics/stepper.hpp"

namespace lockstep {

struct detail::PhysicsParts {
    PhysicsParts(const World& owner, const PhysicsOptions& options)
        : world(owner),
          walls(options.walls ? options.walls(owner) : std::vector<Wall>{}),
          index(walls, options.cell_size),
          stepper(walls, options) {}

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
    return parts_->current_index().nearest(centre, range, mask, ignore);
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
    if (options.tick_rate < 1 || options.tick_rate > limits::tick_rate)
        throw Error("physics: tick_rate is " + std::to_string(options.tick_rate) + "; give one from 1 to " +
                    std::to_string(limits::tick_rate));
    if (options.cell_size < 0.125_fx || options.cell_size > 1024)
        throw Error("physics: cell_size is out of range; give one from 0.125 to 1024");
    rules.element<Pose>("Pose");
    rules.element<States>("States");
    rules.element<Collider>("Collider");
    rules.element<Body>("Body");
    rules.bounds("Body.mass", Fixed::from_raw(1), 32767);
    rules.bounds("Body.restitution", 0, 1);
    for (const char* length : {"Collider.size.x", "Collider.size.y", "Collider.height"})
        rules.bounds(length, 0, limits::coordinate);
    for (const char* axis : {"Pose.position.x", "Pose.position.y"})
        rules.bounds(axis, -limits::coordinate, limits::coordinate);
    rules.element<CollisionReport>("CollisionReport");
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
