#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/fields/hasher.hpp>

#include "game_call.hpp"
#include "segments.hpp"
#include "state/unicode.hpp"

namespace lockstep {
namespace {

/// Compares the keyframe of the player's tick, if there is one, with the state that play has reached.
std::optional<HashDifference> check_keyframe(const Player& player, const Game& game) {
    const Replay& replay = player.replay();
    const Simulation& simulation = player.simulation();
    const std::vector<Tick>& ticks = replay.keyframe_ticks();
    if (!std::binary_search(ticks.begin(), ticks.end(), player.tick())) return std::nullopt;
    // Beside a game's own checksum, the step's check has compared it.
    const Abilities can = simulation.abilities();
    if (!can.fields || can.checksum) return std::nullopt;

    const Snapshot keyframe = replay.keyframe(player.tick());
    if (player.recording().needs_states()) {
        const TickCheck found = player.recording().check(simulation.snapshot(), keyframe);
        if (found.result != TickCheck::Result::differs) return std::nullopt;
        return HashDifference{player.tick(), found.hash, keyframe.field_hash(), true};
    }
    Bytes state;
    simulation.save(state);
    if (std::ranges::equal(can.save_state ? without_save_state(state) : state, keyframe.field_bytes()))
        return std::nullopt;

    // Other bytes can still be the same state, as when elements were registered in another order.
    HashDifference difference{.tick = player.tick(), .recorded = simulation.hash(), .keyframe = true};
    try {
        difference.actual =
            detail::load_keyframe(game, replay.header().setup, keyframe, difference.recorded)->hash();
    } catch (const ChildFailure&) {
        throw;
    } catch (const Error&) {
        difference.actual = hash_bytes(keyframe.state);
        return difference;
    }
    if (difference.actual == difference.recorded) return std::nullopt;
    return difference;
}

/// Compares a tick that has no hash with the state that the replay stores for it.
std::optional<HashDifference> check_stored_state(const Player& player, const Snapshot& stored) {
    const Snapshot present = player.simulation().snapshot();
    TickCheck found = player.recording().check(present, stored);
    if (found.same()) return std::nullopt;
    return HashDifference{player.tick(), stored.field_hash(), found.hash, false, std::move(found.obstacle)};
}

bool compares_stored_states(const Player& player) {
    const Replay& replay = player.replay();
    return replay.header().hash_interval > 1 && replay.has_states() && player.simulation().abilities().fields;
}

HashDifference difference_at(const Player& player, bool keyframe) {
    TickCheck found = player.check();
    return {player.tick(), *player.recorded_hash(), found.hash, keyframe, std::move(found.obstacle)};
}

void check_invariants(const Player& player, Verification& result) {
    const Violations found = detail::violations_of(player.simulation());
    if (!found.empty()) result.broken_invariant = {player.tick(), found.front()};
}

bool step_with_break(Player& player, const BreakPoint& point) {
    std::vector<std::string> systems;
    const bool matched = player.trace({.break_before = point.system}, [&](TracedSystem system) {
        systems.push_back(std::move(system.name));
    });
    if (std::find(systems.begin(), systems.end(), point.system) == systems.end()) {
        throw Error(fmt::format("the step to tick {} has no system '{}'; {}", point.tick, point.system,
                                suggest(point.system, systems)));
    }
    return matched;
}

/// The next tick at which more than a hash is wanted of the game.
Tick next_halt(const Player& player, const std::optional<BreakPoint>& point) {
    const std::vector<Tick>& keyframes = player.replay().keyframe_ticks();
    const auto keyframe = std::upper_bound(keyframes.begin(), keyframes.end(), player.tick());
    const Tick halt = keyframe != keyframes.end() ? *keyframe : player.replay().input_end();
    return point && point->tick > player.tick() ? std::min(halt, point->tick - 1) : halt;
}

void verify_steps(Player& player, const Game& game, Tick end, const VerifyOptions& options,
                  Verification& result) {
    const Tick first = player.tick();
    const std::optional<BreakPoint>& point = options.break_point;
    const bool has_invariants = options.invariants && player.simulation().abilities().invariants;
    if (has_invariants) check_invariants(player, result);
    const bool by_states = compares_stored_states(player);
    StateCursor states(player.replay());
    for (Tick halt = first; player.tick() < end;) {
        // Invariants and the break are wanted even in a game that has already gone astray.
        const bool asks = has_invariants && !result.broken_invariant;
        if (result.first_difference && !asks && !(point && player.tick() < point->tick)) return;
        if (player.tick() >= halt && !by_states) {
            halt = std::min(end, next_halt(player, point));
            player.run_ahead(halt, Hashing::recorded, asks);
        }
        const bool breaks = point && point->tick == player.tick() + 1;
        const bool matched = breaks ? step_with_break(player, *point) : player.step();
        if (!result.first_difference) {
            const std::optional<Snapshot> stored =
                by_states && !player.recorded_hash() ? states.at(player.tick()) : std::nullopt;
            if (player.recorded_hash() || stored) {
                result.ticks = player.tick() - first;
                ++result.compared;
            }
            result.first_difference = matched ? check_keyframe(player, game) : difference_at(player, false);
            if (stored) result.first_difference = check_stored_state(player, *stored);
        }
        if (asks) check_invariants(player, result);
        if (options.progress) options.progress(player.tick() - first, end - first);
    }
}

/// A segment plays on into the next, because state that a keyframe lacks often acts soon after it.
Tick with_overlap(const Replay& replay, Tick from, Tick to) {
    return to + std::min(replay.input_end() - to, (to - from + 31) / 32);
}

/// Whether the replay passed in segments. Otherwise it is not known to fail: a load may be at fault.
bool passes_in_segments(const Player& start, const Game& game, const VerifyOptions& options,
                        Verification& result) {
    const Replay& replay = start.replay();
    if (!options.segments || options.break_point || options.invariants) return false;
    if (result.first_difference || start.recording().needs_states() ||
        !start.simulation().abilities().restore)
        return false;
    const std::vector<Tick> bounds = detail::segment_bounds(replay);
    const auto check = [&](Tick from, Tick to, const Progress& progress) {
        Player player(replay, game);
        const auto refuse_detour = [](std::uint64_t, std::uint64_t) {
            throw Error("the keyframe does not load");
        };
        if (!player.seek(from, refuse_detour)) return false;
        Verification part;
        verify_steps(player, game, with_overlap(replay, from, to), {.progress = progress}, part);
        return !part.first_difference;
    };
    if (bounds.size() < 3 || !detail::check_segments(bounds, check, options)) return false;
    result.ticks = replay.ticks();
    result.compared =
        compares_stored_states(start) ? replay.ticks() : replay.hashes_after(replay.first_tick());
    result.segments = static_cast<std::uint32_t>(bounds.size() - 1);
    return true;
}

}  // namespace

std::string to_text(const Violation& violation) {
    std::string text = "invariant " + detail::escape_text(violation.invariant) + " is broken";
    if (violation.entity) text += " by " + to_text(violation.entity);
    if (!violation.detail.empty()) text += ": " + detail::escape_text(violation.detail);
    return text;
}

Verification verify(const Replay& replay, const Game& game, const VerifyOptions& options) {
    const std::optional<BreakPoint>& break_point = options.break_point;
    if (break_point && (break_point->tick <= replay.first_tick() || break_point->tick > replay.input_end())) {
        throw Error(fmt::format("no step leads to tick {}; the steps lead to ticks {} to {}",
                                break_point->tick, replay.first_tick() + 1, replay.input_end()));
    }
    Verification result;
    if (game.info.tick_rate != replay.header().tick_rate) result.changed_tick_rate = game.info.tick_rate;
    try {
        Player player(replay, game);
        result.schema_changes = player.recording().schema_changes();
        if (!player.matches()) {
            result.first_difference =
                difference_at(player, replay.header().from_snapshot && result.schema_changes.empty());
        } else if (!replay.header().from_snapshot) {
            result.first_difference = check_keyframe(player, game);
        }
        if (!passes_in_segments(player, game, options, result))
            verify_steps(player, game, replay.input_end(), options, result);
        result.reencoded = player.recording().has_reencoded();
    } catch (const StepError& error) {
        result.failure = GameFailure::of(error);
    }
    return result;
}

}  // namespace lockstep
