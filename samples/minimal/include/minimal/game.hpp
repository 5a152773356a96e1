#pragma once
#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/struct_game.hpp>

namespace minimal {
using namespace lockstep;

struct Pad {  // Each field is a control, and a column of the input CSV.
    Axis<-1, 1> x, y;
    bool dash = false;
    LOCKSTEP_FIELDS(x, y, dash)
};

struct Runner {
    Vec2 position;
    std::int32_t coins = 0;
    LOCKSTEP_FIELDS(position, coins)
};

struct Chase {  // Runners chase a coin. The field list gives the hash, snapshots, dumps and diffs.
    std::vector<Runner> runners;
    Vec2 coin{3, 0};
    Random random;
    LOCKSTEP_FIELDS(runners, coin, random)

    explicit Chase(const Setup& setup) : runners(setup.players), random(setup.seed, "coin") {}

    void step(const TickInput& input) {
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            const auto pad = input.get<Pad>(player);
            auto& [position, coins] = runners.at(player);
            position = clamp_length(position + Vec2{pad.x, pad.y} * (pad.dash ? 0.5_fx : 0.25_fx), 5);
            if (distance(position, coin) > 1) continue;
            ++coins;
            coin = direction(random.angle()) * 4;
        }
    }
};

inline Game game() { return make_game<Chase, Pad>({.name = "minimal"}); }
}  // namespace minimal
