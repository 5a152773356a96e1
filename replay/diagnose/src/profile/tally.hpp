#pragma once

#include <map>

#include <lockstep/replay/profile.hpp>

namespace lockstep::detail {

/// Adds up the times of ticks, and keeps only the slowest of them.
class ProfileTally {
public:
    ProfileTally(Nanoseconds budget, std::uint32_t top) : budget_(budget), top_(top) {}

    void add(Tick tick, const std::vector<TimedSystem>& systems);
    /// Fills in the times of `profile`, after at least one `add`.
    void report(Profile& profile) const;

private:
    /// Ticks whose times agree in their leading bits.
    struct Bucket {
        std::uint32_t ticks = 0;
        Nanoseconds longest = 0;
    };

    struct KeptTick {
        Tick tick = 0;
        /// By the index of the system.
        std::vector<Nanoseconds> times;
    };

    std::size_t index_of(std::string_view name);
    Nanoseconds percentile(std::uint32_t percent) const;
    SlowTick blame(Nanoseconds time, const KeptTick& kept) const;

    Nanoseconds budget_;
    std::uint32_t top_;
    std::uint32_t ticks_ = 0;
    std::uint32_t over_budget_ = 0;
    Nanoseconds total_ = 0;
    std::map<std::string, std::size_t, std::less<>> indices_;
    std::vector<SystemProfile> systems_;
    std::vector<Nanoseconds> times_;
    std::map<Nanoseconds, Bucket> buckets_;
    std::multimap<Nanoseconds, KeptTick, std::greater<>> slowest_;
};

}  // namespace lockstep::detail
