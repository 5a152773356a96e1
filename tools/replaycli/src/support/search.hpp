#pragma once

/// What `fuzz` and `shrink` share.

#include <chrono>
#include <optional>
#include <string>

#include <lockstep/replay/audit/audit.hpp>
#include <lockstep/replay/fuzz/fault.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// `--seconds N`, which `SearchLimit` reads.
Option seconds_option();

/// Ends a search, with its result so far, when its time is up or the user interrupts.
class SearchLimit {
public:
    explicit SearchLimit(const Context& context);

    /// Call between two matches. Throws `Cancelled`.
    void check() const;
    std::uint64_t seconds_spent() const;
    std::optional<std::uint32_t> seconds() const { return seconds_; }

private:
    const Console& console_;
    std::chrono::steady_clock::time_point start_;
    std::optional<std::uint32_t> seconds_;
};

/// As `remote_options`, but a short `--timeout` does not bound a start.
RemoteOptions search_remote_options(const Context& context);

/// Gives the game `name` in processes of its own, so that its crash is not the tool's.
GameFactory isolated_game(const Context& context, const std::string& name);

Json fault_json(const Fault& fault);

}  // namespace lockstep::cli
