#pragma once

/// All that differs between SFML 2 and SFML 3. Other files spell the rest in the way that both accept, such
/// as `sf::Keyboard::Key::A`.

#include <cstdint>
#include <optional>
#include <span>

#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>
#if SFML_VERSION_MAJOR >= 3
#include <SFML/Audio/PlaybackDevice.hpp>
#endif

namespace lockstep::present {

using Key = sf::Keyboard::Key;

/// A key with the modifiers that were held.
struct KeyStroke {
    Key code = Key::Unknown;
    bool alt = false;
    bool control = false;
    bool shift = false;
    bool system = false;
};

/// An `sf::Event`, in one form for both versions.
struct WindowEvent {
    enum class Kind : std::uint8_t {
        other,
        closed,
        focus,
        key,
        text,
        mouse_move,
        mouse_button,
        wheel,
        joystick_plug,
        joystick_axis,
        joystick_button
    };

    Kind kind = Kind::other;
    /// Pressed, not released; the focus gained; the joystick plugged in.
    bool on = false;
    KeyStroke key;
    /// The button, the axis, or the letter's code point.
    unsigned code = 0;
    /// Notches of the vertical wheel, or the position of an axis from -100 to 100.
    float amount = 0;
    unsigned joystick = 0;
    sf::Vector2i pointer;

    bool is_key_press() const { return kind == Kind::key && on; }
};

#if SFML_VERSION_MAJOR >= 3

inline std::optional<sf::Event> poll_event(sf::Window& window) { return window.pollEvent(); }

inline WindowEvent read_event(const sf::Event& event) {
    using Event = sf::Event;
    using enum WindowEvent::Kind;
    const auto stroke = [](const auto& at, bool on) {
        return WindowEvent{.kind = key, .on = on, .key = {at.code, at.alt, at.control, at.shift, at.system}};
    };
    const auto click = [](const auto& at, bool on) {
        return WindowEvent{
            .kind = mouse_button, .on = on, .code = static_cast<unsigned>(at.button), .pointer = at.position};
    };
    const auto press = [](const auto& at, bool on) {
        return WindowEvent{.kind = joystick_button, .on = on, .code = at.button, .joystick = at.joystickId};
    };
    if (event.is<Event::Closed>()) return {closed};
    if (event.is<Event::FocusGained>()) return {focus, true};
    if (event.is<Event::FocusLost>()) return {focus, false};
    if (const auto* at = event.getIf<Event::KeyPressed>()) return stroke(*at, true);
    if (const auto* at = event.getIf<Event::KeyReleased>()) return stroke(*at, false);
    if (const auto* at = event.getIf<Event::TextEntered>()) return {.kind = text, .code = at->unicode};
    if (const auto* at = event.getIf<Event::MouseMoved>())
        return {.kind = mouse_move, .pointer = at->position};
    if (const auto* at = event.getIf<Event::MouseButtonPressed>()) return click(*at, true);
    if (const auto* at = event.getIf<Event::MouseButtonReleased>()) return click(*at, false);
    if (const auto* at = event.getIf<Event::MouseWheelScrolled>())
        return {.kind = at->wheel == sf::Mouse::Wheel::Vertical ? wheel : other, .amount = at->delta};
    if (const auto* at = event.getIf<Event::JoystickConnected>())
        return {.kind = joystick_plug, .on = true, .joystick = at->joystickId};
    if (const auto* at = event.getIf<Event::JoystickDisconnected>())
        return {.kind = joystick_plug, .joystick = at->joystickId};
    if (const auto* at = event.getIf<Event::JoystickMoved>())
        return {.kind = joystick_axis,
                .code = static_cast<unsigned>(at->axis),
                .amount = at->position,
                .joystick = at->joystickId};
    if (const auto* at = event.getIf<Event::JoystickButtonPressed>()) return press(*at, true);
    if (const auto* at = event.getIf<Event::JoystickButtonReleased>()) return press(*at, false);
    return {};
}

inline sf::Vector2u desktop_size() { return sf::VideoMode::getDesktopMode().size; }

inline void open_window(sf::Window& window, sf::Vector2u size, const char* title,
                        const sf::ContextSettings& settings) {
    window.create(sf::VideoMode(size), title, sf::Style::Default, sf::State::Windowed, settings);
}

/// For a texture, or for a render texture with its settings.
template <class Texture, class... Settings>
bool resize_texture(Texture& texture, sf::Vector2u size, const Settings&... settings) {
    return texture.resize(size, settings...);
}

inline unsigned most_antialiasing_samples() { return sf::RenderTexture::getMaximumAntiAliasingLevel(); }

inline sf::Color pixel_at(const sf::Image& image, sf::Vector2u point) { return image.getPixel(point); }

inline sf::Image make_image(sf::Vector2u size, const std::uint8_t* rgba) { return {size, rgba}; }

inline bool load_mono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned rate) {
    return buffer.loadFromSamples(samples.data(), samples.size(), 1, rate, {sf::SoundChannel::Mono});
}

/// Ask once a sound exists. It complains of each system that it tries in vain, and at last takes a silent
/// device.
inline bool has_sound_device(bool /*complained*/) {
    return sf::PlaybackDevice::getDevice().value_or("NULL Playback Device") != "NULL Playback Device";
}

#else

inline std::optional<sf::Event> poll_event(sf::Window& window) {
    sf::Event event{};
    return window.pollEvent(event) ? std::optional(event) : std::nullopt;
}

inline WindowEvent read_event(const sf::Event& event) {
    using Event = sf::Event;
    using enum WindowEvent::Kind;
    switch (event.type) {
        case Event::Closed:
            return {closed};
        case Event::GainedFocus:
        case Event::LostFocus:
            return {focus, event.type == Event::GainedFocus};
        case Event::KeyPressed:
        case Event::KeyReleased:
            return {key,
                    event.type == Event::KeyPressed,
                    {event.key.code, event.key.alt, event.key.control, event.key.shift, event.key.system}};
        case Event::TextEntered:
            return {.kind = text, .code = event.text.unicode};
        case Event::MouseMoved:
            return {.kind = mouse_move, .pointer = {event.mouseMove.x, event.mouseMove.y}};
        case Event::MouseButtonPressed:
        case Event::MouseButtonReleased:
            return {.kind = mouse_button,
                    .on = event.type == Event::MouseButtonPressed,
                    .code = static_cast<unsigned>(event.mouseButton.button),
                    .pointer = {event.mouseButton.x, event.mouseButton.y}};
        case Event::MouseWheelScrolled:
            return {.kind = event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel ? wheel : other,
                    .amount = event.mouseWheelScroll.delta};
        case Event::JoystickConnected:
        case Event::JoystickDisconnected:
            return {.kind = joystick_plug,
                    .on = event.type == Event::JoystickConnected,
                    .joystick = event.joystickConnect.joystickId};
        case Event::JoystickMoved:
            return {.kind = joystick_axis,
                    .code = static_cast<unsigned>(event.joystickMove.axis),
                    .amount = event.joystickMove.position,
                    .joystick = event.joystickMove.joystickId};
        case Event::JoystickButtonPressed:
        case Event::JoystickButtonReleased:
            return {.kind = joystick_button,
                    .on = event.type == Event::JoystickButtonPressed,
                    .code = event.joystickButton.button,
                    .joystick = event.joystickButton.joystickId};
        default:
            return {};
    }
}

inline sf::Vector2u desktop_size() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    return {desktop.width, desktop.height};
}

inline void open_window(sf::Window& window, sf::Vector2u size, const char* title,
                        const sf::ContextSettings& settings) {
    window.create({size.x, size.y}, title, sf::Style::Default, settings);
}

template <class Texture, class... Settings>
bool resize_texture(Texture& texture, sf::Vector2u size, const Settings&... settings) {
    return texture.create(size.x, size.y, settings...);
}

inline unsigned most_antialiasing_samples() { return sf::RenderTexture::getMaximumAntialiasingLevel(); }

inline sf::Color pixel_at(const sf::Image& image, sf::Vector2u point) {
    return image.getPixel(point.x, point.y);
}

inline sf::Image make_image(sf::Vector2u size, const std::uint8_t* rgba) {
    sf::Image image;
    image.create(size.x, size.y, rgba);
    return image;
}

inline bool load_mono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned rate) {
    return buffer.loadFromSamples(samples.data(), samples.size(), 1, rate);
}

inline bool has_sound_device(bool complained) { return !complained; }

#endif

}  // namespace lockstep::present
