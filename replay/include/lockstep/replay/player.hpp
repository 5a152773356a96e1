#pragma once

#include <memory>
#include <optional>
#include <string>

#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {

/// An exception that a game threw while it stepped on the input of `tick`.
class StepError : public Error {
public:
    StepError(Tick tick, const std::string& cause);
    Tick tick() const { return tick_; }

private:
    Tick tick_;
};

/// Runs a game through a replay.
class Player {
public:
    /// Starts at the replay's first tick. Throws `Error` if the game has another name or other controls, or
    /// cannot take the replay's setup or starting snapshot.
    Player(Replay replay, Game game);

    const Replay& replay() const { return replay_; }
    /// A seek may replace this object.
    const Simulation& simulation() const { return *simulation_; }
    Tick tick() const { return tick_; }
    /// Whether the last hash is reached. Pending inputs can still be stepped.
    bool at_end() const { return tick_ >= replay_.last_tick(); }

    /// The hash that the replay stores for this tick, if any.
    std::optional<Hash> recorded_hash() const { return recorded_hash_; }
    /// False if the replay stores a hash for this tick and the state has another.
    bool matches() const;

    /// Runs the input of `tick()` and returns `matches()`. Throws `Error` if there is no such input. After a
    /// `StepError` the state is unreliable until a seek.
    bool step();

    /// Goes to `tick`, forwards or backwards, and returns `matches()`. It starts from a keyframe if the game
    /// can restore and that leads to the stored hash, and otherwise re-simulates. Progress is in ticks.
    bool seek(Tick tick, const Progress& progress = {});

    /// The tick of the last keyframe that a seek passed over because it did not lead to the stored hash.
    std::optional<Tick> rejected_keyframe() const { return rejected_keyframe_; }

private:
    void restart();
    bool run_to(Tick tick, const Progress& progress);
    bool jump_to_keyframe(Tick after, Tick target);
    bool try_keyframe(Tick tick, Hash recorded);
    void advance();
    void arrive(Tick tick);

    Replay replay_;
    Game game_;
    InputCursor inputs_;
    HashCursor hashes_;
    std::unique_ptr<Simulation> simulation_;
    Tick tick_ = 0;
    bool broken_ = false;
    std::optional<Hash> recorded_hash_;
    std::optional<Tick> rejected_keyframe_;
};

}  // namespace lockstep
