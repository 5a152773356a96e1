#include <algorithm>
#include <map>

#include <lockstep/devices/devices.hpp>
#include <lockstep/present/sfml/versions.hpp>

namespace lockstep::present {
namespace {

std::string key_source(Key key) {
    using K = Key;
    const auto after = [key](K first) { return static_cast<int>(key) - static_cast<int>(first); };
    if (key >= K::A && key <= K::Z) return {static_cast<char>('a' + after(K::A))};
    if (key >= K::Num0 && key <= K::Num9) return std::to_string(after(K::Num0));
    if (key >= K::Numpad0 && key <= K::Numpad9) return "numpad" + std::to_string(after(K::Numpad0));
    static const std::map<K, std::string> names{{K::Space, "space"},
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

std::string mouse_source(unsigned button) {
    constexpr std::array names{"mouse_left", "mouse_right", "mouse_middle"};
    return button < names.size() ? names[button] : "";
}

// Gamepads are taken to have the layout of an Xbox controller.
constexpr std::array gamepad_buttons{"a", "b", "x", "y", "left_bumper", "right_bumper", "back", "start"};

/// By `sf::Joystick::Axis`, the parts that negative and positive positions press.
constexpr std::array<std::array<std::string_view, 2>, sf::Joystick::AxisCount> gamepad_axes{{
    {"left_stick_left", "left_stick_right"},
    {"left_stick_up", "left_stick_down"},
#ifdef _WIN32
    // DirectInput has both triggers on one axis, and counts the pad upwards.
    {"right_trigger", "left_trigger"},
    {"", ""},
    {"right_stick_left", "right_stick_right"},
    {"right_stick_up", "right_stick_down"},
    {"dpad_left", "dpad_right"},
    {"dpad_down", "dpad_up"},
#else
    {"", "left_trigger"},
    {"", "right_trigger"},
    {"right_stick_left", "right_stick_right"},
    {"right_stick_up", "right_stick_down"},
    {"dpad_left", "dpad_right"},
    {"dpad_up", "dpad_down"},
#endif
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
    handle(read_event(event), window_size);
}

void Devices::handle(const WindowEvent& event, sf::Vector2u window_size) {
    using enum WindowEvent::Kind;
    switch (event.kind) {
        case key:
            latch_->set(key_source(event.key.code), event.on ? 1 : 0);
            break;
        case mouse_move:
        case mouse_button:
            latch_->move_mouse(glm::vec2(event.pointer.x, event.pointer.y) /
                               glm::vec2(std::max(window_size.x, 1U), std::max(window_size.y, 1U)));
            if (event.kind == mouse_button) latch_->set(mouse_source(event.code), event.on ? 1 : 0);
            break;
        case wheel:
            latch_->turn_wheel(event.amount);
            break;
        case focus:
            focused_ = event.on;
            if (!focused_) latch_->release_all();
            break;
        case joystick_plug:
            event.on ? plug(event.joystick) : handle_gamepad(event);
            break;
        case joystick_axis:
        case joystick_button:
            handle_gamepad(event);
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

void Devices::handle_gamepad(const WindowEvent& event) {
    const auto pad = static_cast<std::uint32_t>(std::ranges::find(joysticks_, std::optional(event.joystick)) -
                                                joysticks_.begin());
    if (pad == most_gamepads) return;
    if (event.kind == WindowEvent::Kind::joystick_plug) {
        joysticks_[pad].reset();
        latch_->plug(pad, false);
        return;
    }
    if (!focused_) return;
    if (event.kind == WindowEvent::Kind::joystick_axis) {
        const auto& [negative, positive] = gamepad_axes.at(event.code);
        const float position = event.amount / 100;
        latch_->set(gamepad_source(pad, negative), -position);
        latch_->set(gamepad_source(pad, positive), position);
    } else if (event.code < gamepad_buttons.size()) {
        latch_->set(gamepad_source(pad, gamepad_buttons[event.code]), event.on ? 1 : 0);
    }
}

}  // namespace lockstep::present
