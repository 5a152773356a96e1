#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <string>

#include <lockstep/devices/devices.hpp>
#include <lockstep/present/stage.hpp>
#include <lockstep/sim/clock.hpp>
#include <lockstep/viewer/playback.hpp>

#include "cameras.hpp"

namespace lockstep::viewer {

/// A branch in which the user plays one player, while the others do as they were recorded.
class Takeover {
public:
    /// Throws `Error` if `playback` cannot branch here.
    Takeover(Playback& playback, std::uint32_t player);
    Takeover(const Takeover&) = delete;
    Takeover& operator=(const Takeover&) = delete;

    const Branch& branch() const { return branch_; }
    std::uint32_t player() const { return player_; }
    /// The game's own, after the latest frame's steps. Empty if it draws none.
    const Image& picture() const { return picture_; }
    /// That of the latest step.
    const TickInput& input() const { return input_; }
    /// A line for each control.
    std::vector<std::string> bindings() const;

    void handle(const present::WindowEvent& event, sf::Vector2u window_size) {
        devices_.handle(event, window_size);
    }
    /// Runs the ticks that are due, unless it is paused. A game that fails pauses it.
    void advance(std::chrono::nanoseconds elapsed, present::Stage& stage, const present::View& view);
    /// Lets the player move the camera, as in `play`.
    void steer(std::chrono::nanoseconds elapsed, present::View view, Cameras& cameras);
    const present::Dashboard& dashboard(const present::Stage& stage, const present::View& view) {
        return latch_.dashboard(0, view, stage, branch_.scene());
    }
    /// Writes the branch to `path`. Throws `Error` if that exists.
    void save(const std::filesystem::path& path) const;

    /// While the user decides what becomes of the branch.
    bool paused = false;
    /// Why it cannot go on, if it cannot.
    std::string failure;
    /// The path that the user is offered, and may edit.
    std::array<char, 4096> typed_path{};

private:
    void step();

    Branch branch_;
    std::uint32_t player_;
    TickInput input_;
    Image picture_;
    TickClock clock_;
    present::InputLatch latch_;
    present::Devices devices_{latch_};
};

}  // namespace lockstep::viewer
