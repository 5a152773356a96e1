#include "profile/tally.hpp"

#include <algorithm>
#include <bit>

namespace lockstep::detail {
namespace {

Nanoseconds leading_bits_of(Nanoseconds time) {
    constexpr int kept_bits = 10;
    const int dropped = std::max(64 - std::countl_zero(time) - kept_bits, 0);
    return time >> dropped << dropped;
}

}  // namespace

std::size_t ProfileTally::index_of(std::string_view name) {
    if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
    if (systems_.size() >= Profile::most_systems && name != Profile::hashing) name = Profile::others;
    const auto [place, added] = indices_.emplace(name, systems_.size());
    if (added) {
        systems_.push_back({.name = std::string(name)});
        times_.push_back(0);
    }
    return place->second;
}

void ProfileTally::add(Tick tick, const std::vector<TimedSystem>& systems) {
    std::fill(times_.begin(), times_.end(), 0);
    Nanoseconds time = 0;
    for (const TimedSystem& system : systems) {
        const std::size_t index = index_of(system.name);
        times_[index] += system.time;
        time += system.time;
    }
    for (std::size_t i = 0; i < systems_.size(); ++i) {
        SystemProfile& system = systems_[i];
        system.total += times_[i];
        if (times_[i] > system.worst || system.worst_tick == 0) {
            system.worst = times_[i];
            system.worst_tick = tick;
        }
    }
    ++ticks_;
    total_ += time;
    if (time > budget_) ++over_budget_;
    Bucket& bucket = buckets_[leading_bits_of(time)];
    ++bucket.ticks;
    bucket.longest = std::max(bucket.longest, time);

    if (slowest_.size() == top_) {
        if (top_ == 0 || time <= slowest_.rbegin()->first) return;
        slowest_.erase(std::prev(slowest_.end()));
    }
    slowest_.emplace(time, KeptTick{tick, times_});
}

Nanoseconds ProfileTally::percentile(std::uint32_t percent) const {
    const std::uint64_t rank = (std::uint64_t{ticks_} * percent + 99) / 100;
    auto bucket = buckets_.begin();
    for (std::uint64_t seen = bucket->second.ticks; seen < rank; seen += bucket->second.ticks) ++bucket;
    return bucket->second.longest;
}

SlowTick ProfileTally::blame(Nanoseconds time, const KeptTick& kept) const {
    // Where no system is above its mean, the longest is blamed.
    const auto guilt = [&](std::size_t i) {
        const Nanoseconds own = kept.times[i];
        return std::pair(own - std::min(own, systems_[i].total / ticks_), own);
    };
    std::size_t blamed = 0;
    for (std::size_t i = 1; i < kept.times.size(); ++i) {
        if (guilt(i) > guilt(blamed)) blamed = i;
    }
    return {kept.tick, time, systems_[blamed].name, kept.times[blamed]};
}

void ProfileTally::report(Profile& profile) const {
    profile.budget = budget_;
    profile.over_budget = over_budget_;
    profile.total = total_;
    profile.p50 = percentile(50);
    profile.p90 = percentile(90);
    profile.p99 = percentile(99);
    profile.worst = percentile(100);
    profile.systems = systems_;
    std::sort(profile.systems.begin(), profile.systems.end(),
              [](const SystemProfile& a, const SystemProfile& b) {
                  return a.total != b.total ? a.total > b.total : a.name < b.name;
              });
    profile.slowest.reserve(slowest_.size());
    for (const auto& [time, kept] : slowest_) profile.slowest.push_back(blame(time, kept));
}

}  // namespace lockstep::detail
