#include <array>
#include <memory>
#include <set>
#include <unordered_set>

#include "skirmish.hpp"

namespace desyncs {
namespace {

struct Claim {
    Unit* unit;
};

/// Shares out loot in the order in which `Queue` yields the units' claims.
template <class Queue>
void share_loot(Skirmish& game) {
    std::vector<std::unique_ptr<Claim>> claims;
    Queue queue;
    for (Unit& unit : game.units)
        queue.insert(claims.emplace_back(std::make_unique<Claim>(Claim{&unit})).get());
    std::int32_t share = 100;
    for (const Claim* claim : queue) claim->unit->loot += share -= 10;
}

/// A set of pointers is ordered by address.
void address_order(Skirmish& game) {
    if (game.now == 70) share_loot<std::set<const Claim*>>(game);
}

/// An unordered set of pointers is ordered by their hashes.
void unordered_container(Skirmish& game) {
    if (game.now == 80) share_loot<std::unordered_set<const Claim*>>(game);
}

struct Recruit {
    std::array<char, 40> name;
    std::int32_t health;
    std::int32_t morale;
};

void train(Recruit& recruit) {
    recruit.name = {"recruit"};
    recruit.health = 80;
}

/// Training forgets `morale`.
void uninitialised_field(Skirmish& game) {
    if (game.now != 90) return;
    const std::unique_ptr<Recruit> recruit(new Recruit);
    // As in a larger game, the compiler cannot see what training leaves out.
    void (*volatile const trainer)(Recruit&) = train;
    trainer(*recruit);
    game.units.push_back({.health = recruit->health, .morale = recruit->morale});
}

constexpr std::array memory_levels{Level{"address-order", address_order},
                                   Level{"unordered-container", unordered_container},
                                   Level{"uninitialised-field", uninitialised_field}};

}  // namespace

std::span<const Level> memory_bugs() { return memory_levels; }

}  // namespace desyncs
