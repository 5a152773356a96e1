#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <lockstep/replay/recording_check.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {

namespace detail {
class Run;
}

/// An exception that a game threw while it stepped on the input of `tick`. If it was no step that failed,
/// `where` says what did, such as "in an invariant", and the state was that of `tick`.
class StepError : public Error {
public:
    StepError(Tick tick, const std::string& cause, std::string_view where = {});
    Tick tick() const { return tick_; }
    bool in_step() const { return where_.empty(); }
    const std::string& where() const { return where_; }
    /// The game's own words, or such as "it was killed by signal 11 (Segmentation fault)".
    const std::string& cause() const { return cause_; }

protected:
    StepError(const char* subject, Tick tick, const std::string& cause, std::string_view where);

private:
    Tick tick_;
    std::string where_;
    std::string cause_;
};

/// A game's process crashed, exited, hung or talked nonsense while its state was that of `tick()`, so for a
/// step that is the tick whose input ran. Every later use of that simulation throws it again.
class ChildFailure : public StepError {
public:
    ChildFailure(Tick tick, const std::string& cause, bool hung = false, std::string signal = {},
                 std::string_view where = {});

    /// Such as "signal 11 (Segmentation fault)", whether or not a shell stood between. Empty if none ended
    /// it.
    const std::string& signal() const { return signal_; }
    /// Whether it was ended because no answer came within the timeout.
    bool hung() const { return hung_; }

private:
    bool hung_;
    std::string signal_;
};

/// Whether a signal ended a game's process.
inline bool is_crash(const Error& error) {
    const auto* child = dynamic_cast<const ChildFailure*>(&error);
    return child != nullptr && !child->signal().empty();
}

/// The ticks whose hash will be asked for while a `Player` runs ahead.
enum class Hashing { none, recorded, every_tick };

/// Runs a game through a replay.
class Player {
public:
    /// Starts at the replay's first tick. Throws `Error` if the game has another name or other controls, or
    /// cannot take the replay's setup or starting snapshot.
    Player(Replay replay, Game game);
    Player(Player&&) noexcept;
    Player& operator=(Player&&) noexcept;
    ~Player();

    const Replay& replay() const { return replay_; }
    /// A seek may replace this object.
    const Simulation& simulation() const;
    Tick tick() const;
    /// Whether the last hash is reached. Pending inputs can still be stepped.
    bool at_end() const { return tick() >= replay_.last_tick(); }

    /// The hash that the replay stores for this tick, if any.
    std::optional<Hash> recorded_hash() const { return recorded_hash_; }
    /// How the state stands to that hash; `same` if there is none.
    TickCheck check() const;
    bool matches() const { return check().same(); }
    /// What does the comparing, also after the game's field lists have changed.
    const RecordingCheck& recording() const { return *recording_; }

    /// Runs the input of `tick()` and returns `matches()`. Throws `Error` if there is no such input. After a
    /// `StepError` the state is unreliable until a seek.
    bool step();
    /// As `step`, through `Simulation::trace`.
    bool trace(const TraceOptions& options, const TraceReport& report);

    /// Leaves the step to `step`, which must run that input once, as under a timer. It takes no hash.
    void step_with(const std::function<void(Simulation&, const TickInput&)>& step);

    /// Lets a game in another process run on to `tick` meanwhile, so that `step` seldom waits and several
    /// players work at once. Before that tick, `simulation()` gives only its tick, its abilities and the
    /// hashes that `hashing` names, and throws `Error` for the rest. A seek or `run_to` is allowed at any
    /// time. With `invariants`, it also gives each tick's `violations`, once.
    void run_ahead(Tick tick, Hashing hashing = Hashing::every_tick, bool invariants = false);

    /// Goes to `tick` by the game's own steps, with no keyframe and no hashing on the way, and returns
    /// `matches()`. It starts again if it is past that tick. Progress is in ticks.
    bool run_to(Tick tick, const Progress& progress = {});

    /// Goes to `tick`, forwards or backwards, and returns `matches()`. It starts from a keyframe if the game
    /// can restore and that leads to the stored hash, and otherwise re-simulates. So a seek to the present
    /// tick tells whether a step that did not match was the fault of a keyframe. Progress is in ticks.
    bool seek(Tick tick, const Progress& progress = {});

    /// The tick of the last keyframe that a seek passed over because it did not lead to the stored hash.
    std::optional<Tick> rejected_keyframe() const { return rejected_keyframe_; }
    /// Why the game would not load that keyframe; empty if it did.
    const std::string& keyframe_refusal() const { return keyframe_refusal_; }

    /// For the parts of the library that ask more of a game in another process.
    const detail::Run& run() const { return *run_; }

private:
    void restart();
    void check_tick(Tick tick) const;
    void jump_to_keyframe(Tick after, Tick target);
    bool try_keyframe(Tick tick, Hash recorded);

    Replay replay_;
    Game game_;
    HashCursor hashes_;
    std::unique_ptr<detail::Run> run_;
    std::unique_ptr<RecordingCheck> recording_;
    std::optional<Hash> recorded_hash_;
    /// The keyframe that the present run started from, if it did.
    std::optional<Tick> resumed_from_;
    std::optional<Tick> rejected_keyframe_;
    std::string keyframe_refusal_;
};

}  // namespace lockstep
