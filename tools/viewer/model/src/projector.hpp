#pragma once

#include "runner.hpp"

namespace lockstep::viewer::detail {

/// How the picture gets to a tick.
enum class Motion { jump, forward, reverse };

/// What one side shows. A tick is prepared aside, so that both sides can change at once.
class Projector {
public:
    /// All that is known of one tick.
    struct Still {
        std::optional<Tick> tick;
        Scene scene;
        std::optional<Hash> hash;
        std::optional<TickInput> input;
    };

    Projector(LoadedReplay& loaded, std::size_t most_skipped_events);

    /// Works towards the side's nearest tick to `tick`, and returns whether that is ready to `show`.
    bool prepare(Tick tick, Motion motion, const WorkBudget& budget);
    void show(Tick tick, Motion motion);
    /// Drops the ticks that it has prepared, after an edit.
    void forget() { next_.tick = before_.tick = std::nullopt; }
    /// What a stage needs to follow all that was shown since the last call.
    Cue take_cue();
    /// From 0 to 1.
    float progress(Tick tick) const;

    /// Whether what is on show has lost the run behind it, and must be reached again.
    bool stale() const { return !loaded_.dead && (!at_shown() || shown_.tick > loaded_.last()); }
    const Still& shown() const { return shown_; }
    const Snapshot* snapshot();
    /// The game's own, or the last one while the run is elsewhere. Null if there is none.
    const Image* picture(std::uint32_t player);
    /// The simulation at the tick on show, or null if it is elsewhere.
    std::unique_ptr<Simulation> release();

private:
    bool at_shown() const { return shown_.tick && runner_.at(*shown_.tick); }
    void work_on(Still& still, Tick tick);

    LoadedReplay& loaded_;
    Runner runner_;
    std::size_t most_skipped_events_;
    /// Where the simulating for the tick in preparation began.
    Tick departure_ = 0;
    Still shown_;
    Still next_;
    /// The tick before, from which reverse blends.
    Still before_;
    std::optional<Motion> uncued_;
    Scene skipped_;
    Scene earlier_cue_;
    Scene cue_;
    std::optional<Snapshot> snapshot_;
    Image picture_;
    /// The player of `picture_`, if that is of the tick on show.
    std::optional<std::uint32_t> pictured_;
};

}  // namespace lockstep::viewer::detail
