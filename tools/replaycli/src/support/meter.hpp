#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include <lockstep/sim/base/progress.hpp>

#include "support/console.hpp"

namespace lockstep::cli {

/// Shows the progress of one piece of work: a bar on a terminal, and elsewhere a log line now and then. Quick
/// work shows nothing.
class Meter {
public:
    using Clock = std::chrono::steady_clock;

    /// `activity` is a word such as "verifying", and `unit` one such as "ticks".
    Meter(Console& console, std::string activity, std::string unit = "ticks");
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter() { console_.show_status(""); }

    /// Throws `Cancelled` if the user wants the work cancelled.
    void update(std::uint64_t done, std::uint64_t total);

    /// `update` for the library to call, while this object lives.
    Progress callback() {
        return [this](std::uint64_t done, std::uint64_t total) { update(done, total); };
    }

private:
    void show(std::uint64_t done, std::uint64_t total);

    Console& console_;
    std::string activity_;
    std::string unit_;
    Clock::duration interval_;
    Clock::time_point next_;
};

}  // namespace lockstep::cli
