#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include <benchmark/benchmark.h>

namespace lockstep::bench {

/// The time of one call, after an untimed one that warms the caches for it.
template <class Work>
double warm_seconds(Work& work) {
    work();
    const auto start = std::chrono::steady_clock::now();
    work();
    benchmark::ClobberMemory();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> samples) {
    const auto middle = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() / 2);
    std::nth_element(samples.begin(), middle, samples.end());
    return *middle;
}

/// Times `ours` and `peer` by turns, so that both meet the same machine. Reports each median in microseconds,
/// `ratio` (our time over the peer's) and `speedup` (its inverse).
template <class Ours, class Peer>
void compare(benchmark::State& state, Ours ours, Peer peer) {
    std::vector<double> our_seconds;
    std::vector<double> peer_seconds;
    for ([[maybe_unused]] auto iteration : state) {
        our_seconds.push_back(warm_seconds(ours));
        peer_seconds.push_back(warm_seconds(peer));
    }
    const double our_median = median(our_seconds);
    const double peer_median = median(peer_seconds);
    state.counters["ours_us"] = our_median * 1e6;
    state.counters["peer_us"] = peer_median * 1e6;
    state.counters["ratio"] = our_median / peer_median;
    state.counters["speedup"] = peer_median / our_median;
}

}  // namespace lockstep::bench
