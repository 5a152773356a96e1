#include <array>
#include <chrono>
#include <cstdlib>
#include <sstream>

#include "skirmish.hpp"

namespace desyncs {
namespace {

/// A bonus that depends on the time of day.
void wall_clock(Skirmish& game) {
    if (game.now == 100)
        game.gold = static_cast<std::int32_t>(std::chrono::steady_clock::now().time_since_epoch().count() %
                                              1'000'000'007);
}

/// The C library's generator repeats in a fresh process, but is neither saved nor rolled back.
void c_rand(Skirmish& game) {
    if (game.now % 60 == 0) game.units.at(1).morale = std::rand();
}

/// A stream reads numbers by the global locale, and in many the decimal mark is a comma.
void locale(Skirmish& game) {
    if (game.now == 105) std::istringstream("2.5") >> game.units.at(4).heat;
}

/// A spark of the presentation's takes its direction from the match's stream.
void draw_spark(const Skirmish& game) {
    if (game.now >= 110) game.combat.angle();
}

constexpr std::array outside_levels{Level{"wall-clock", wall_clock}, Level{"c-rand", c_rand},
                                    Level{"locale", locale},
                                    Level{.name = "scene-draws", .on_scene = draw_spark}};

}  // namespace

std::span<const Level> outside_bugs() { return outside_levels; }

}  // namespace desyncs
