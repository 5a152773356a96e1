#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/states.hpp>

namespace lockstep {

/// How the state of one tick stands to the one that was recorded.
struct TickCheck {
    enum class Result { same, differs, not_compared };

    Result result = Result::same;
    /// The state's hash, taken through the replay's field lists where that can be done.
    Hash hash = 0;
    /// For `not_compared`: what stands in the way, such as "state.gold is gone".
    std::string obstacle;

    bool same() const { return result == Result::same; }
};

/// Compares a running match with its recording. Every tool does so through this.
///
/// A hash covers the bytes of a state, so a new or moved field changes all of them though play is the same. A
/// replay has its field lists, so the present state is then encoded by those, and that is hashed. This needs
/// neither the old build nor stored states. See docs/reference/regressions.md.
class RecordingCheck {
public:
    /// `first` is a match of `game` at the replay's first tick.
    RecordingCheck(Replay replay, const GameInfo& game, const Simulation& first);

    /// How the game's field lists differ from those of the recording.
    const std::vector<std::string>& schema_changes() const { return schema_changes_; }
    /// Whether `check` needs the whole state, and not only its hash.
    bool needs_states() const { return method_ != Method::hashes; }
    /// Whether `check` may ask the simulation for more than its hash. Beside a game's own checksum, it
    /// compares the fields wherever the replay stores them.
    bool asks_for_states() const {
        return needs_states() || by_stored_fields_ || replay_.header().hashes_nan_bits;
    }
    /// Whether a loaded keyframe has all that play would have given.
    bool trusts_keyframes() const { return !needs_states() && schema_changes_.empty(); }
    /// Whether a state has been found to be the same though its own hash is not the recorded one.
    bool has_reencoded() const { return has_reencoded_; }

    /// `recorded` is the replay's hash of the simulation's tick.
    TickCheck check(const Simulation& simulation, Hash recorded);

    /// The same by a state of that tick from the old side, which leaves nothing to be guessed.
    TickCheck check(const Snapshot& present, const Snapshot& old) const;

    /// `present` under the replay's field lists, for a diff with a recorded state. It is returned as it is if
    /// that cannot be done. `old`, of the same tick, supplies the fields that are removed.
    Snapshot as_recorded(Snapshot present, const Snapshot* old = nullptr) const;

private:
    enum class Method {
        hashes,
        reencoding,
        /// The game has a hash of its own, which has changed with its fields.
        stored_states,
    };

    TickCheck check_reencoded(const Snapshot& present, Hash recorded) const;

    Replay replay_;
    FormerFields former_;
    StateCursor stored_;
    std::vector<std::string> schema_changes_;
    Method method_ = Method::hashes;
    /// Any recorded state, for the likely values of fields that are removed.
    std::optional<Snapshot> sample_;
    bool has_reencoded_ = false;
    bool by_stored_fields_ = false;
};

/// A line for each way in which `game` is not the build of the recording: its tick rate, its revisions, and
/// then `schema_changes`.
std::vector<std::string> changes_since(const ReplayHeader& recorded, const GameInfo& game,
                                       const std::vector<std::string>& schema_changes);

/// A state of an earlier build with its renamed fields under their present names, ready for
/// `Simulation::load`.
Snapshot with_present_names(const Snapshot& earlier, const FormerFields& former);

}  // namespace lockstep
