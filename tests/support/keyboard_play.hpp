#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace lockstep::test {

/// An input CSV for Outpost's controls, made up to resemble play with keys and a mouse: each key is held for
/// about a second, and the aim sweeps and rests. It is the same on every call.
inline std::string keyboard_play_csv(std::uint32_t players, std::uint32_t ticks) {
    struct Hands {
        int move_x = 0, move_y = 0, aim = 0, sweep = 0;
        bool fire = false;
    };
    std::mt19937 random(1);
    const auto below = [&](std::uint32_t count) { return static_cast<int>(random() % count); };
    std::vector<Hands> all(players);
    std::string csv = "tick,player,move_x,move_y,aim,fire,use\n";
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        for (std::uint32_t player = 0; player < players; ++player) {
            Hands& hands = all[player];
            if (below(15) == 0) hands.move_x = 127 * (below(3) - 1);
            if (below(15) == 0) hands.move_y = 127 * (below(3) - 1);
            if (below(15) == 0) hands.fire = !hands.fire;
            if (below(8) == 0) hands.sweep = below(2) == 0 ? 0 : below(13) - 6;
            if (hands.sweep != 0)
                hands.aim = (hands.aim + 256 * (hands.sweep + below(3) - 1) + 65536) % 65536;
            const bool use = below(100) == 0;
            csv += std::to_string(tick) + ',' + std::to_string(player);
            for (const int value : std::array<int, 5>{hands.move_x, hands.move_y, hands.aim, hands.fire, use})
                csv += ',' + std::to_string(value);
            csv += '\n';
        }
    }
    return csv;
}

}  // namespace lockstep::test
