// A command may hold anything, so each is checked here, and one that is not allowed does nothing.

#include <cstring>

#include "frontier.hpp"

namespace frontier {
namespace {

class Obeyer {
public:
    explicit Obeyer(World& world) : world_(world) {}

    void obey(std::uint32_t player, const Order& order) {
        player_ = player;
        std::visit(*this, order);
    }

    void operator()(const Move& move) {
        const Fixed reach = world_.global<Sight>().reach - 1;
        const Vec2 goal{std::clamp(move.goal.x, -reach, reach), std::clamp(move.goal.y, -reach, reach)};
        for (const Entity id : move.units) {
            assign(id, move.fight ? Task::fight : Task::move, goal, {});
            if (auto* structure = own<Structure>(id)) {
                structure->rallies = true;
                structure->rally = goal;
            }
        }
    }

    void operator()(const Attack& attack) {
        const Owner* owner = world_.get<Owner>(attack.target);
        if (owner == nullptr || owner->player == player_ || !knows_of(world_, player_, attack.target)) return;
        for (const Entity id : attack.units) {
            if (world_.has<Gun>(id)) assign(id, Task::attack, place_of(world_, attack.target), attack.target);
        }
    }

    void operator()(const Work& work) {
        const Structure* site = own<Structure>(work.target);
        const Vec2 place = place_of(world_, work.target);
        const bool ore = world_.has<Ore>(work.target) && world_.global<Sight>().has_explored(player_, place);
        if (ore || (site != nullptr && site->unbuilt > 0)) put_to_work(work.units, work.target, place);
    }

    void operator()(const Build& build) {
        const auto can_build = [&](Entity id) {
            return own<Unit>(id) != nullptr && spec_of<Kind>(world_, id).can_make(build.kind);
        };
        if (std::ranges::none_of(build.units, can_build) || !has_room(world_, player_, build.kind, build.at))
            return;
        // The sites of this tick are not in the world yet.
        const Fixed radius = radius_of_kind(world_, build.kind);
        for (const auto& [place, other] : sites_) {
            if (distance(place, build.at) < radius + other + building_margin) return;
        }
        if (!pay(build.kind)) return;
        sites_.emplace_back(build.at, radius);
        const Entity site = spawn(world_, build.kind, Pose{with_z(build.at, 0)}, Owner{player_},
                                  Structure{.unbuilt = kind_called(world_, build.kind).ticks});
        put_to_work(build.units, site, build.at);
    }

    void operator()(const Train& train) {
        auto* structure = own<Structure>(train.at);
        if (structure == nullptr || structure->unbuilt > 0 ||
            structure->queued() == structure->queue.size() ||
            !spec_of<Kind>(world_, train.at).can_make(train.kind) ||
            units_of(world_, player_) >= world_.service<Content>().settings<Settings>().most_units)
            return;
        if (pay(train.kind)) structure->queue[structure->queued()] = train.kind;
    }

    void operator()(const Cancel& cancel) {
        auto* structure = own<Structure>(cancel.at);
        if (structure == nullptr || structure->queued() == 0) return;
        const Name kind = std::exchange(structure->queue[structure->queued() - 1], {});
        world_.global<Treasury>().ore[player_] += kind_called(world_, kind).cost;
        if (structure->queued() == 0) structure->progress = 0;
    }

private:
    /// Null unless the entity is this player's.
    template <class Element>
    Element* own(Entity id) {
        const Owner* owner = world_.get<Owner>(id);
        return owner != nullptr && owner->player == player_ ? world_.get<Element>(id) : nullptr;
    }

    void assign(Entity id, Task task, Vec2 goal, Entity target) {
        if (auto* unit = own<Unit>(id)) *unit = {task, goal, target, unit->cargo};
    }

    void put_to_work(const std::vector<Entity>& units, Entity target, Vec2 place) {
        for (const Entity id : units) {
            if (spec_of<Kind>(world_, id).load > 0) assign(id, Task::work, place, target);
        }
    }

    bool pay(Name kind) {
        std::int32_t& ore = world_.global<Treasury>().ore[player_];
        const std::int32_t cost = kind_called(world_, kind).cost;
        if (ore < cost) return false;
        ore -= cost;
        return true;
    }

    World& world_;
    std::uint32_t player_ = 0;
    std::vector<std::pair<Vec2, Fixed>> sites_;
};

}  // namespace

Fixed radius_of_kind(const World& world, Name kind) {
    const Resource* resource = world.service<Content>().find(kind);
    if (resource == nullptr) return {};
    Collider collider{.size = {}};
    for (const Blueprint::Part& part : resource->blueprint.parts()) {
        if (part.element == world.rules().elements().index_of<Collider>())
            std::memcpy(&collider, resource->blueprint.value(part), sizeof collider);
    }
    return collider.size.x;
}

bool has_room(const World& world, std::uint32_t player, Name kind, Vec2 at) {
    const auto& sight = world.global<Sight>();
    const Fixed room = radius_of_kind(world, kind) + building_margin;
    if (!sight.has_explored(player, at) || std::max(abs(at.x), abs(at.y)) > sight.reach - room) return false;
    bool free = true;
    world.each<Pose, Collider, Body*>([&](const Pose& pose, const Collider& collider, const Body* body) {
        free = free && (body != nullptr || distance(pose.position.xy(), at) >= room + collider.size.x);
    });
    return free;
}

void add_orders(Rules& rules) {
    rules.system("orders", [](World& world) {
        const TickInput& input = world.input();
        Obeyer obeyer(world);
        for (std::uint32_t i = 0; i < input.command_count(); ++i) {
            const auto [player, bytes] = input.command(i);
            if (const std::optional<Order> order = try_from_bytes<Order>(bytes)) obeyer.obey(player, *order);
        }
    });
}

}  // namespace frontier
