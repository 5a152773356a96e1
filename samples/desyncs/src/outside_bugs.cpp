#include <array>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <sstream>

#include "skirmish.hpp"

namespace desyncs {
namespace {

/// A bonus that depends on the time of day.
void wall_clock(Skirmish& game) {
    if (game.now != 100) return;
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    game.gold = static_cast<std::int32_t>(now.count() % 1'000'000'007);  // planted: wall-clock
}

/// The C library's generator repeats in a fresh process, but is neither saved nor rolled back.
void c_rand(Skirmish& game) {
    if (game.now % 60 == 0) game.units.at(1).morale = std::rand();  // planted: c-rand
}

/// A stream reads numbers by the global locale, and in many the decimal mark is a comma.
void locale(Skirmish& game) {
    if (game.now == 105) std::istringstream("2.5") >> game.units.at(4).heat;  // planted: locale
}

/// A spark of the presentation's takes its direction from the match's stream.
void draw_spark(const Skirmish& game) {
    if (game.now >= 110) game.combat.angle();  // planted: scene-draws
}

/// A yearly event, which two players get alike only on most days.
void date(Skirmish& game) {
    constexpr std::time_t year = 365 * 24 * 3600;
    if (game.now != 112) return;
    game.gold += static_cast<std::int32_t>(std::time(nullptr) / year);  // planted: date
}

/// All agree on when the match began, but not on what hour that was.
void time_zone(Skirmish& game) {
    constexpr std::time_t began = 1'700'000'000;
    if (game.now == 114) game.gold += std::localtime(&began)->tm_hour;  // planted: time-zone
}

constexpr std::array outside_levels{Level{"wall-clock", wall_clock},
                                    Level{"c-rand", c_rand},
                                    Level{"locale", locale},
                                    Level{"date", date},
                                    Level{"time-zone", time_zone},

                                    Level{.name = "scene-draws", .on_scene = draw_spark}};

}  // namespace

std::span<const Level> outside_bugs() { return outside_levels; }

}  // namespace desyncs
