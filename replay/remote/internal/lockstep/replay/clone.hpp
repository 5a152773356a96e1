#pragma once

/// Experiments on a game in another process, which leave its match as it is.

#include <lockstep/platform/cloning.hpp>
#include <lockstep/serve/inspection.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep::detail {

class RemoteSimulation;

/// A match whose process may be looked into.
class InspectedMatch {
public:
    static bool is_remote(const Simulation& simulation);

    /// Throws `Error` if its process cannot be. It must be remote.
    explicit InspectedMatch(Simulation& simulation);

    /// While a `Clone` lives, this is the clone's. If that dies, calls throw `Error`.
    Simulation& simulation() const;
    platform::ProcessId process() const;
    /// Throws what the caller's `RemoteOptions::check_interrupt` does.
    void check_interrupt() const;

    protocol::Located locate(const std::vector<std::string>& paths,
                             const std::vector<std::uint64_t>& addresses = {}) const;
    std::vector<protocol::Layout> layouts() const;

private:
    friend class Clone;

    RemoteSimulation& remote_;
    platform::ProcessId process_ = 0;
};

/// An exact copy of a match's process, or of the newest clone's, that stands in for it while this lives. Two
/// clones of one process that do the same get the same addresses, so one can learn where a field will be, and
/// the next can watch that place.
class Clone {
public:
    explicit Clone(const InspectedMatch& match);
    Clone(const Clone&) = delete;
    Clone& operator=(const Clone&) = delete;
    ~Clone();

    platform::ProcessId process() const { return process_; }

    /// Starts a step, or goes on with one, until that many of its systems have ended. The clone can then
    /// save, locate and be cloned.
    protocol::Pause advance(const TickInput& input, std::uint32_t systems);
    /// The same in two halves, for a clone that a debugger slows. Both sides of a comparison can then run at
    /// once.
    void start_advance(const TickInput& input, std::uint32_t systems);
    protocol::Pause finish_advance();

private:
    RemoteSimulation& remote_;
    platform::ProcessId process_ = 0;
    std::size_t depth_;
    Tick tick_;
};

}  // namespace lockstep::detail
