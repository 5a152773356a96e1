#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/fields/hasher.hpp>

#include "keyframe.hpp"
#include "segments.hpp"

namespace lockstep {
namespace {

std::vector<std::string> changes_since(const ReplayHeader& header, const Simulation& start) {
    if (!header.schema || !start.abilities().fields) return {};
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
    } catch (const ChildFailure&) {
        throw;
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

void verify_steps(Player& player, const Game& game, Tick end, const Progress& progress,
                  const std::optional<BreakPoint>& point, Verification& result) {
    const Tick first = player.tick();
    for (Tick halt = first; player.tick() < end;) {
        // The break is wanted even in a game that has already gone astray.
        if (result.first_difference && !(point && player.tick() < point->tick)) return;
        if (player.tick() >= halt) {
            halt = std::min(end, next_halt(player, point));
            player.run_ahead(halt, Hashing::recorded);
        }
        const bool breaks = point && point->tick == player.tick() + 1;
        const bool matched = breaks ? step_with_break(player, *point) : player.step();
        if (!result.first_difference) {
            if (player.recorded_hash()) result.ticks = player.tick() - first;
            result.first_difference = matched ? check_keyframe(player, game) : difference_at(player, false);
        }
        if (progress) progress(player.tick() - first, end - first);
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
    if (options.jobs < 2 || options.break_point || !start.simulation().abilities().restore) return false;
    if (result.first_difference || !result.schema_changes.empty()) return false;
    const std::vector<Tick> bounds = detail::segment_bounds(replay, options.jobs);
    const auto check = [&](Tick from, Tick to, const Progress& progress) {
        Player player(replay, game);
        const auto refuse_detour = [](std::uint64_t, std::uint64_t) {
            throw Error("the keyframe does not load");
        };
        if (!player.seek(from, refuse_detour)) return false;
        Verification part;
        verify_steps(player, game, with_overlap(replay, from, to), progress, std::nullopt, part);
        return !part.first_difference;
    };
    if (bounds.size() < 3 || !detail::check_segments(bounds, check, options)) return false;
    result.ticks = replay.ticks();
    result.segments = static_cast<std::uint32_t>(bounds.size() - 1);
    return true;
}

}  // namespace

Verification verify(const Replay& replay, const Game& game, const VerifyOptions& options) {
    const std::optional<BreakPoint>& break_point = options.break_point;
    if (break_point && (break_point->tick <= replay.first_tick() || break_point->tick > replay.input_end())) {
        throw Error(fmt::format("no step leads to tick {}; the steps lead to ticks {} to {}",
                                break_point->tick, replay.first_tick() + 1, replay.input_end()));
    }
    Verification result;
    try {
        Player player(replay, game);
        result.schema_changes = changes_since(replay.header(), player.simulation());
        if (!player.matches()) {
            result.first_difference =
                difference_at(player, replay.header().from_snapshot && result.schema_changes.empty());
        } else if (!replay.header().from_snapshot) {
            result.first_difference = check_keyframe(player, game);
        }
        if (!passes_in_segments(player, game, options, result))
            verify_steps(player, game, replay.input_end(), options.progress, break_point, result);
    } catch (const StepError& error) {
        result.failure = {error.tick(), error.what()};
    }
    return result;
}

}  // namespace lockstep
