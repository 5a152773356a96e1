#pragma once

#include <array>
#include <span>

#include "physics/body_set.hpp"
#include "physics/pairs.hpp"

namespace lockstep::physics {

/// One mover's way among obstacles.
struct Slide {
    struct Turn {
        std::uint32_t obstacle = 0;
        /// With its gap from where the mover starts.
        Impact impact;
    };

    std::span<const Turn> turns() const { return {turn_list.data(), turn_count}; }

    /// All of it, end to end.
    Point move;
    std::array<Turn, 4> turn_list{};
    std::size_t turn_count = 0;
};

/// Collides and slides: the mover of these pairs goes as far as the first impact, the rest of its move is
/// turned along that surface, and so on. What is left after the last turn is dropped, which is always safe.
/// It may sink in by `slop`.
Slide slide(const BodySet& bodies, std::span<const Pair> pairs, Raw slop);

/// Calls `visit` with the pairs of each mover in turn. They are sorted.
template <class Visit>
void each_movers_pairs(std::span<const Pair> pairs, const Visit& visit) {
    while (!pairs.empty()) {
        std::size_t count = 1;
        while (count < pairs.size() && pairs[count].first == pairs.front().first) ++count;
        visit(pairs.first(count));
        pairs = pairs.subspan(count);
    }
}

}  // namespace lockstep::physics
