#pragma once

/// Where the time of a replay's ticks goes. A tick is numbered by the state that its step leads to.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/replay/replay.hpp>
#include <lockstep/serve/timing.hpp>
#include <lockstep/sim/base/progress.hpp>

namespace lockstep {

struct ProfileOptions {
    /// The states before the first timed step and after the last. By default, the replay's ends.
    std::optional<Tick> from = {};
    std::optional<Tick> to = {};
    /// How many of the slowest ticks to keep.
    std::uint32_t top = 10;
    /// If not empty, gets every tick and system as Chrome trace events, whole or not at all.
    std::filesystem::path trace = {};
    /// A game in another process times its systems by its own clock.
    ProfileClock clock = steady_nanoseconds;
    /// In ticks.
    Progress progress = {};
};

/// All runs of a system within one tick count as one.
struct SystemProfile {
    std::string name;
    Nanoseconds total = 0;
    Nanoseconds worst = 0;
    Tick worst_tick = 0;
};

struct SlowTick {
    Tick tick = 0;
    Nanoseconds time = 0;
    /// The system that was furthest above its own mean, and its time in this tick.
    std::string system;
    Nanoseconds system_time = 0;
};

struct Profile {
    /// The hash after each step is listed as a system of this name.
    static constexpr std::string_view hashing = "(hash)";
    /// Names after the first `most_systems` are added up as `others`.
    static constexpr std::size_t most_systems = 1000;
    static constexpr std::string_view others = "(others)";

    Tick from = 0;
    Tick to = 0;
    /// The length of a tick at the replay's rate, and how many ticks took longer.
    Nanoseconds budget = 0;
    std::uint32_t over_budget = 0;
    Nanoseconds total = 0;
    /// Percentiles of a tick's time, each at most 0.2% too high.
    Nanoseconds p50 = 0;
    Nanoseconds p90 = 0;
    Nanoseconds p99 = 0;
    Nanoseconds worst = 0;
    /// The costliest first. Their totals add up to `total`.
    std::vector<SystemProfile> systems;
    /// The slowest first.
    std::vector<SlowTick> slowest;
    /// The game's process cannot time itself, so each tick was timed from outside, with its hash and the
    /// pipe.
    bool whole_ticks = false;
    /// The first tick from `from` on whose hash is not the stored one. Timing goes on past it.
    std::optional<Tick> first_difference;

    std::uint32_t ticks() const { return to - from; }
};

/// Re-simulates and times a replay, in memory that does not grow with its length. Throws `Error` if the range
/// has no step or the game fails.
Profile profile(const Replay& replay, const Game& game, const ProfileOptions& options = {});

}  // namespace lockstep
