#pragma once

/// The state of a match, the commands that change it, and the modules of its rules.

#include <algorithm>
#include <array>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/physics.hpp>

namespace frontier {

using namespace lockstep;

inline constexpr std::uint32_t max_players = 4;
inline constexpr std::array<std::string_view, max_players> teams{"blue", "red", "gold", "violet"};
inline constexpr std::array<std::string_view, 6> kinds{"worker", "soldier",  "walker",
                                                       "base",   "barracks", "tower"};

// Commands.

/// For a building, it sets where new units gather.
struct Move {
    std::vector<Entity> units;
    Vec2 goal;
    /// They fight whatever they meet on the way.
    bool fight = false;
    LOCKSTEP_FIELDS(units, goal, fight)
};

struct Attack {
    std::vector<Entity> units;
    Entity target;
    LOCKSTEP_FIELDS(units, target)
};

/// Harvests ore, or goes on with a building.
struct Work {
    std::vector<Entity> units;
    Entity target;
    LOCKSTEP_FIELDS(units, target)
};

struct Build {
    std::vector<Entity> units;
    Name kind;
    Vec2 at;
    LOCKSTEP_FIELDS(units, kind, at)
};

struct Train {
    Entity at;
    Name kind;
    LOCKSTEP_FIELDS(at, kind)
};

/// Takes the last unit off a queue, and pays it back.
struct Cancel {
    Entity at;
    LOCKSTEP_FIELDS(at)
};

using Order = std::variant<Move, Attack, Work, Build, Train, Cancel>;

// Constants, from content.

struct Settings {
    /// The ground reaches this far from the middle, in metres.
    std::int32_t reach = 48;
    std::int32_t ore = 150;
    std::int32_t most_units = 50;
    LOCKSTEP_FIELDS(reach, ore, most_units)
};

struct Kind {
    std::int32_t cost = 0;
    /// To train or build it.
    std::int32_t ticks = 1;
    std::int32_t health = 1;
    Fixed sight = 10;
    Fixed speed;
    /// The ore that it carries at once. One that carries any can build too.
    std::int32_t load = 0;
    bool takes_ore = false;
    std::array<ResourceRef, 3> makes{};

    bool can_make(Name kind) const {
        return kind && std::ranges::any_of(makes, [&](ResourceRef one) { return one.resource == kind; });
    }

    LOCKSTEP_FIELDS(cost, ticks, health, sight, speed, load, takes_ore, makes)
};

struct GunSpec {
    std::int32_t damage = 1;
    std::int32_t reload_ticks = 15;
    /// From rim to rim.
    Fixed range = 5;
    /// Enemies this near to the target are hit too.
    Fixed splash;
    LOCKSTEP_FIELDS(damage, reload_ticks, range, splash)
};

// Elements.

struct Owner {
    std::uint32_t player = 0;
    std::int32_t damage = 0;
    /// Whether it has its player's layer, team and tag yet.
    bool enlisted = false;

    void validate(const Setup& /*setup*/) const {
        if (player >= max_players) throw Error("Frontier has only four players");
    }

    LOCKSTEP_FIELDS(player, damage, enlisted)
};

enum class Task : std::uint8_t { idle, move, fight, attack, work };
LOCKSTEP_ENUM(Task, idle, move, fight, attack, work)

struct Unit {
    Task task = Task::idle;
    Vec2 goal;
    Entity target;
    std::int32_t cargo = 0;
    LOCKSTEP_FIELDS(task, goal, target, cargo)
};

struct Structure {
    /// The ticks of work that it still needs.
    std::int32_t unbuilt = 0;
    std::array<Name, 5> queue{};
    /// The ticks spent on the first of the queue.
    std::int32_t progress = 0;
    bool rallies = false;
    Vec2 rally;
    /// A bit for each player who has seen it.
    std::uint8_t known = 0;

    std::size_t queued() const {
        return static_cast<std::size_t>(std::ranges::find(queue, Name()) - queue.begin());
    }

    LOCKSTEP_FIELDS(unbuilt, queue, progress, rallies, rally, known)
};

struct Gun {
    Entity target;
    std::int32_t reloading = 0;
    LOCKSTEP_FIELDS(target, reloading)
};

struct Ore {
    std::int32_t left = 0;
    LOCKSTEP_FIELDS(left)
};

// Globals.

struct Treasury {
    std::array<std::int32_t, max_players> ore{};
    LOCKSTEP_FIELDS(ore)
};

/// What each player sees, and has seen, of a square grid over the ground.
struct Sight {
    static constexpr std::int32_t cell_metres = 2;

    std::int32_t reach = 0;
    /// Bit `player` is set while that player sees a cell, and bit `player + 4` ever after.
    std::vector<std::uint8_t> cells;

    std::int32_t side() const { return 2 * reach / cell_metres; }
    std::uint8_t at(Vec2 point) const;
    bool sees(std::uint32_t player, Vec2 point) const { return (at(point) >> player & 1) != 0; }
    bool has_explored(std::uint32_t player, Vec2 point) const {
        return (at(point) >> (player + max_players) & 1) != 0;
    }
    void validate(const Setup& setup) const;

    LOCKSTEP_FIELDS(reach, cells)
};

// What the modules share.

inline Layers layer_of(std::uint32_t player) { return static_cast<Layers>(2U << player); }
inline Layers enemy_layers(std::uint32_t player) { return static_cast<Layers>(0b11110 & ~layer_of(player)); }
inline Vec2 place_of(const World& world, Entity id) {
    const Pose* pose = world.get<Pose>(id);
    return pose != nullptr ? pose->position.xy() : Vec2();
}
/// Everything here is round.
inline Fixed radius_of(const World& world, Entity id) {
    const Collider* collider = world.get<Collider>(id);
    return collider != nullptr ? collider->size.x : Fixed();
}
inline Fixed gap_between(const World& world, Entity a, Entity b) {
    return distance(place_of(world, a), place_of(world, b)) - radius_of(world, a) - radius_of(world, b);
}
inline Name kind_of(const World& world, Entity id) {
    const Origin* origin = world.get<Origin>(id);
    return origin != nullptr ? origin->resource : Name();
}
inline const Kind& kind_called(const World& world, Name kind) {
    return world.service<Content>().specs<Kind>()[Origin{kind}];
}

/// Of those with this element that `fits`, the nearest to `from`, or none.
template <class Element, class Test>
Entity nearest_with(const World& world, Vec2 from, Test fits) {
    Entity best;
    world.each<Element, Pose>([&](Entity id, const Element& element, const Pose& pose) {
        if (!fits(id, element)) return;
        if (!best ||
            distance_squared(from, pose.position.xy()) < distance_squared(from, place_of(world, best)))
            best = id;
    });
    return best;
}

/// The room that a building leaves round itself, in metres.
inline constexpr Fixed building_margin = 1;

Fixed radius_of_kind(const World& world, Name kind);
/// Whether the player has explored that ground, and nothing but units stands on it.
bool has_room(const World& world, std::uint32_t player, Name kind, Vec2 at);
/// Those that are queued too.
std::int32_t units_of(const World& world, std::uint32_t player);
/// Whether the player sees it now, or knows of it as a building.
bool knows_of(const World& world, std::uint32_t player, Entity id);

// In the order in which they run.
void add_orders(Rules& rules);
void add_economy(Rules& rules);
void add_combat(Rules& rules);
void add_movement(Rules& rules);
void add_sight(Rules& rules);
void add_display(Rules& rules);
void add_bot(Rules& rules);

/// `world` is one of the match's setup, for its constants.
Commander make_commander(const World& world);

}  // namespace frontier
