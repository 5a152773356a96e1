#pragma once

#include <exception>
#include <memory>
#include <optional>

#include <lockstep/replay/run.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/replay/stored_simulation.hpp>
#include <lockstep/replay/tick_view.hpp>

#include "loaded_replay.hpp"

namespace lockstep::viewer::detail {

enum class Shortcuts { none, keyframes };

/// What `Runner::check` finds on one tick.
struct Checked {
    /// The game's; with no game, the recorded one.
    std::optional<Hash> hash;
    /// The same through the replay's field lists, if that can be told.
    std::optional<Hash> as_recorded;
    bool matches = true;
};

/// One run through a replay, a piece of work at a time. With no game it reads what the replay stores.
class Runner {
public:
    /// Only the one that is `on_show` may be given the host's own process.
    Runner(LoadedReplay& loaded, Shortcuts shortcuts, bool on_show = false);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    bool at(Tick tick) const { return usable() && tick_ == tick; }
    Tick tick() const { return tick_; }
    /// Does one start, restore or step towards `target`, where it must not be yet.
    void move_towards(Tick target);

    /// Hashes the state, and notes a mismatch on the replay.
    Checked check();
    std::optional<Hash> recorded_hash() {
        return loaded_.is_recorded(tick_) ? hashes_.at(tick_) : std::nullopt;
    }
    /// The present tick, until the next move or the next such view.
    cases::TickView view();
    void scene(Scene& out);
    std::optional<Snapshot> snapshot();
    void picture(std::uint32_t player, Image& out) { run_->simulation().picture(player, out); }
    /// Nothing at the end.
    std::optional<TickInput> input();
    /// Hands over the simulation. The next move starts another.
    std::unique_ptr<Simulation> release();

    /// Runs `action`, which uses this runner. If that throws, the run is over and this returns the cause.
    template <class Action>
    std::optional<std::string> attempt(Action action) {
        std::string cause = "an exception of an unknown type";
        try {
            action();
            return std::nullopt;
        } catch (const std::exception& error) {
            cause = lockstep::detail::game_message(error);
        } catch (...) {  // NOLINT(bugprone-empty-catch): the cause is set above
        }
        release();
        return cause;
    }

    /// As `attempt`, and a failure ends the replay here.
    template <class Action>
    void or_fail(Action action) {
        if (const std::optional<std::string> cause = attempt(action)) loaded_.fail(tick_, *cause);
    }

private:
    bool usable() const;
    std::unique_ptr<Simulation> spare_simulation();
    void resume_at(std::unique_ptr<Simulation> simulation, Tick keyframe);
    bool take_shortcut(Tick target);
    std::optional<Tick> file_keyframe(Tick target) const;
    void load_file_keyframe(Tick tick);
    void restore(const Keyframes::Entry& keyframe);
    void restart();
    void step(Tick target);
    void keep_keyframe();

    LoadedReplay& loaded_;
    std::optional<Game> game_;
    Shortcuts shortcuts_;
    /// Every run of this runner shares it, and so its decoded block.
    InputTrack::Cursor inputs_;
    lockstep::detail::InputSource source_ = [this](Tick tick, const Simulation&) -> const TickInput& {
        return inputs_.at(tick);
    };
    HashCursor hashes_;
    StateCursor states_;
    /// For what the game lacks, or with no game.
    lockstep::detail::StoredSimulation stored_;
    cases::StateReader reader_;
    /// How many of the edits came before the last move.
    std::size_t edits_seen_ = 0;
    /// Nothing without a game, or before the first move.
    std::optional<lockstep::detail::Run> run_;
    Tick tick_;
    bool placed_ = false;
    /// The keyframe at which this run began, if any.
    std::optional<Tick> restored_;
    /// Whether the replay's first mismatch was known by then.
    bool knew_divergence_ = false;
    /// Off once one of them has failed to give its recorded hash.
    bool use_file_keyframes_ = true;
};

}  // namespace lockstep::viewer::detail
