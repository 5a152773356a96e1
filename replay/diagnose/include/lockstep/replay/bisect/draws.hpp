#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/trace.hpp>

namespace lockstep {

/// The first thing that two runs of one system did differently with one random stream.
struct DrawDifference {
    enum class Kind {
        /// One side drew more often. Only that side's draw is set.
        extra,
        /// Two draws of one expression were taken in opposite orders.
        order,
        result,
        /// The same result, drawn at another line.
        place,
        /// The guilty line draws twice, the compilers differ, and a build gives no columns that would show
        /// the order.
        possible_order,
    };

    Kind kind = Kind::extra;
    std::optional<TracedDraw> a;
    std::optional<TracedDraw> b;
    /// For `extra`: how many more.
    std::uint32_t count = 0;

    /// B's draw if there is one, or else A's.
    const TracedDraw& draw() const { return b ? *b : *a; }
    /// Whether the numbers differ, and not only where they were drawn.
    bool changes_numbers() const { return kind == Kind::extra || (a && b && a->result != b->result); }
};

/// At most one difference for each stream. Draws are matched by stream and entity.
std::vector<DrawDifference> compare_draws(const TracedSystem& a, const TracedSystem& b);

/// A `possible_order`, if both sides draw twice running at `place`.
std::optional<DrawDifference> possible_order_at(const TracedSystem& a, const TracedSystem& b,
                                                const SourcePlace& place);

/// Such as "weapons.cpp:57", without the folder. Empty if the place is not known.
std::string to_text(const SourcePlace& place);

/// Such as "B drew once more from stream `combat`, at weapons.cpp:57".
std::string to_text(const DrawDifference& difference);

}  // namespace lockstep
