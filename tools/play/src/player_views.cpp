#include <algorithm>

#include <glm/geometric.hpp>

#include <lockstep/play/player_views.hpp>

namespace lockstep::play {

PlayerViews::PlayerViews(const std::vector<std::uint32_t>& slots, bool top_down) {
    const std::vector<present::Area> areas = present::split_screen(static_cast<std::uint32_t>(slots.size()));
    for (std::size_t index = 0; index < slots.size(); ++index)
        steady_.push_back({.area = areas[index], .camera = {.top_down = top_down}, .player = slots[index]});
    shaken_ = steady_;
    arrived_.resize(slots.size());
}

void PlayerViews::reseat(std::uint32_t slot, std::uint32_t view) {
    if (std::exchange(steady_.at(view).player, slot) != slot) arrived_[view] = false;
}

PlayerSet PlayerViews::players() const {
    PlayerSet set;
    for (const present::View& view : steady_) set = set | PlayerSet::only(view.player.value_or(0));
    return set;
}

void PlayerViews::steer(present::InputLatch& latch, const present::Stage& stage, float seconds) {
    free_ = latch.commander().free_camera;
    for (std::uint32_t index = 0; index < steady_.size(); ++index) {
        present::View& view = steady_[index];
        latch.move_camera(index, view, seconds, free_ || !stage.avatar(view.player.value_or(0)));
    }
}

void PlayerViews::survey(const Scene& scene) {
    constexpr float margin_metres = 4;
    present::Bounds bounds;
    for (const SceneEntity& entity : scene.entities)
        bounds.add(present::to_float(entity.pose.position), margin_metres);
    if (bounds.empty()) return;
    const glm::vec3 size = bounds.high - bounds.low;
    for (present::View& view : steady_) {
        const std::uint32_t slot = view.player.value_or(0);
        if (slot < scene.avatars.size() && scene.avatars[slot] != Entity{}) continue;
        view.camera.target = (bounds.low + bounds.high) / 2.0F;
        view.camera.span = std::max(size.x, size.y);
    }
}

void PlayerViews::follow(const present::Stage& stage, float window_aspect) {
    // One who commands needs to see more than one who walks.
    constexpr float free_span_metres = 34;
    for (std::size_t index = 0; index < steady_.size(); ++index) {
        present::View& view = steady_[index];
        view.camera.aspect = window_aspect * view.area.size.x / view.area.size.y;
        const auto avatar = stage.pose(stage.avatar(view.player.value_or(0)));
        if (!avatar || (free_ && arrived_[index])) continue;
        view.camera.target = avatar->position;
        if (!arrived_[index]) view.camera.span = free_ ? free_span_metres : present::Camera{}.span;
        arrived_[index] = true;
    }
    shaken_ = steady_;
    for (present::View& view : shaken_) view.camera.target += stage.shake(view.camera.target, view.player);
}

void PlayerViews::aim(present::InputLatch& latch, const present::Stage& stage) const {
    for (std::uint32_t player = 0; player < steady_.size(); ++player)
        latch.aim(player, steady_[player], steady_[player].camera.target);
    latch.locate_presses(steady_, stage);
}

glm::vec3 PlayerViews::nearest_target(glm::vec3 position) const {
    const auto distance = [&](const present::View& view) {
        return glm::distance(view.camera.target, position);
    };
    return std::ranges::min(steady_, {}, distance).camera.target;
}

}  // namespace lockstep::play
