#include <sstream>

#include <lockstep/replay/state/diff.hpp>
#include <lockstep/replay/state/json.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/fields.hpp>

#include "parsers/games.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {

void play(Simulation& simulation, const GameInfo& game, std::uint32_t players, Tick ticks) {
    const Abilities can = simulation.abilities();
    Bots bots(1, players, game.controls);
    Random random(1, "probe");
    Scene scene;
    if (can.scene) simulation.scene(scene);
    for (Tick tick = 0; tick < ticks; ++tick) simulation.step(bots.next(simulation));
    if (can.scene) simulation.scene(scene);
    if (can.probe) simulation.probe(random);
    if (can.invariants) simulation.violations();

    Bytes state;
    simulation.save(state);
    expect_accepted("a saved state", [&] { simulation.restore(state); });
    LOCKSTEP_ASSERT(simulation.hash() == hash_bytes(state), "a restored state has another hash");
}

void inspect(const Value& state, const Value& other) {
    std::ostringstream json;
    write_json(json, state);
    LOCKSTEP_ASSERT(to_text(state).find('\x1b') == std::string::npos, "an escape would reach the terminal");
    diff(state, other);
    diff(other, state, {.shared_fields_only = true});
    schema_changes(other.schema(), state.schema());
    state.find("state.pages[0].title");
}

}  // namespace lockstep::parsers
