#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include <lockstep/net/match.hpp>
#include <lockstep/net/scene_stream.hpp>

namespace lockstep::net::detail {

/// Hands scenes to the game's presentation, so that each event comes once, however often its tick is played.
/// A rollback plays ticks again, and a shot that was heard on the guess must not be heard twice. So the
/// events of a wrong guess are remembered, and each cancels the nearest like event of the ticks that replace
/// it.
class Presenter {
public:
    using Sink = std::function<void(const Scene&, SceneKind)>;

    /// With no sink, or for a game with no scene, it does nothing.
    explicit Presenter(Sink sink) : sink_(std::move(sink)) {}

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

/// A thin client's picture: the server's scenes, each held until its tick is due, with the player's own
/// entity moved on by the input that is still on its way.
class ThinPresenter {
public:
    /// Either may be empty.
    ThinPresenter(Presenter::Sink sink, Predictor predictor)
        : sink_(std::move(sink)), predictor_(std::move(predictor)) {}

    /// Throws `Error` for bad bytes.
    void add(ByteView message);
    void show_due(const Client& client);

private:
    void predict(Scene& scene, const Client& client) const;

    Presenter::Sink sink_;
    Predictor predictor_;
    SceneReceiver receiver_;
    std::deque<Scene> waiting_;
    SceneKind kind_ = SceneKind::cut;
};

}  // namespace lockstep::net::detail
