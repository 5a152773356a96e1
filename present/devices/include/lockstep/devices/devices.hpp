#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <SFML/System/Vector2.hpp>
#include <SFML/Window/Event.hpp>

#include <lockstep/present/input/latch.hpp>

namespace lockstep::present {

struct WindowEvent;

/// How many gamepads are plugged in, up to `most_gamepads`. It needs no display.
std::uint32_t count_gamepads();

/// Feeds a window's events into a latch, which must outlive it. Keys are never polled: that would miss taps.
class Devices {
public:
    explicit Devices(InputLatch& latch);

    /// Losing the focus releases everything, and gamepads count for nothing until it is back.
    void handle(const sf::Event& event, sf::Vector2u window_size);
    /// The same for Lockstep's own windows, which have read the event already.
    void handle(const WindowEvent& event, sf::Vector2u window_size);

private:
    void plug(unsigned joystick);
    void handle_gamepad(const WindowEvent& event);

    InputLatch* latch_;
    /// SFML's number for each gamepad.
    std::array<std::optional<unsigned>, most_gamepads> joysticks_;
    bool focused_ = true;
};

}  // namespace lockstep::present
