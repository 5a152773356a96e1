#pragma once

/// Each part of the game registers its own types and systems. game.cpp puts them in order.

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world.hpp>

namespace outpost {

using namespace lockstep;

void add_players(Rules& rules);
void add_ai(Rules& rules);
void add_armies(Rules& rules);
void add_soldiers(Rules& rules);
void add_seats(Rules& rules);
void add_tanks(Rules& rules);
void add_doors(Rules& rules);
void add_crowds(Rules& rules);
void add_weapons(Rules& rules);
void add_explosives(Rules& rules);
void add_health(Rules& rules);
void add_respawning(Rules& rules);
void add_sides(Rules& rules);
void add_hud(Rules& rules);
void add_bot(Rules& rules);
void add_invariants(Rules& rules);

/// Walks and turns a player's soldier as in the open: it knows no walls, and leaves guns and tanks alone.
/// `world` is a new match.
Predictor soldier_predictor(const World& world, std::uint32_t tick_rate);

/// The right mouse button sends the player's squad to the pointer, and F calls it back.
std::vector<Bytes> squad_orders(const Press& press, const Scene& scene);

/// Registers an element together with its constants, `T::Spec`.
template <class T>
void add_with_spec(Rules& rules, Label name) {
    rules.element<T>(name);
    rules.spec<typename T::Spec>(name);
}

/// The constants of element `T`, by `Origin`.
template <class T>
auto specs(const World& world) {
    return world.service<Content>().specs<typename T::Spec>();
}

template <class T>
const typename T::Spec& spec(const World& world, Entity id) {
    return spec_of<typename T::Spec>(world, id);
}

}  // namespace outpost
