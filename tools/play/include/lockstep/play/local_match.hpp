#pragma once

#include <chrono>
#include <functional>

#include <lockstep/present/input/latch.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/clock.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::play {

struct LocalMatchOptions {
    Tick last_tick = limits::last_tick;
    /// Gets the first scene, and then that of every tick. Without it or a commander no scene is made.
    std::function<void(const Scene&)> on_scene;
    /// How many of the last slots are played by bots, as in `Bots`.
    std::uint32_t bots = 0;
};

/// Steps a simulation in real time on what its recorder wrote. It owns no window and reads no clock.
///
/// The latch's players take the first slots. Other slots are absent but for bots, as is a player with no
/// device.
class LocalMatch {
public:
    /// The three must outlive the match.
    LocalMatch(Simulation& simulation, Recorder& recorder, present::InputLatch& latch,
               LocalMatchOptions options = {});

    /// Runs the ticks that a frame's time makes due: at most five, or a third of a second's if that is more.
    void advance(std::chrono::nanoseconds elapsed);
    /// Time and taps count for nothing during a pause.
    void set_paused(bool paused);

    bool paused() const { return paused_; }
    bool finished() const { return tick() >= options_.last_tick; }
    Tick tick() const { return recorder_->tick(); }
    const Simulation& simulation() const { return *simulation_; }
    /// For `Stage::set_blend`.
    float blend() const { return present::to_float(clock_.blend()); }
    /// The ticks that stalls have cost.
    std::uint64_t dropped_ticks() const { return clock_.dropped_ticks(); }

private:
    void step();
    void show();

    Simulation* simulation_;
    Recorder* recorder_;
    present::InputLatch* latch_;
    LocalMatchOptions options_;
    TickClock clock_;
    Bots bots_;
    TickInput input_;
    Scene scene_;
    bool paused_ = false;
    bool thought_ = false;
};

}  // namespace lockstep::play
