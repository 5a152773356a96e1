// The part of the latch that points into the world: presses for the commander, and the camera.

#include <algorithm>
#include <utility>

#include <glm/geometric.hpp>

#include <lockstep/present/input/latch.hpp>
#include <lockstep/present/stage.hpp>
#include <lockstep/sim/base/assert.hpp>

namespace lockstep::present {
namespace {

/// In heights of the view. A hand that clicks moves less.
constexpr float least_drag = 0.012F;
/// In heights of the view a second.
constexpr float pan_speed = 1.3F;

/// The first player with a bound source that `fits`.
template <class Test>
std::optional<std::uint32_t> player_bound_to(const Bindings& bindings, Test fits) {
    for (std::uint32_t player = 0; player < bindings.size(); ++player) {
        for (const Binding& binding : bindings[player]) {
            for (const Sources* sources : {&binding.less, &binding.more, &binding.toward})
                if (std::ranges::any_of(*sources, fits)) return player;
        }
    }
    return std::nullopt;
}

bool is_of_mouse(const std::string& source) { return source.starts_with("mouse"); }

/// Where the mouse is in a view, if it is there.
std::optional<glm::vec2> pointer_in(const View& view, std::optional<glm::vec2> mouse) {
    if (!mouse || !view.area.contains(*mouse)) return std::nullopt;
    return (*mouse - view.area.corner) / view.area.size;
}

/// The nearest point of the view, for a drag that has left it.
glm::vec2 pointer_near(const View& view, std::optional<glm::vec2> mouse) {
    return mouse ? glm::clamp((*mouse - view.area.corner) / view.area.size, 0.0F, 1.0F) : glm::vec2(0.5F);
}

Vec2 ground_point(glm::vec2 point) { return {Fixed::from_float(point.x), Fixed::from_float(point.y)}; }

void point_at(Press& press, glm::vec2 screen, const View& view, const Stage& stage) {
    press.ground = ground_point(view.camera.point_under(screen));
    press.entity = stage.pick(view.camera, screen, view.player);
}

/// Nothing for a click. A box starts at a point of the ground, so that the camera may move meanwhile.
std::optional<Area> drag_box(const Camera& camera, glm::vec3 from, glm::vec2 screen) {
    const glm::vec2 start = camera.to_screen(from).value_or(screen);
    if (glm::length((screen - start) * glm::vec2(camera.aspect, 1)) < least_drag) return std::nullopt;
    return Area{glm::min(start, screen), glm::abs(screen - start)};
}

}  // namespace

Press InputLatch::press_now(const std::string& source) const {
    const auto held = [&](const std::string& key) {
        return level("left_" + key) + level("right_" + key) > 0;
    };
    return {.source = source, .shift = held("shift"), .ctrl = held("ctrl"), .alt = held("alt")};
}

void InputLatch::locate_presses(std::span<const View> views, const Stage& stage) {
    LOCKSTEP_ASSERT(views.size() == players(), "each player needs one view");
    for (NewPress& press : std::exchange(new_presses_, {}))
        press.down ? locate_press(std::move(press), views, stage)
                   : locate_release(std::move(press), views, stage);
}

void InputLatch::locate_press(NewPress pressed, std::span<const View> views, const Stage& stage) {
    const std::uint32_t player = owner(pressed, views);
    PlayerState& state = players_[player];
    Press& press = pressed.press;
    const bool click = is_of_mouse(press.source);
    const std::optional<glm::vec2> pointer = pointer_in(views[player], pressed.mouse);
    // Such a click is on a panel, or on another's view.
    if (!pointer && click) return;
    const glm::vec2 screen = pointer.value_or(glm::vec2(0.5F));
    const Dashboard& board = state.dashboard;
    const bool on_minimap = board.minimap && board.minimap->contains(screen);
    if (const std::optional<std::size_t> index = board.button_at(screen); index && click) {
        const Markup::Button& button = board.markup.buttons[*index];
        if (press.source != "mouse_left" || !button.enabled) return;
        press.source = button.source;
        point_at(press, screen, views[player], stage);
    } else if (on_minimap && press.source == "mouse_left") {
        holds_[press.source] = {.player = player, .on_minimap = true};
        state.look_at = board.ground_at(screen);
        return;
    } else if (on_minimap) {
        press.ground = ground_point(board.ground_at(screen));
    } else {
        holds_[press.source] = {player, views[player].camera.point_under(screen)};
        point_at(press, screen, views[player], stage);
    }
    if (commander_.press) state.presses.emplace_back(std::move(press));
}

void InputLatch::locate_release(NewPress released, std::span<const View> views, const Stage& stage) {
    const auto held = holds_.extract(released.press.source);
    if (!held || held.mapped().on_minimap || !commander_.release) return;
    const Hold& hold = held.mapped();
    const View& view = views[hold.player];
    const glm::vec2 screen = pointer_near(view, released.mouse);
    Release release{std::move(released.press), ground_point(hold.ground)};
    point_at(release, screen, view, stage);
    if (const std::optional<Area> box = drag_box(view.camera, hold.ground, screen)) {
        release.dragged = true;
        release.boxed = stage.pick_all(view.camera, *box, view.player);
    }
    players_[hold.player].presses.emplace_back(std::move(release));
}

std::vector<Bytes> InputLatch::take_commands(std::uint32_t player, std::uint32_t slot, const Scene& scene) {
    PlayerState& state = players_.at(player);
    const bool filtered = !state.presses.empty() && scene.has_secrets();
    const Scene own = filtered ? scene.as_seen_by(PlayerSet::only(slot)) : Scene();
    const Scene& seen = filtered ? own : scene;
    for (auto& event : std::exchange(state.presses, {})) {
        std::visit([&](Press& press) { press.player = slot; }, event);
        const auto* release = std::get_if<Release>(&event);
        for (Bytes& command : release != nullptr ? commander_.release(*release, seen)
                                                 : commander_(std::get<Press>(event), seen))
            state.commands.push_back(std::move(command));
    }
    std::vector<Bytes> due;
    for (std::size_t bytes = 0; !state.commands.empty() && due.size() < limits::commands;) {
        bytes += state.commands.front().size();
        // One that is too long by itself goes out, for `TickInput` to refuse.
        if (!due.empty() && bytes > limits::command_bytes) break;
        due.push_back(std::move(state.commands.front()));
        state.commands.pop_front();
    }
    return due;
}

const Dashboard& InputLatch::dashboard(std::uint32_t player, const View& view, const Stage& stage,
                                       const Scene& scene) {
    Markup markup;
    if (commander_.draw) {
        Press pointer = press_now("");
        pointer.player = view.player.value_or(player);
        point_at(pointer, pointer_near(view, mouse_), view, stage);
        markup = scene.has_secrets()
                     ? commander_.draw(pointer, scene.as_seen_by(PlayerSet::only(pointer.player)))
                     : commander_.draw(pointer, scene);
    }
    Dashboard& board = players_.at(player).dashboard = Dashboard(std::move(markup), view.camera.aspect);
    board.pointer = pointer_in(view, mouse_);
    const auto hold = holds_.find("mouse_left");
    if (commander_.release && hold != holds_.end() && hold->second.player == player &&
        !hold->second.on_minimap)
        board.box = drag_box(view.camera, hold->second.ground, pointer_near(view, mouse_));
    return board;
}

void InputLatch::move_camera(std::uint32_t player, View& view, float seconds, bool free) {
    Camera& camera = view.camera;
    const bool pointed_at = pointer_in(view, mouse_).has_value() || players() == 1;
    if (pointed_at && wheel_notches_ != 0) camera.zoom(std::exchange(wheel_notches_, 0));
    if (!free) return;
    const auto key = [&](const std::string& source) {
        return pointed_at && !is_bound(source) ? level(source) : 0;
    };
    camera.target +=
        glm::vec3(key("right") - key("left"), key("up") - key("down"), 0) * camera.span * pan_speed * seconds;
    const Dashboard& board = players_.at(player).dashboard;
    if (const auto point = std::exchange(players_[player].look_at, {})) camera.target = {*point, 0};
    for (const auto& [source, hold] : holds_) {
        if (hold.player != player) continue;
        const glm::vec2 screen = pointer_near(view, mouse_);
        if (hold.on_minimap) camera.target = {board.ground_at(screen), 0};
        if (source == "mouse_middle" && !is_bound(source))
            camera.target += hold.ground - camera.point_under(screen);
    }
    if (board.minimap) camera.target = {board.ground_at(board.on_minimap(camera.target)), camera.target.z};
}

bool InputLatch::is_bound(const std::string& source) const {
    return player_bound_to(bindings_, [&](const std::string& bound) { return bound == source; }).has_value();
}

std::uint32_t InputLatch::owner(const NewPress& press, std::span<const View> views) const {
    const std::string& source = press.press.source;
    const std::optional<std::uint32_t> gamepad = gamepad_of(source);
    const auto same_source = [&](const std::string& bound) { return bound == source; };
    const auto same_device = [&](const std::string& bound) {
        return gamepad ? gamepad_of(bound) == gamepad : is_of_mouse(bound);
    };
    if (const auto player = player_bound_to(bindings_, same_source)) return *player;
    if (const auto player = player_bound_to(bindings_, same_device)) return *player;
    for (std::uint32_t player = 0; player < players(); ++player)
        if (pointer_in(views[player], press.mouse)) return player;
    return 0;
}

}  // namespace lockstep::present
