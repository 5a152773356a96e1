#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <lockstep/net/match.hpp>

namespace lockstep::net::detail {

/// Hands scenes to the game's presentation, so that each event comes once, however often its tick is played.
class Screen {
public:
    using Sink = std::function<void(const Scene&, SceneKind)>;

    /// With no sink, or for a game with no scene, it does nothing.
    explicit Screen(Sink sink) : sink_(std::move(sink)) {}

    /// Play jumps to another state. Ticks before the last one shown are not shown again.
    void cut();
    /// The ticks after `tick` were guessed wrongly, and will be played again.
    void rewind(Tick tick);
    /// No tick up to `tick` will be played again.
    void settle(Tick tick);

    /// Keeps the new events of a tick that is played again, for the next scene.
    void pass(const Simulation& simulation);
    void show(const Simulation& simulation);

private:
    /// Fills `scene_`, less the events that were shown. Returns false if there is nothing to show.
    bool look(const Simulation& simulation);
    /// Whether a wrong guess already showed `event`. One showing stands for one event only.
    bool claim(const SceneEvent& event);

    Sink sink_;
    Scene scene_;
    Scene unshown_;
    SceneKind kind_ = SceneKind::cut;
    std::optional<Tick> newest_;
    std::optional<Tick> shown_before_cut_;
    /// The events of ticks that may yet be played again.
    std::vector<SceneEvent> shown_;
    /// Those that were shown on a wrong guess, and have not happened again.
    std::vector<SceneEvent> undone_;
};

}  // namespace lockstep::net::detail
