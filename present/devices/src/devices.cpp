#include <algorithm>
#include <map>

#include <lockstep/devices/devices.hpp>

namespace lockstep::present {
namespace {

std::string key_source(sf::Keyboard::Key key) {
    using K = sf::Keyboard;
    if (key >= K::A && key <= K::Z) return {static_cast<char>('a' + (key - K::A))};
    if (key >= K::Num0 && key <= K::Num9) return std::to_string(key - K::Num0);
    if (key >= K::Numpad0 && key <= K::Numpad9) return "numpad" + std::to_string(key - K::Numpad0);
    static const std::map<K::Key, std::string> names{{K::Space, "space"},
                                                     {K::Enter, "enter"},
                                                     {K::Tab, "tab"},
                                                     {K::Backspace, "backspace"},
                                                     {K::LShift, "left_shift"},
                                                     {K::RShift, "right_shift"},
                                                     {K::LControl, "left_ctrl"},
                                                     {K::RControl, "right_ctrl"},
                                                     {K::LAlt, "left_alt"},
                                                     {K::RAlt, "right_alt"},
                                                     {K::Left, "left"},
                                                     {K::Right, "right"},
                                                     {K::Up, "up"},
                                                     {K::Down, "down"},
                                                     {K::Comma, "comma"},
                                                     {K::Period, "period"},
                                                     {K::Slash, "slash"},
                                                     {K::Semicolon, "semicolon"},
                                                     {K::Home, "home"},
                                                     {K::End, "end"},
                                                     {K::PageUp, "page_up"},
                                                     {K::PageDown, "page_down"},
                                                     {K::Insert, "insert"},
                                                     {K::Delete, "delete"}};
    const auto found = names.find(key);
    return found == names.end() ? "" : found->second;
}

std::string mouse_source(sf::Mouse::Button button) {
    constexpr std::array names{"mouse_left", "mouse_right", "mouse_middle"};
    const auto index = static_cast<std::size_t>(button);
    return index < names.size() ? names[index] : "";
}

// Gamepads are taken to have the layout of an Xbox controller on Linux.
constexpr std::array gamepad_buttons{"a", "b", "x", "y", "left_bumper", "right_bumper", "back", "start"};

/// By `sf::Joystick::Axis`, the parts that negative and positive positions press.
constexpr std::array<std::array<std::string_view, 2>, sf::Joystick::AxisCount> gamepad_axes{{
    {"left_stick_left", "left_stick_right"},
    {"left_stick_up", "left_stick_down"},
    {"", "left_trigger"},
    {"", "right_trigger"},
    {"right_stick_left", "right_stick_right"},
    {"right_stick_up", "right_stick_down"},
    {"dpad_left", "dpad_right"},
    {"dpad_up", "dpad_down"},
}};

std::vector<unsigned> connected_joysticks() {
    sf::Joystick::update();
    std::vector<unsigned> joysticks;
    for (unsigned joystick = 0; joystick < sf::Joystick::Count; ++joystick)
        if (sf::Joystick::isConnected(joystick)) joysticks.push_back(joystick);
    return joysticks;
}

}  // namespace

std::uint32_t count_gamepads() {
    return std::min(static_cast<std::uint32_t>(connected_joysticks().size()), most_gamepads);
}

Devices::Devices(InputLatch& latch) : latch_(&latch) {
    for (const unsigned joystick : connected_joysticks()) plug(joystick);
}

void Devices::handle(const sf::Event& event, sf::Vector2u window_size) {
    const auto move_mouse = [&](int x, int y) {
        latch_->move_mouse(glm::vec2(x, y) /
                           glm::vec2(std::max(window_size.x, 1U), std::max(window_size.y, 1U)));
    };
    switch (event.type) {
        case sf::Event::KeyPressed:
        case sf::Event::KeyReleased:
            latch_->set(key_source(event.key.code), event.type == sf::Event::KeyPressed ? 1 : 0);
            break;
        case sf::Event::MouseButtonPressed:
        case sf::Event::MouseButtonReleased:
            move_mouse(event.mouseButton.x, event.mouseButton.y);
            latch_->set(mouse_source(event.mouseButton.button),
                        event.type == sf::Event::MouseButtonPressed ? 1 : 0);
            break;
        case sf::Event::MouseMoved:
            move_mouse(event.mouseMove.x, event.mouseMove.y);
            break;
        case sf::Event::LostFocus:
            focused_ = false;
            latch_->release_all();
            break;
        case sf::Event::GainedFocus:
            focused_ = true;
            break;
        case sf::Event::JoystickConnected:
            plug(event.joystickConnect.joystickId);
            break;
        case sf::Event::JoystickDisconnected:
            handle_gamepad(event, event.joystickConnect.joystickId);
            break;
        case sf::Event::JoystickMoved:
            handle_gamepad(event, event.joystickMove.joystickId);
            break;
        case sf::Event::JoystickButtonPressed:
        case sf::Event::JoystickButtonReleased:
            handle_gamepad(event, event.joystickButton.joystickId);
            break;
        default:
            break;
    }
}

void Devices::plug(unsigned joystick) {
    if (std::ranges::find(joysticks_, std::optional(joystick)) != joysticks_.end()) return;
    for (std::uint32_t pad = 0; pad < most_gamepads; ++pad) {
        if (joysticks_[pad]) continue;
        joysticks_[pad] = joystick;
        latch_->plug(pad, true);
        return;
    }
}

void Devices::handle_gamepad(const sf::Event& event, unsigned joystick) {
    const auto pad = static_cast<std::uint32_t>(std::ranges::find(joysticks_, std::optional(joystick)) -
                                                joysticks_.begin());
    if (pad == most_gamepads) return;
    if (event.type == sf::Event::JoystickDisconnected) {
        joysticks_[pad].reset();
        latch_->plug(pad, false);
        return;
    }
    if (!focused_) return;
    if (event.type == sf::Event::JoystickMoved) {
        const auto& [negative, positive] = gamepad_axes.at(event.joystickMove.axis);
        const float position = event.joystickMove.position / 100;
        latch_->set(gamepad_source(pad, negative), -position);
        latch_->set(gamepad_source(pad, positive), position);
    } else if (event.joystickButton.button < gamepad_buttons.size()) {
        latch_->set(gamepad_source(pad, gamepad_buttons[event.joystickButton.button]),
                    event.type == sf::Event::JoystickButtonPressed ? 1 : 0);
    }
}

}  // namespace lockstep::present
