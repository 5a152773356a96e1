#pragma once

/// Looks for nondeterminism on one machine. See docs/reference/bisect-and-audit.md.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/audit/check.hpp>
#include <lockstep/replay/divergence.hpp>
#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep {

/// Gives a game that shares nothing with any earlier one, usually `remote_game(command, options)`.
/// A factory of games in this process may ignore the options; `memory`, `addresses` and `locale` then test
/// nothing, and should be left out. `threads` skips itself.
using GameFactory = std::function<Game(const RemoteOptions& options)>;

struct AuditOptions {
    std::vector<Check> checks = all_checks();
    /// The most steps to run; by default all, pending input included.
    std::optional<std::uint32_t> ticks;
    /// For every run, such as its timeout. The checks add their own disturbances.
    RemoteOptions remote;
    /// In ticks. It starts again when a finding is run once more to explain it.
    Progress progress;
    /// Whether to use a debugger, to name lines and variables and for the check `unlisted`.
    bool debugger = true;
};

/// A variable that affects play, and is not in the listed state.
struct HiddenState {
    std::string name;
    /// The type that it is a member of; empty for a global or a static.
    std::string owner;
    /// The tick nearest before the finding on which a plain run changes it, and the write. Empty if none
    /// does.
    std::optional<Tick> written_at;
    Stack stack;
};

/// The first place at which a check's run, B, parted from the reference, A. For a failure, the tick is the
/// one whose input was next or running. The fields are from the very runs that differed. The system and the
/// draws are from a traced run, and are empty if the state changed between two steps or that run did not
/// differ.
struct Finding : Divergence {
    Check check = Check::twin;
    /// The game's exception, crash or hang, if that is the finding.
    std::optional<std::string> failure;
    /// The reference differs from the recorded hash, and not from another run.
    bool against_recording = false;
    /// Whether a second attempt gave the same result on the same tick.
    bool repeats = false;
    /// Other checks that the same bug has tripped.
    std::vector<Check> also;
    /// Each is proved: given the other run's value, one run plays as the other does. Several are needed
    /// together.
    std::vector<HiddenState> hidden;
    /// Of a crash.
    Stack stack;

    /// One sentence on what such a finding usually means.
    std::string meaning() const;
};

/// A check, or a part of one such as `queries.scene`, that did not run.
struct SkippedCheck {
    std::string name;
    std::string reason;
};

struct Audit {
    /// The steps that the reference ran.
    std::uint32_t ticks = 0;
    std::vector<Check> ran;
    std::vector<SkippedCheck> skipped;
    /// At most one for each check and for each bug, earliest first.
    std::vector<Finding> findings;

    /// Checking nothing is not a pass.
    bool ok() const { return ticks > 0 && !ran.empty() && findings.empty(); }
};

/// Runs the replay's input on a reference beside a variant for each check, and compares every tick. Throws
/// `Error` if the game cannot play the replay.
Audit audit(const Replay& replay, const GameFactory& fresh_game, const AuditOptions& options = {});

}  // namespace lockstep
