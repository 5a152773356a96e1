#pragma once

/// The game of `camp.replay`, which has what the yard lacks: a float, commands with fields, a revision, fog
/// and bars. Its fields and its play must never change.

#include <limits>

#include <lockstep/lockstep.hpp>

namespace lockstep::camp {

struct Pad {
    bool stoke = false;
    LOCKSTEP_FIELDS(stoke)
};

struct Pitch {
    Vec2 at;
    LOCKSTEP_FIELDS(at)
};

struct Camp {
    explicit Camp(const Setup& /*setup*/) {}

    void step(const TickInput& input) {
        for (std::uint32_t index = 0; index < input.command_count(); ++index)
            tent = from_bytes<Pitch>(input.command(index).bytes).at;
    }

    void scene(Scene& out) const {
        SceneEntity& shown = out.add_entity({0, 1}, "tent", {with_z(tent, 0)});
        shown.seen_by = PlayerSet::only(0);
        shown.health = 0.5_fx;
        out.add_fog(0, {}, 1, 2, 2).cells[3] = 7;
    }

    Vec2 tent;
    float warmth = -std::numeric_limits<float>::quiet_NaN();
    LOCKSTEP_FIELDS(tent, warmth)
};

inline Game game() {
    return make_game<Camp, Pad>({.name = "camp",
                                 .revisions = {{"tents", {2, "they stand still"}}},
                                 .commands = commands_of<Pitch>({"pitch"})});
}

}  // namespace lockstep::camp
