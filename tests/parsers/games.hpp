#pragma once

#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::parsers {

/// A quick game for two, whose state has a field of every kind and an index.
Game ledger();
/// The same, but it does not validate the index.
Game careless_ledger();

/// A quick game on `World` with every part of the library, and content that uses each form and a script.
Game workshop();

/// A game of callbacks, whose walk has lists, pointers and items that are not alike.
Game caravan();

/// The game of the files in tests/formats.
Game fixtures_game();

/// Plays `ticks` with bots, and asks for all that a tool may ask for.
void play(Simulation& simulation, const GameInfo& game, std::uint32_t players, Tick ticks);

/// Does with a state what `dump` and `bisect` do.
void inspect(const Value& state, const Value& other);

}  // namespace lockstep::parsers
