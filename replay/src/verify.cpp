#include <algorithm>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/fields/hasher.hpp>

#include "keyframe.hpp"

namespace lockstep {
namespace {

std::vector<std::string> changes_since(const ReplayHeader& header, const Simulation& start) {
    if (!header.schema || !start.abilities().fields) return {};
    header.schema->check();
    return schema_changes(*header.schema, start.schema());
}

/// Compares the keyframe of the player's tick, if there is one, with the state that play has reached.
std::optional<HashDifference> check_keyframe(const Player& player, const Game& game) {
    const Replay& replay = player.replay();
    const Simulation& simulation = player.simulation();
    const std::vector<Tick>& ticks = replay.keyframe_ticks();
    if (!std::binary_search(ticks.begin(), ticks.end(), player.tick())) return std::nullopt;
    if (!simulation.abilities().fields) return std::nullopt;

    const Snapshot keyframe = replay.keyframe(player.tick());
    Bytes state;
    simulation.save(state);
    if (state == keyframe.state) return std::nullopt;

    // Other bytes can still be the same state, as when elements were registered in another order.
    HashDifference difference{.tick = player.tick(), .recorded = simulation.hash(), .keyframe = true};
    try {
        difference.actual =
            detail::load_keyframe(game, replay.header().setup, keyframe, difference.recorded)->hash();
    } catch (const Error&) {
        difference.actual = hash_bytes(keyframe.state);
        return difference;
    }
    if (difference.actual == difference.recorded) return std::nullopt;
    return difference;
}

HashDifference difference_at(const Player& player, bool keyframe) {
    return {player.tick(), *player.recorded_hash(), player.simulation().hash(), keyframe};
}

}  // namespace

Verification verify(const Replay& replay, const Game& game, const Progress& progress) {
    Player player(replay, game);
    Verification result{.schema_changes = changes_since(replay.header(), player.simulation())};
    if (!player.matches()) {
        result.first_difference =
            difference_at(player, replay.header().from_snapshot && result.schema_changes.empty());
    } else if (!replay.header().from_snapshot) {
        result.first_difference = check_keyframe(player, game);
    }
    const Tick end = replay.last_tick() + replay.pending_inputs();
    try {
        while (!result.first_difference && player.tick() < end) {
            const bool matched = player.step();
            if (player.recorded_hash()) result.ticks = player.tick() - replay.first_tick();
            result.first_difference = matched ? check_keyframe(player, game) : difference_at(player, false);
            if (progress) progress(player.tick() - replay.first_tick(), end - replay.first_tick());
        }
    } catch (const StepError& error) {
        result.failure = {error.tick(), error.what()};
    }
    return result;
}

}  // namespace lockstep
