#pragma once

/// Targets and skips, which travel to the reporter in a benchmark's counters and error message.

#include <string>
#include <string_view>

#include <benchmark/benchmark.h>

namespace lockstep::bench {

inline constexpr std::string_view at_most_suffix = ":at_most";
inline constexpr std::string_view at_least_suffix = ":at_least";
inline constexpr std::string_view skip_prefix = "skipped: ";

/// Gives the counter `figure` a target, which the table shows as met or missed.
inline void at_most(benchmark::State& state, std::string figure, double limit) {
    state.counters[figure.append(at_most_suffix)] = limit;
}

inline void at_least(benchmark::State& state, std::string figure, double limit) {
    state.counters[figure.append(at_least_suffix)] = limit;
}

/// For something optional that is absent. Any other error fails the run.
inline void skip(benchmark::State& state, std::string_view why) {
    state.SkipWithError(std::string(skip_prefix).append(why).c_str());
}

}  // namespace lockstep::bench
