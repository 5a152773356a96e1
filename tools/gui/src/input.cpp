#include "input.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <SFML/Window/Clipboard.hpp>
#include <imgui.h>

#include <lockstep/gui/versions.hpp>

namespace lockstep::gui {
namespace {

using present::Key;

constexpr std::pair<Key, ImGuiKey> editing_keys[] = {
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

void feed_key(const present::KeyStroke& key, bool down) {
    // X11 gives a modifier's own event the state from before it.
    set_modifiers(key.code == Key::LControl || key.code == Key::RControl ? down : key.control,
                  key.code == Key::LShift || key.code == Key::RShift ? down : key.shift);
    for (const auto& [ours, theirs] : editing_keys) {
        if (ours == key.code) set_key(theirs, down);
    }
}

}  // namespace

void set_up_input() {
    take_input_at_once();
    set_clipboard_functions(
        [](auto*) {
            static std::string bytes;
            const auto text = sf::Clipboard::getString().toUtf8();
            bytes.assign(text.begin(), text.end());
            return bytes.c_str();
        },
        [](auto*, const char* text) {
            const std::string bytes = text;
            sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
        });
}

bool feed_input(const present::WindowEvent& event) {
    using enum present::WindowEvent::Kind;
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case mouse_move:
        case mouse_button:
            set_pointer({static_cast<float>(event.pointer.x), static_cast<float>(event.pointer.y)});
            if (event.kind == mouse_button) set_button(static_cast<int>(event.code), event.on);
            return event.kind == mouse_button;
        case wheel:
            turn_wheel(event.amount);
            return false;
        case key:
            feed_key(event.key, event.on);
            return io.WantTextInput;
        case text:
            if (event.code >= ' ' && event.code != 127) io.AddInputCharacter(event.code);
            return false;
        case focus:
            io.AddFocusEvent(event.on);
            return true;
        default:
            return false;
    }
}

}  // namespace lockstep::gui
