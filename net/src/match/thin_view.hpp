#pragma once

#include <deque>

#include <lockstep/net/match.hpp>
#include <lockstep/net/scene_stream.hpp>

#include "match/screen.hpp"

namespace lockstep::net::detail {

/// A thin client's picture: the server's scenes, each held until its tick is due, with the player's own
/// entity moved on by the input that is still on its way.
class ThinView {
public:
    /// Either may be empty.
    ThinView(Screen::Sink sink, Predictor predictor)
        : sink_(std::move(sink)), predictor_(std::move(predictor)) {}

    /// Throws `Error` for bad bytes.
    void add(ByteView message);
    void show_due(const Client& client);

private:
    void predict(Scene& scene, const Client& client) const;

    Screen::Sink sink_;
    Predictor predictor_;
    SceneReceiver receiver_;
    std::deque<Scene> waiting_;
    SceneKind kind_ = SceneKind::cut;
};

}  // namespace lockstep::net::detail
