#include <algorithm>
#include <array>

#include "skirmish.hpp"

namespace desyncs {
namespace {

/// The counter is not saved, so a loaded match misses payday.
void unsaved_counter(Skirmish& game) {
    if (++game.ticks_since_payday < 30) return;  // hidden: unsaved-counter
    game.ticks_since_payday = 0;
    game.gold += 25;  // planted: unsaved-counter
}

Vec2 centre_of(const Skirmish& game) {
    if (!game.cached_centre) {
        Vec2 sum;
        for (const Unit& unit : game.units) sum += unit.position;
        game.cached_centre = sum / 8;  // hidden: stale-cache
    }
    return *game.cached_centre;
}

/// The cache is filled on the first tick and never refreshed. A loaded match fills it anew, with another
/// answer.
void stale_cache(Skirmish& game) {
    const Vec2 centre = centre_of(game);
    if (game.now % 40 == 0) game.rally = centre;  // planted: stale-cache
}

/// The cache is cleared after each use, but a question from the host fills it a tick early.
void query_cache(Skirmish& game) {
    if (game.now % 45 == 0) game.rally = centre_of(game);  // planted: query-cache
    game.cached_centre.reset();                            // hidden: query-cache
}

/// The static outlives the match, so a second match in the process starts with the first one's count.
void static_variable(Skirmish& game) {
    static std::int32_t serial = 0;
    if (game.now % 50 == 0)
        game.units.at(0).loot = ++serial;  // planted: static-variable, hidden: static-variable
}

/// A rollback does not take back the furthest tick, so ticks that run again are not paid for.
void survives_rollback(Skirmish& game) {
    const auto now = static_cast<std::int32_t>(game.now);
    if (now > game.longest_match && now >= 55) ++game.gold;  // planted: survives-rollback
    game.longest_match = std::max(game.longest_match, now);  // hidden: survives-rollback
}

/// Nothing in this match reads the flag, so no hash can show that a load loses it.
void dormant_flag(Skirmish& game) {
    if (game.now == 20) game.truce_used = true;  // hidden: dormant-flag
}

constexpr std::array state_levels{Level{"unsaved-counter", unsaved_counter},
                                  Level{"stale-cache", stale_cache},
                                  Level{.name = "query-cache",
                                        .system = query_cache,
                                        .on_query = [](const Skirmish& game) { centre_of(game); }},
                                  Level{"static-variable", static_variable},
                                  Level{"survives-rollback", survives_rollback},
                                  Level{"dormant-flag", dormant_flag}};

}  // namespace

std::span<const Level> state_bugs() { return state_levels; }

}  // namespace desyncs
