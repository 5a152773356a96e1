#pragma once

#include <memory>

#include <lockstep/replay/audit/audit.hpp>
#include <lockstep/replay/run.hpp>

namespace lockstep::detail {

/// It writes numbers as 1.234,5.
inline constexpr const char* audit_locale = "de_DE.UTF-8";

/// What all runs of one audit share.
struct AuditPlan {
    const Replay& replay;
    const GameFactory& fresh_game;
    const Progress& progress;
    /// How a run is started, before its check changes anything.
    RemoteOptions plain;
    /// The last state to compare.
    Tick end = 0;
    bool debugger = true;
    /// The runs keep to one tick, so they share a cursor.
    InputSource inputs;

    void report(Tick tick, Tick last) const;
};

/// Says which run to make, so that it can be made again.
struct Variation {
    Check check = Check::twin;
    /// Tells apart the runs of one check.
    std::uint32_t number = 0;
    /// From this tick on, `restore` loads every state into a fresh process.
    std::optional<Tick> thorough_from;

    friend bool operator==(const Variation&, const Variation&) = default;
};

/// One match under audit. This base is a plain run; a check's run treats its match badly between steps.
class AuditRun {
public:
    AuditRun(const AuditPlan& plan, Game game);
    AuditRun(const AuditRun&) = delete;
    AuditRun& operator=(const AuditRun&) = delete;
    virtual ~AuditRun() = default;

    /// `disturb` may replace this object.
    Simulation& simulation() { return run_.simulation(); }
    bool is_remote() const { return run_.remote() != nullptr; }

    void step() { run_.step(); }

    /// Lets a game in another process go on to `tick` without waiting to be asked, if this run does nothing
    /// between steps. Until then only its `full_hash` may be read.
    void run_ahead(Tick tick);

    /// Does what should change nothing, in the state of `tick`, which may be the last. The same calls in a
    /// new run do the same.
    virtual void disturb(Tick /*tick*/) {}

    /// Whether `disturb` does anything.
    virtual bool disturbs() const { return false; }

    /// Whether the match so far gave this run no chance to differ.
    virtual bool idle() const { return false; }

protected:
    const AuditPlan& plan_;
    Game game_;
    Run run_;
};

/// Runs one of the caller's callbacks. Whatever that throws is nested in a `Cancelled`, which the code that
/// takes exceptions for the game's failures lets through.
template <class Callback>
void call_caller(const Callback& callback) {
    try {
        callback();
    } catch (...) {
        std::throw_with_nested(Cancelled());
    }
}

/// For a check that the game's own process must take part in: why it cannot run, if it cannot.
std::optional<std::string> obstacle_to(Check check, const AuditPlan& plan);

/// The runs that make up `check`.
std::vector<Variation> variations_of(Check check);

/// Starts a run at the replay's first tick. The default variation is the reference.
std::unique_ptr<AuditRun> start_run(const AuditPlan& plan, const Variation& variation = {});

}  // namespace lockstep::detail
