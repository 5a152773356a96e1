// All that depends on the version of Dear ImGui: 1.87 replaced the arrays of input with a queue.
#include "input.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <SFML/Window/Clipboard.hpp>
#include <imgui.h>

namespace lockstep::gui {
namespace {

using Key = sf::Keyboard;

constexpr std::pair<Key::Key, ImGuiKey> editing_keys[] = {
    {Key::Left, ImGuiKey_LeftArrow},
    {Key::Right, ImGuiKey_RightArrow},
    {Key::Up, ImGuiKey_UpArrow},
    {Key::Down, ImGuiKey_DownArrow},
    {Key::Home, ImGuiKey_Home},
    {Key::End, ImGuiKey_End},
    {Key::Delete, ImGuiKey_Delete},
    {Key::Backspace, ImGuiKey_Backspace},
    {Key::Enter, ImGuiKey_Enter},
    {Key::Escape, ImGuiKey_Escape},
    {Key::A, ImGuiKey_A},
    {Key::C, ImGuiKey_C},
    {Key::V, ImGuiKey_V},
    {Key::X, ImGuiKey_X},
    {Key::Y, ImGuiKey_Y},
    {Key::Z, ImGuiKey_Z},
};

#if IMGUI_VERSION_NUM < 18700
void map_keys(ImGuiIO& io) {
    for (const auto& [ours, theirs] : editing_keys) io.KeyMap[theirs] = ours;
}
void set_pointer(ImGuiIO& io, ImVec2 point) { io.MousePos = point; }
void set_button(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
void turn_wheel(ImGuiIO& io, float notches) { io.MouseWheel += notches; }
void set_key(ImGuiIO& io, const sf::Event::KeyEvent& key, bool down) {
    if (key.code >= 0) io.KeysDown[key.code] = down;
    io.KeyCtrl = key.control;
    io.KeyShift = key.shift;
}
#else
void map_keys(ImGuiIO&) {}
void set_pointer(ImGuiIO& io, ImVec2 point) { io.AddMousePosEvent(point.x, point.y); }
void set_button(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void turn_wheel(ImGuiIO& io, float notches) { io.AddMouseWheelEvent(0, notches); }
void set_key(ImGuiIO& io, const sf::Event::KeyEvent& key, bool down) {
    io.AddKeyEvent(ImGuiKey_ModCtrl, key.control);
    io.AddKeyEvent(ImGuiKey_ModShift, key.shift);
    for (const auto& [ours, theirs] : editing_keys) {
        if (ours == key.code) io.AddKeyEvent(theirs, down);
    }
}
#endif

/// X11 gives a modifier's own event the state from before it.
sf::Event::KeyEvent with_own_modifier(sf::Event::KeyEvent key, bool down) {
    if (key.code == Key::LShift || key.code == Key::RShift) key.shift = down;
    if (key.code == Key::LControl || key.code == Key::RControl) key.control = down;
    return key;
}

ImVec2 pixel_point(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

void set_up_input() {
    ImGuiIO& io = ImGui::GetIO();
    map_keys(io);
    io.SetClipboardTextFn = [](void*, const char* text) {
        const std::string bytes = text;
        sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
    };
    io.GetClipboardTextFn = [](void*) {
        static std::string bytes;
        const auto text = sf::Clipboard::getString().toUtf8();
        bytes.assign(text.begin(), text.end());
        return bytes.c_str();
    };
}

bool feed_input(const sf::Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case sf::Event::MouseMoved:
            set_pointer(io, pixel_point(event.mouseMove.x, event.mouseMove.y));
            return false;
        case sf::Event::MouseButtonPressed:
        case sf::Event::MouseButtonReleased:
            set_pointer(io, pixel_point(event.mouseButton.x, event.mouseButton.y));
            set_button(io, event.mouseButton.button, event.type == sf::Event::MouseButtonPressed);
            return true;
        case sf::Event::MouseWheelScrolled:
            if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
                turn_wheel(io, event.mouseWheelScroll.delta);
            return false;
        case sf::Event::KeyPressed:
        case sf::Event::KeyReleased: {
            const bool down = event.type == sf::Event::KeyPressed;
            set_key(io, with_own_modifier(event.key, down), down);
            return io.WantTextInput;
        }
        case sf::Event::TextEntered:
            if (event.text.unicode >= ' ' && event.text.unicode != 127)
                io.AddInputCharacter(event.text.unicode);
            return false;
        case sf::Event::LostFocus:
        case sf::Event::GainedFocus:
            io.AddFocusEvent(event.type == sf::Event::GainedFocus);
            return true;
        default:
            return false;
    }
}

}  // namespace lockstep::gui
