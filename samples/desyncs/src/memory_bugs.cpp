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
    for (const Claim* claim : queue)
        claim->unit->loot += share -= 10;  // planted: address-order, planted: unordered-container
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
    Unit& unit = game.units.emplace_back();
    unit.health = recruit->health;
    unit.morale = recruit->morale;  // planted: uninitialised-field
}

/// The vector grows, and leaves the reference behind.
void freed_memory(Skirmish& game) {
    if (game.now != 95) return;
    game.units.shrink_to_fit();
    const Unit& leader = game.units.at(6);
    game.units.emplace_back();
    game.gold += leader.morale;  // planted: freed-memory
}

constexpr std::array memory_levels{
    Level{"address-order", address_order}, Level{"unordered-container", unordered_container},
    Level{"uninitialised-field", uninitialised_field}, Level{"freed-memory", freed_memory}};

}  // namespace

std::span<const Level> memory_bugs() { return memory_levels; }

}  // namespace desyncs
