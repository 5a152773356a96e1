#include <algorithm>

#include <glm/geometric.hpp>

#include <lockstep/play/player_views.hpp>

namespace lockstep::play {

PlayerViews::PlayerViews(const std::vector<std::uint32_t>& slots, bool top_down) {
    const std::vector<present::Area> areas = present::split_screen(static_cast<std::uint32_t>(slots.size()));
    for (std::size_t index = 0; index < slots.size(); ++index)
        steady_.push_back({.area = areas[index], .camera = {.top_down = top_down}, .player = slots[index]});
    shaken_ = steady_;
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
    for (present::View& view : steady_) {
        view.camera.aspect = window_aspect * view.area.size.x / view.area.size.y;
        if (const auto avatar = stage.pose(stage.avatar(view.player.value_or(0)))) {
            view.camera.target = avatar->position;
            view.camera.span = present::Camera{}.span;
        }
    }
    shaken_ = steady_;
    for (present::View& view : shaken_) view.camera.target += stage.shake(view.camera.target);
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
