#pragma once

#include <filesystem>

#include <lockstep/devices/devices.hpp>
#include <lockstep/play/local_match.hpp>
#include <lockstep/play/player_views.hpp>
#include <lockstep/present/sfml/speaker.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep::editor {

/// A level that one player is playing, and its recording.
class LiveTrial {
public:
    /// Throws `Error` if the content cannot be played.
    LiveTrial(const Game& game, const Setup& setup, const std::shared_ptr<const present::Looks>& looks,
              std::filesystem::path path);

    void handle(const present::WindowEvent& event, sf::Vector2u window_size) {
        devices_.handle(event, window_size);
    }
    /// Throws what the game throws.
    void advance(std::chrono::nanoseconds elapsed, float window_aspect);
    /// Closes the recording, and returns its path.
    std::filesystem::path finish();

    Tick tick() const { return match_.tick(); }
    const present::Stage& stage() const { return stage_; }
    const present::View& view() const { return views_.views().front(); }
    std::vector<std::string> bindings() const;

private:
    void show(const Scene& scene);

    std::filesystem::path path_;
    std::unique_ptr<Simulation> simulation_;
    Recorder recorder_;
    present::InputLatch latch_;
    present::Devices devices_{latch_};
    present::Speaker speaker_;
    play::PlayerViews views_{{0}, false};
    present::Stage stage_;
    /// Starting takes a while, which should not count as time played.
    bool started_ = false;
    play::LocalMatch match_;
};

}  // namespace lockstep::editor
