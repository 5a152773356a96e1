#pragma once

#include <string>

#include <lockstep/replay/bisect.hpp>

#include "support/console.hpp"

namespace lockstep::cli {

/// A bisection, with what the command line adds to it.
struct BisectReport {
    Bisection result;
    std::uint32_t tick_rate = 0;
    /// What each side is: a file or a build.
    std::string a;
    std::string b;
    /// For each side that ran, the command that stops a debugger before the system; empty if there is none.
    std::string debug_a;
    std::string debug_b;
    /// The sides are peers, of which neither had a majority.
    bool undecided = false;

    std::vector<std::string> notes() const;
};

/// What follows the two values in a row, such as "   1 ULP"; empty unless they are floats.
std::string distance_text(const Difference& difference);
/// The likely cause, if the differences are those of one rounding.
std::optional<std::string> rounding_hint(const FieldDifferences& fields);

Json field_rows_json(const FieldDifferences& fields);
Json draw_rows_json(const std::vector<DrawDifference>& draws);

void print_bisection(Console& console, const BisectReport& report);
Json bisection_json(const BisectReport& report);

}  // namespace lockstep::cli
