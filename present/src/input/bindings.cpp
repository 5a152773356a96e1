#include <algorithm>

#include <lockstep/present/input/bindings.hpp>
#include <lockstep/sim/base/assert.hpp>

namespace lockstep::present {
namespace {

/// What one device offers to the controls of each kind, in order. Controls beyond those get spare keys.
struct DeviceLayout {
    std::vector<Binding> axes, dials, buttons;
    Sources spare;
};

Binding pressed_by(Sources sources) { return {.more = std::move(sources)}; }

DeviceLayout left_hand_layout() {
    return {
        .axes = {{{"a"}, {"d"}}, {{"s"}, {"w"}}},
        .dials = {{.toward = {"mouse"}}},
        .buttons = {pressed_by({"mouse_left", "space"}), pressed_by({"e"}), pressed_by({"mouse_right", "q"})},
        .spare = {"r", "f", "z", "x", "c", "v", "t", "g", "1", "2",          "3",         "4",
                  "5", "6", "7", "8", "9", "0", "b", "y", "h", "left_shift", "left_ctrl", "tab"}};
}

DeviceLayout arrows_layout() { return {.axes = {{{"left"}, {"right"}}, {{"down"}, {"up"}}}}; }

DeviceLayout right_hand_layout() {
    return {.axes = arrows_layout().axes,
            .dials = {{.toward = {"movement"}}},
            .buttons = {pressed_by({"enter", "right_ctrl"}), pressed_by({"right_shift"})},
            .spare = {"comma", "period", "k", "l", "i", "o", "n", "m", "j", "u", "slash", "semicolon", "home",
                      "end", "page_down", "page_up", "delete", "insert"}};
}

DeviceLayout gamepad_layout(std::uint32_t pad) {
    const auto part = [&](std::string_view name) { return gamepad_source(pad, name); };
    return {.axes = {{{part("left_stick_left")}, {part("left_stick_right")}},
                     {{part("left_stick_down")}, {part("left_stick_up")}},
                     {{part("dpad_left")}, {part("dpad_right")}},
                     {{part("dpad_down")}, {part("dpad_up")}}},
            .dials = {{.toward = {part("right_stick")}}},
            .buttons = {pressed_by({part("right_trigger"), part("a")})},
            .spare = {part("x"), part("b"), part("y"), part("left_trigger"), part("left_bumper"),
                      part("right_bumper"), part("back"), part("start")}};
}

template <class Item>
Item pop_first(std::vector<Item>& items) {
    Item first = std::move(items.front());
    items.erase(items.begin());
    return first;
}

Binding next_binding(DeviceLayout& layout, ControlKind kind) {
    const bool button = kind == ControlKind::button;
    std::vector<Binding>& ready =
        button ? layout.buttons : (kind == ControlKind::axis ? layout.axes : layout.dials);
    if (!ready.empty()) return pop_first(ready);
    Binding binding;
    if (layout.spare.size() < (button ? 1U : 2U)) return binding;
    if (!button) binding.less = {pop_first(layout.spare)};
    binding.more = {pop_first(layout.spare)};
    return binding;
}

void add_device(PlayerBindings& bindings, std::span<const Control> controls, DeviceLayout layout) {
    const auto append = [](Sources& to, const Sources& from) {
        to.insert(to.end(), from.begin(), from.end());
    };
    for (std::size_t index = 0; index < controls.size(); ++index) {
        const Binding next = next_binding(layout, controls[index].kind);
        append(bindings[index].less, next.less);
        append(bindings[index].more, next.more);
        append(bindings[index].toward, next.toward);
    }
}

/// Sources that pull against each other are shown in pairs, such as "a / d".
std::string binding_text(const Binding& binding) {
    std::string text;
    const auto add = [&](const std::string& item) { text += (text.empty() ? "" : ", ") + item; };
    for (const std::string& source : binding.toward) add(source);
    for (std::size_t index = 0; index < std::max(binding.less.size(), binding.more.size()); ++index) {
        const std::string more = index < binding.more.size() ? binding.more[index] : "-";
        if (index >= binding.less.size()) {
            add(more);
            continue;
        }
        const std::string& less = binding.less[index];
        const std::size_t stem = less.rfind('_') + 1;
        add(less + " / " +
            (gamepad_of(less) && more.starts_with(less.substr(0, stem)) ? more.substr(stem) : more));
    }
    return text.empty() ? "not bound" : text;
}

}  // namespace

Bindings default_bindings(std::span<const Control> controls, std::uint32_t players, std::uint32_t gamepads) {
    LOCKSTEP_ASSERT(players >= 1 && players <= most_local_players, "there are 1 to 4 local players");
    Bindings bindings(players, PlayerBindings(controls.size()));
    const bool shared_keyboard = gamepads + 1 < players;
    add_device(bindings[0], controls, left_hand_layout());
    if (shared_keyboard) {
        add_device(bindings[1], controls, right_hand_layout());
    } else {
        add_device(bindings[0], controls, arrows_layout());
    }
    const std::uint32_t first_with_pad = gamepads >= players ? 0 : (shared_keyboard ? 2 : 1);
    for (std::uint32_t player = first_with_pad; player < players; ++player)
        add_device(bindings[player], controls, gamepad_layout(player - first_with_pad));
    return bindings;
}

std::vector<std::string> describe_bindings(std::span<const Control> controls,
                                           const PlayerBindings& bindings) {
    std::vector<std::string> lines;
    lines.reserve(controls.size());
    for (std::size_t index = 0; index < controls.size(); ++index)
        lines.push_back(controls[index].name + ": " + binding_text(bindings.at(index)));
    return lines;
}

}  // namespace lockstep::present
