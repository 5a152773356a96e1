#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <lockstep/sim/input.hpp>
#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/setup.hpp>

namespace desyncs {

using namespace lockstep;

struct Pad {
    Axis<-1, 1> x, y;
    bool fire = false;
    LOCKSTEP_FIELDS(x, y, fire)
};

struct Unit {
    Vec2 position;
    std::int32_t health = 100;
    std::int32_t morale = 50;
    std::int32_t loot = 0;
    /// The ticks that it stays stunned.
    std::int32_t stun = 0;
    float heat = 0;
    LOCKSTEP_FIELDS(position, health, morale, loot, stun, heat)
};

struct Skirmish;

/// One more system for the skirmish, with a bug in it.
struct Level {
    std::string_view name;
    void (*system)(Skirmish&) = nullptr;
    /// Runs whenever a scene is built.
    void (*on_scene)(const Skirmish&) = nullptr;
    /// Runs whenever the host asks the game a question.
    void (*on_query)(const Skirmish&) = nullptr;
};

/// Eight units wander and trade shots. Players steer the first of them.
struct Skirmish {
    explicit Skirmish(const Setup& setup);

    void step(const TickInput& input);
    void scene(Scene& out) const;
    void probe(Random& random) const;

    /// The tick that the step in progress is making.
    Tick now = 0;
    std::vector<Unit> units;
    std::int32_t gold = 0;
    Vec2 rally;
    mutable Random combat;
    LOCKSTEP_FIELDS(now, units, gold, rally, combat)

    const Level* level;
    /// Left off the field list. Only the bugs use these.
    std::int32_t ticks_since_payday = 0;
    std::int32_t longest_match = 0;
    mutable std::optional<Vec2> cached_centre;
    bool truce_used = false;
};

/// Bugs that show only between two builds.
std::span<const Level> build_bugs();
/// The same, where one build has an edit.
std::span<const Level> edit_bugs();
/// Bugs that depend on addresses, or on what memory held before.
std::span<const Level> memory_bugs();
/// State that is kept outside the field list.
std::span<const Level> state_bugs();
/// The machine or the presentation leaking in.
std::span<const Level> outside_bugs();

}  // namespace desyncs
