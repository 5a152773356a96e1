#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/divergence.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/verify.hpp>

namespace lockstep {

enum class RegressionVerdict {
    /// Every stored hash was reproduced.
    same,
    /// The field lists have changed, and all that was recorded agrees on every tick that has a hash. A pass.
    same_play,
    differs,
    /// The game threw, crashed or hung, or broke an invariant.
    failed,
    /// The recording was never closed. Nothing was played.
    unfinished,
    no_ticks,
    /// The field lists have changed, and a field or a tick of the recording could not be compared.
    not_compared,
};

/// Where the old side's states came from.
enum class OldSide {
    /// Only the stored hashes.
    hashes,
    /// The present code, which reproduces the recording on the replay's own content.
    own_content,
    against,
    states,
    keyframes,
};

/// Such as `same_play`: the enumerator's name.
std::string to_text(RegressionVerdict verdict);
std::string to_text(OldSide side);

/// What the present code and content make of a replay. In every difference, A is old and B is new. The
/// divergence is set for `differs`; for `not_compared`, its tick is the first that was not compared.
struct Regression : Divergence {
    RegressionVerdict verdict = RegressionVerdict::no_ticks;
    /// The steps up to the last tick that was compared, one that differed included.
    std::uint32_t ticks = 0;
    /// How many of those steps were compared. It is less than `ticks` if hashes are sparse.
    std::uint32_t compared = 0;
    OldSide old_side = OldSide::hashes;
    /// For `not_compared`: what stands in the way, such as "state.gold is gone".
    std::string obstacle;
    /// And the later ticks on which the fields that are left agree, if keyframes were all the evidence.
    std::vector<Tick> compared_ticks;
    std::vector<std::string> schema_changes;
    /// The replay's, if the game's is another. The verdict is then `differs`, whatever the hashes say.
    std::optional<std::uint32_t> old_tick_rate;
    /// The parts that have changed since the recording, unless they are known not to be the cause.
    std::vector<RevisionChange> revisions;
    /// The content keys that changed, as `FILE: KEY`, and the overrides, as `--set KEY`.
    std::vector<Difference> content;
    /// How the match ends differently, most telling first: the `Outcome`, then HUD values or fields.
    std::vector<Difference> outcome;
    /// The tick of `outcome`, if the endings could be compared.
    std::optional<Tick> outcome_tick;
    /// Set for `failed`, and for `differs` if the game fails later on.
    std::optional<GameFailure> failure;
    std::optional<BrokenInvariant> broken_invariant;
    std::vector<Note> notices;

    bool ok() const { return verdict == RegressionVerdict::same || verdict == RegressionVerdict::same_play; }
};

/// One line, such as "differs at tick 31 (0:02.06), in system `weapons`".
std::string regression_headline(const Regression& result, std::uint32_t tick_rate);

struct RegressionOptions {
    /// The present content, if it is not the game's own.
    ContentFiles content;
    /// An old build, which plays the replay's own content. It starts only if a hash differs, or to supply the
    /// ticks between sparse hashes.
    std::optional<Game> against;
    /// Checks the intact part of a recording that was never closed.
    bool allow_unfinished = false;
    /// Laid over the replay's own.
    std::map<std::string, std::string> overrides;
    /// Checks the game's invariants on every tick.
    bool invariants = true;
    StepOptions step;
    /// In ticks, once for each run through the replay.
    Progress progress;
};

/// Plays the input of `replay` on `present`, with the present content and the replay's overrides, and
/// explains any difference. Controls are matched by name, and a new one stays at rest. A pass on every tick's
/// hash starts one match. Throws `Error` if the game cannot play it at all, as when a level or a used control
/// is gone, or if the ticks between hashes need an old build that does not reproduce the replay.
Regression check_replay(const Replay& replay, const Game& present, const RegressionOptions& options = {});

}  // namespace lockstep
