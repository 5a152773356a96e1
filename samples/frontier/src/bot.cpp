// A stand-in for a person: it gives the same commands, and knows only what its player has seen.

#include <lockstep/sim/random/random.hpp>

#include "frontier.hpp"

namespace frontier {
namespace {

constexpr Tick ticks_between_turns = 10;
constexpr std::size_t wanted_workers = 9;
/// It defends against enemies this near to a building.
constexpr Fixed alarm_metres = 16;

class BotTurn {
public:
    BotTurn(const World& world, std::uint32_t player, Random& random, TickInput& input)
        : world_(world),
          player_(player),
          random_(random),
          input_(input),
          ore_(world.global<Treasury>().ore[player]) {
        world.each<Owner>([&](Entity id, const Owner& owner) {
            if (owner.player != player) return;
            if (world.has<Structure>(id)) {
                buildings_.push_back(id);
            } else if (world.has<Unit>(id)) {
                (spec_of<Kind>(world, id).load > 0 ? workers_ : army_).push_back(id);
            }
        });
    }

    void play() {
        if (buildings_.empty()) return;
        home_ = place_of(world_, std::ranges::min(buildings_));
        employ_workers();
        build();
        train();
        fight();
    }

private:
    void give(const Order& order) { input_.add_command(player_, to_bytes(order)); }

    std::ptrdiff_t count(Name kind) const {
        return std::ranges::count_if(buildings_, [&](Entity id) { return kind_of(world_, id) == kind; });
    }

    bool afford(Name kind) {
        ore_ -= kind_called(world_, kind).cost;
        return ore_ >= 0;
    }

    std::vector<Entity> idle(std::vector<Entity> units) const {
        std::erase_if(units, [&](Entity id) { return world_.get<Unit>(id)->task != Task::idle; });
        return units;
    }

    void employ_workers() {
        for (const Entity site : buildings_) {
            const auto at_it = [&](Entity id) {
                return world_.get<Unit>(id)->task == Task::work && world_.get<Unit>(id)->target == site;
            };
            if (world_.get<Structure>(site)->unbuilt > 0 && !workers_.empty() &&
                std::ranges::none_of(workers_, at_it))
                return give(Work{{random_.pick(workers_)}, site});
        }
        std::vector<Entity> resting = idle(workers_);
        if (resting.empty()) return;
        // From a little to one side, so that they spread over a field.
        const Vec2 from = home_ + Vec2{random_.between(-8, 8), random_.between(-8, 8)};
        const Entity ore = nearest_with<Ore>(world_, from, [&](Entity id, const Ore&) {
            return world_.global<Sight>().has_explored(player_, place_of(world_, id));
        });
        if (ore) give(Work{{resting.front()}, ore});
    }

    void build() {
        Name kind;
        if (army_.size() >= 4 && count("tower") == 0) kind = "tower";
        if (count("barracks") < (workers_.size() >= wanted_workers ? 2 : workers_.size() >= 6 ? 1 : 0))
            kind = "barracks";
        if (count("base") == 0) kind = "base";
        // What it cannot afford yet, it saves for.
        if (!kind || workers_.empty() || !afford(kind)) return;
        const Angle aside = Angle::from_raw(random_.between(-11000, 11000));
        const Vec2 at = home_ + direction(heading(-home_) + aside) * random_.between(8, 13);
        if (has_room(world_, player_, kind, at)) give(Build{{workers_.back()}, kind, at});
    }

    void train() {
        const auto walkers =
            std::ranges::count_if(army_, [&](Entity id) { return kind_of(world_, id) == Name("walker"); });
        for (const Entity id : buildings_) {
            const Structure& structure = *world_.get<Structure>(id);
            if (structure.unbuilt > 0 || structure.queued() > 0) continue;
            const auto& own = spec_of<Kind>(world_, id);
            Name kind = std::ssize(army_) > 4 * walkers + 3 ? Name("walker") : Name("soldier");
            if (own.can_make("worker") && workers_.size() < wanted_workers) kind = "worker";
            if (own.can_make(kind) && afford(kind)) give(Train{id, kind});
        }
    }

    Entity nearest_enemy(bool buildings_only) const {
        return nearest_with<Owner>(world_, home_, [&](Entity id, const Owner& owner) {
            return owner.player != player_ && (!buildings_only || world_.has<Structure>(id)) &&
                   knows_of(world_, player_, id);
        });
    }

    /// A building that it knows of, a start that it has not seen, or else anywhere.
    Vec2 where_to_strike() {
        if (const Entity building = nearest_enemy(true)) return place_of(world_, building);
        const auto& sight = world_.global<Sight>();
        for (const SpawnPoint& start : world_.service<Content>().level().spawn_points) {
            if (!sight.has_explored(player_, start.pose.position.xy())) return start.pose.position.xy();
        }
        return {random_.between(-sight.reach, sight.reach), random_.between(-sight.reach, sight.reach)};
    }

    void fight() {
        const std::vector<Entity> ready = idle(army_);
        if (ready.empty()) return;
        const Entity enemy = nearest_enemy(false);
        if (enemy && distance(place_of(world_, enemy), home_) < 2 * alarm_metres)
            return give(Move{ready, place_of(world_, enemy), true});
        // Waves of different sizes keep two bots from cancelling out for ever.
        const std::size_t wave = 7 + (world_.setup().seed + 5 * player_ + world_.tick() / 1500) % 8;
        const auto afield = [&](Entity id) {
            return distance(place_of(world_, id), home_) > 2 * alarm_metres;
        };
        if (ready.size() >= wave || std::ranges::all_of(ready, afield) || (workers_.empty() && ore_ < 0))
            give(Move{ready, where_to_strike(), true});
    }

    const World& world_;
    std::uint32_t player_;
    Random& random_;
    TickInput& input_;
    /// Less what this turn has spent or saved.
    std::int32_t ore_;
    Vec2 home_;
    std::vector<Entity> buildings_, workers_, army_;
};

}  // namespace

void add_bot(Rules& rules) {
    rules.bot([](const World& world, std::uint32_t player, Random& random, TickInput& input) {
        if ((world.tick() + player) % ticks_between_turns == 0) BotTurn(world, player, random, input).play();
    });
}

}  // namespace frontier
