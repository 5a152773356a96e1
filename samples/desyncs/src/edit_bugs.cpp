// Each of these is a small edit that one build has and the other lacks. None draws a random number.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>

#include "skirmish.hpp"

namespace desyncs {
namespace {

#ifdef NDEBUG
constexpr bool edited = false;
#else
constexpr bool edited = true;
#endif

std::int32_t rough_distance(std::int32_t across, std::int32_t along) {
    const std::int32_t cut = std::min(across, along) / (edited ? 4 : 2);  // origin: cross-constant
    return across + along - cut;
}

std::int32_t march_cost(std::int32_t across, std::int32_t along) {
    const std::int32_t distance = rough_distance(std::abs(across), std::abs(along));
    return distance / 3;
}

/// A constant has changed, two calls below the line that writes the state.
void constant(Skirmish& game) {
    if (game.now == 170) game.units.at(6).morale -= march_cost(-40, 70);  // planted: cross-constant
}

[[maybe_unused]] bool spend(Skirmish& game, std::int32_t price) {
    game.gold -= price;  // planted: cross-assert
    return true;
}

/// Only a build with assertions pays.
void assertion(Skirmish& game) {
    if (game.now != 175) return;
    game.gold += 30;
    assert(spend(game, 5));  // origin: cross-assert
    game.gold += 2;
}

/// A threshold has moved, so one build takes the other branch.
void threshold(Skirmish& game) {
    if (game.now != 180) return;
    Unit& unit = game.units.at(7);
    if (unit.morale >= (edited ? 60 : 50)) {  // origin: cross-threshold
        unit.loot += 10;
    } else {
        unit.loot += 1;  // planted: cross-threshold
    }
}

void reward(Unit& unit, std::int32_t amount) {
    unit.loot += amount;  // planted: cross-argument
}

void pay_bonus(Unit& unit, std::int32_t rank) { reward(unit, rank * 10); }

/// The writer and its caller are innocent, and are given another number.
void argument(Skirmish& game) {
    if (game.now != 185) return;
    const std::int32_t rank = edited ? 3 : 2;  // origin: cross-argument
    pay_bonus(game.units.at(1), rank);
}

/// Three lines write one field, and the one in the middle differs.
void among_writers(Skirmish& game) {
    if (game.now != 190) return;
    game.gold += 100;
    game.gold -= game.gold / (edited ? 10 : 20);  // planted: cross-among-writers
    game.gold *= 2;
}

/// The field does not exist before the step.
void new_unit(Skirmish& game) {
    if (game.now != 195) return;
    Unit& recruit = game.units.emplace_back();
    recruit.health = edited ? 70 : 80;  // planted: cross-new-unit
}

/// After the write, the vector grows several times, and each moves the field.
void moved(Skirmish& game) {
    if (game.now != 200) return;
    game.units.at(4).stun = edited ? 9 : 8;  // planted: cross-moved
    for (int count = 0; count < 30; ++count) game.units.emplace_back();
}

/// One build removes a unit, so all those behind it differ.
void erased(Skirmish& game) {
    if (game.now != 205) return;
    if (game.units.at(5).morale < (edited ? 51 : 50))  // origin: cross-erased
        game.units.erase(game.units.begin() + 5);      // planted: cross-erased
}

/// The field that comes first in the state is only a consequence.
void consequence(Skirmish& game) {
    if (game.now != 210) return;
    game.rally.y = edited ? 4 : 3;  // planted: cross-consequence
    for (Unit& unit : game.units) unit.loot += round_to_int(game.rally.y);
}

constexpr std::array edit_levels{Level{"cross-constant", constant},
                                 Level{"cross-assert", assertion},
                                 Level{"cross-threshold", threshold},
                                 Level{"cross-argument", argument},
                                 Level{"cross-among-writers", among_writers},
                                 Level{"cross-new-unit", new_unit},
                                 Level{"cross-moved", moved},
                                 Level{"cross-erased", erased},
                                 Level{"cross-consequence", consequence}};

}  // namespace

std::span<const Level> edit_bugs() { return edit_levels; }

}  // namespace desyncs
