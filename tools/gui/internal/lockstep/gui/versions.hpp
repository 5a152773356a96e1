#pragma once

/// All that differs between the versions of Dear ImGui from 1.86 to 1.92.

#include <bit>
#include <cstdint>

#include <SFML/Graphics/Texture.hpp>
#include <imgui.h>
#include <imgui_internal.h>

namespace lockstep::gui {

// A texture's id is a pointer, and from 1.91.4 an integer of 64 bits.
#if IMGUI_VERSION_NUM < 19140
inline ImTextureID texture_id(sf::Texture& texture) { return &texture; }
inline const sf::Texture* texture_of(const ImDrawCmd& command) {
    return static_cast<const sf::Texture*>(command.GetTexID());
}
#else
inline ImTextureID texture_id(sf::Texture& texture) { return std::bit_cast<std::uintptr_t>(&texture); }
inline const sf::Texture* texture_of(const ImDrawCmd& command) {
    return std::bit_cast<const sf::Texture*>(static_cast<std::uintptr_t>(command.GetTexID()));
}
#endif

// 1.87 replaced the arrays of input with a queue.
#if IMGUI_VERSION_NUM < 18700
inline void set_pointer(ImVec2 point) { ImGui::GetIO().MousePos = point; }
inline void set_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
inline void turn_wheel(float notches) { ImGui::GetIO().MouseWheel += notches; }
inline void set_key(ImGuiKey key, bool down) {
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = down;
}
inline void set_modifiers(bool control, bool shift) {
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}
inline bool is_key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); }
#else
inline void set_pointer(ImVec2 point) { ImGui::GetIO().AddMousePosEvent(point.x, point.y); }
inline void set_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
inline void turn_wheel(float notches) { ImGui::GetIO().AddMouseWheelEvent(0, notches); }
inline void set_key(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
inline void set_modifiers(bool control, bool shift) {
#if IMGUI_VERSION_NUM < 18900
    set_key(ImGuiKey_ModCtrl, control);
    set_key(ImGuiKey_ModShift, shift);
#else
    set_key(ImGuiMod_Ctrl, control);
    set_key(ImGuiMod_Shift, shift);
#endif
}
inline bool is_key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key, false); }
#endif

/// The window's events are already handed over one frame at a time. Were the queue to hold them back again,
/// the widgets would see a key later than the shortcuts do.
inline void take_input_at_once() {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

/// The functions take a pointer that they ignore, as generic lambdas can.
template <class Get, class Set>
void set_clipboard_functions(Get get, Set set) {
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#endif
}

#if IMGUI_VERSION_NUM < 18970
inline constexpr ImGuiTreeNodeFlags tree_node_allows_overlap = ImGuiTreeNodeFlags_AllowItemOverlap;
#else
inline constexpr ImGuiTreeNodeFlags tree_node_allows_overlap = ImGuiTreeNodeFlags_AllowOverlap;
#endif

/// While the pointer is over the last widget, the wheel does not scroll its window.
inline void keep_wheel_from_window() {
#if IMGUI_VERSION_NUM < 18900
    ImGui::SetItemUsingMouseWheel();
#else
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#endif
}

/// Ends the windows, tables and scopes that an exception has left open.
inline void close_open_scopes() {
#if IMGUI_VERSION_NUM < 19130
    ImGui::ErrorCheckEndFrameRecover(nullptr);
#else
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigErrorRecoveryEnableAssert = io.ConfigErrorRecoveryEnableDebugLog = false;
    ImGui::ErrorRecoveryTryToRecoverState(&GImGui->StackSizesInNewFrame);
    io.ConfigErrorRecoveryEnableAssert = true;
#endif
}

}  // namespace lockstep::gui
