#include <lockstep/present/input/bindings.hpp>

namespace lockstep::present {
namespace {

Sources list_pressable_sources() {
    Sources names{"space",      "enter",       "tab",         "backspace", "left_shift", "right_shift",
                  "left_ctrl",  "right_ctrl",  "left_alt",    "right_alt", "left",       "right",
                  "up",         "down",        "comma",       "period",    "slash",      "semicolon",
                  "home",       "end",         "page_up",     "page_down", "insert",     "delete",
                  "mouse_left", "mouse_right", "mouse_middle"};
    // P is kept for pausing.
    for (const char key : std::string_view("abcdefghijklmnoqrstuvwxyz0123456789")) names.emplace_back(1, key);
    for (int digit = 0; digit < 10; ++digit) names.push_back("numpad" + std::to_string(digit));
    for (std::uint32_t pad = 0; pad < most_gamepads; ++pad) {
        for (const char* part : {"a", "b", "x", "y", "left_bumper", "right_bumper", "back", "start",
                                 "left_trigger", "right_trigger"}) {
            names.push_back(gamepad_source(pad, part));
        }
        for (const char* part : {"left_stick", "right_stick", "dpad"})
            for (const char* side : {"_left", "_right", "_up", "_down"})
                names.push_back(gamepad_source(pad, part) + side);
    }
    return names;
}

Sources list_pointing_sources() {
    Sources names{"mouse", "movement"};
    for (std::uint32_t pad = 0; pad < most_gamepads; ++pad)
        for (const char* part : {"left_stick", "right_stick", "dpad"})
            names.push_back(gamepad_source(pad, part));
    return names;
}

}  // namespace

std::string gamepad_source(std::uint32_t gamepad, std::string_view part) {
    return "pad" + std::to_string(gamepad + 1) + "." + std::string(part);
}

std::optional<std::uint32_t> gamepad_of(std::string_view source) {
    for (std::uint32_t pad = 0; pad < most_gamepads; ++pad)
        if (source.starts_with(gamepad_source(pad, ""))) return pad;
    return std::nullopt;
}

const Sources& pressable_sources() {
    static const Sources names = list_pressable_sources();
    return names;
}

const Sources& pointing_sources() {
    static const Sources names = list_pointing_sources();
    return names;
}

}  // namespace lockstep::present
