#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <glm/geometric.hpp>

#include <lockstep/present/input/latch.hpp>
#include <lockstep/sim/base/assert.hpp>

namespace lockstep::present {
namespace {

constexpr float pressed_level = 0.5F;
/// A stick at rest seldom reads 0. The travel beyond this is stretched over the axis's whole range.
constexpr float dead_zone = 0.2F;
constexpr float dial_turns_per_tick = 1.0F / 32;
/// More would make a button go on firing after a burst of taps has ended.
constexpr std::uint32_t most_waiting_presses = 2;

bool lists_source(const Sources& sources, const std::string& source) {
    return std::ranges::find(sources, source) != sources.end();
}

std::int32_t axis_value(const Control& control, float amount) {
    const double rest = control.rest();
    const double reach = amount < 0 ? rest - control.min : control.max - rest;
    return static_cast<std::int32_t>(std::llround(rest + reach * amount));
}

std::int32_t dial_value(const Control& control, float turns) {
    const std::int64_t count = std::int64_t{control.max} - control.min + 1;
    const std::int64_t value = control.rest() + std::llround(static_cast<double>(count) * turns);
    return static_cast<std::int32_t>(control.min + ((value - control.min) % count + count) % count);
}

float turns_toward(glm::vec2 direction) {
    return std::atan2(direction.y, direction.x) / (2 * std::numbers::pi_v<float>);
}

}  // namespace

InputLatch::InputLatch(std::vector<Control> controls, Bindings bindings)
    : controls_(std::move(controls)), bindings_(std::move(bindings)) {
    for (const PlayerBindings& player : bindings_) {
        LOCKSTEP_ASSERT(player.size() == controls_.size(), "each control needs one binding");
        players_.push_back({std::vector<ControlState>(controls_.size())});
    }
}

void InputLatch::set(const std::string& source, float new_level) {
    const bool down = new_level >= pressed_level;
    const bool changed = down != (level(source) >= pressed_level);
    levels_[source] = std::clamp(new_level, 0.0F, 1.0F);
    if (!changed) return;
    if (lists_source(pressable_sources(), source) && (commander_ || source == "mouse_middle"))
        new_presses_.push_back({press_now(source), mouse_, down});
    if (!down) return;
    for (std::uint32_t player = 0; player < players(); ++player) {
        for (std::size_t index = 0; index < controls_.size(); ++index) {
            const Binding& binding = bindings_[player][index];
            ControlState& state = players_[player].controls[index];
            if (lists_source(binding.less, source)) state.tapped_less = true;
            if (!lists_source(binding.more, source)) continue;
            state.tapped_more = true;
            state.presses = std::min(state.presses + 1, most_waiting_presses);
        }
    }
}

void InputLatch::move_mouse(glm::vec2 screen) {
    mouse_ = screen;
    for (PlayerState& player : players_)
        for (ControlState& state : player.controls) state.follows_mouse = true;
}

void InputLatch::plug(std::uint32_t gamepad, bool plugged) {
    plugged_.set(gamepad, plugged);
    if (!plugged)
        std::erase_if(levels_, [&](const auto& entry) { return gamepad_of(entry.first) == gamepad; });
}

void InputLatch::release_all() {
    levels_.clear();
    forget_taps();
}

void InputLatch::forget_taps() {
    new_presses_.clear();
    std::erase_if(holds_, [&](const auto& hold) { return level(hold.first) < pressed_level; });
    for (PlayerState& player : players_) {
        player.presses.clear();
        for (ControlState& state : player.controls) {
            state.presses = 0;
            state.tapped_less = state.tapped_more = false;
        }
    }
}

void InputLatch::aim(std::uint32_t player, const View& view, glm::vec3 avatar) {
    if (!mouse_) return;
    const glm::vec2 in_view = glm::clamp((*mouse_ - view.area.corner) / view.area.size, 0.0F, 1.0F);
    players_.at(player).to_mouse = glm::vec2(view.camera.point_under(in_view, avatar.z) - avatar);
}

bool InputLatch::has_device(std::uint32_t player) const {
    bool needs_gamepad = false;
    for (const Binding& binding : bindings_.at(player)) {
        for (const Sources* sources : {&binding.less, &binding.more, &binding.toward}) {
            for (const std::string& source : *sources) {
                const std::optional<std::uint32_t> gamepad = gamepad_of(source);
                if (!gamepad || plugged_.test(*gamepad)) return true;
                needs_gamepad = true;
            }
        }
    }
    return !needs_gamepad;
}

void InputLatch::take(std::uint32_t player, std::span<std::int32_t> values) {
    LOCKSTEP_ASSERT(values.size() == controls_.size(), "there must be one value for each control");
    PlayerState& state = players_.at(player);
    const PlayerBindings& bindings = bindings_[player];
    glm::vec2 movement{0};
    int axes = 0;
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        if (controls_[index].kind == ControlKind::button) {
            values[index] = take_button(bindings[index], state.controls[index]) ? 1 : 0;
        } else if (controls_[index].kind == ControlKind::axis) {
            const float amount = take_axis(bindings[index], state.controls[index]);
            if (axes < 2) movement[axes++] = amount;
            values[index] = axis_value(controls_[index], amount);
        }
    }
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        if (controls_[index].kind != ControlKind::dial) continue;
        turn_dial(bindings[index], state.controls[index], state.to_mouse, movement);
        values[index] = dial_value(controls_[index], state.controls[index].turns);
    }
}

float InputLatch::level(const std::string& source) const {
    const auto found = levels_.find(source);
    return found == levels_.end() ? 0 : found->second;
}

float InputLatch::level(const Sources& sources) const {
    float most = 0;
    for (const std::string& source : sources) most = std::max(most, level(source));
    return most;
}

bool InputLatch::take_button(const Binding& binding, ControlState& state) const {
    if (state.presses == 0) {
        state.was_down = level(binding.more) >= pressed_level;
    } else {
        // A game can only tell a new press from a held button by the release before it.
        state.was_down = !state.was_down;
        if (state.was_down) --state.presses;
    }
    return state.was_down;
}

float InputLatch::take_axis(const Binding& binding, ControlState& state) const {
    const auto side = [&](const Sources& sources) {
        return std::max(0.0F, (level(sources) - dead_zone) / (1 - dead_zone));
    };
    const float less = side(binding.less);
    const float more = side(binding.more);
    const float tapped = (state.tapped_more ? 1.0F : 0.0F) - (state.tapped_less ? 1.0F : 0.0F);
    state.tapped_less = state.tapped_more = false;
    return less > 0 || more > 0 ? more - less : tapped;
}

void InputLatch::turn_dial(const Binding& binding, ControlState& state, glm::vec2 to_mouse,
                           glm::vec2 movement) const {
    // The mouse gives way to whatever else turns the dial, until it moves again.
    if (const float turn = take_axis(binding, state); turn != 0) {
        state.turns = std::fmod(state.turns + turn * dial_turns_per_tick, 1.0F);
        state.follows_mouse = false;
        return;
    }
    for (const std::string& source : binding.toward) {
        const glm::vec2 direction = source == "movement"
                                        ? movement
                                        : glm::vec2(level(source + "_right") - level(source + "_left"),
                                                    level(source + "_up") - level(source + "_down"));
        if (source == "mouse" || glm::length(direction) < pressed_level) continue;
        state.turns = turns_toward(direction);
        state.follows_mouse = false;
        return;
    }
    if (state.follows_mouse && lists_source(binding.toward, "mouse") && glm::length(to_mouse) > 0)
        state.turns = turns_toward(to_mouse);
}

}  // namespace lockstep::present
