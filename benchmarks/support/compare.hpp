#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "support/target.hpp"

namespace lockstep::bench {

template <class Work>
double seconds_to(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    benchmark::ClobberMemory();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The sample that has `quarters` fourths of the others below it.
inline double quartile(std::vector<double> samples, std::size_t quarters) {
    const auto place = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() * quarters / 4);
    std::nth_element(samples.begin(), place, samples.end());
    return *place;
}

inline double median(const std::vector<double>& samples) { return quartile(samples, 2); }

/// Reports the median as `SIDE_us`, and the interquartile range over the median as `SIDE_spread`.
inline void report_times(benchmark::State& state, const std::string& side,
                         const std::vector<double>& seconds) {
    state.counters[side + "_us"] = median(seconds) * 1e6;
    state.counters[side + "_spread"] = (quartile(seconds, 3) - quartile(seconds, 1)) / median(seconds);
}

/// Reports both sides, `ratio` (our median over the peer's) and `speedup` (its inverse).
inline void report_pair(benchmark::State& state, const std::vector<double>& ours,
                        const std::vector<double>& peer) {
    report_times(state, "ours", ours);
    report_times(state, "peer", peer);
    state.counters["ratio"] = median(ours) / median(peer);
    state.counters["speedup"] = median(peer) / median(ours);
}

/// Whether an untimed call warms the caches before each timed one. Long work needs none.
enum class WarmUp : bool { no, yes };

/// Times `ours` and `peer` by turns, so that both meet the same machine.
template <class Ours, class Peer>
void compare(benchmark::State& state, Ours ours, Peer peer, WarmUp warm_up = WarmUp::yes) {
    std::vector<double> our_seconds;
    std::vector<double> peer_seconds;
    for ([[maybe_unused]] auto iteration : state) {
        if (warm_up == WarmUp::yes) ours();
        our_seconds.push_back(seconds_to(ours));
        if (warm_up == WarmUp::yes) peer();
        peer_seconds.push_back(seconds_to(peer));
    }
    report_pair(state, our_seconds, peer_seconds);
}

}  // namespace lockstep::bench
