#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// A way of running a match that must not change it.
enum class Check : std::uint8_t {
    twin,
    restore,
    rollback,
    reuse,
    memory,
    addresses,
    locale,
    queries,
    think,
    threads,
    neighbours,
    freed,
    rounding,
    date,
    time_zone,
    directories,
    unlisted,
};

/// In the order in which reports list them.
std::vector<Check> all_checks();

/// The name on the command line and in reports.
std::string check_name(Check check);

/// Throws `Error`, with a suggestion, for an unknown name.
Check check_named(const std::string& name);

/// One sentence on what a difference under `check` usually means.
std::string_view check_meaning(Check check);

}  // namespace lockstep
