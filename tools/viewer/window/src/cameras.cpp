#include "cameras.hpp"

#include <algorithm>
#include <limits>

#include <glm/common.hpp>

namespace lockstep::viewer {
namespace {

constexpr float most_span_metres = 4000;

}  // namespace

void Cameras::fit(const Scene& scene) {
    mode = Mode::free;
    sight.reset();
    if (scene.entities.empty()) return;
    glm::vec2 low(std::numeric_limits<float>::max());
    glm::vec2 high = -low;
    for (const SceneEntity& each : scene.entities) {
        const glm::vec2 point = present::to_float(each.pose.position.xy());
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const glm::vec2 size = high - low;
    camera.target = glm::vec3((low + high) / 2.0F, 0);
    camera.span = std::min(std::max(size.y, size.x / camera.aspect) * 1.15F + 8, most_span_metres);
}

void Cameras::pan(glm::vec3 offset) {
    if (mode != Mode::free) sight = mode == Mode::player ? std::optional(player) : std::nullopt;
    mode = Mode::free;
    camera.target += offset;
}

std::vector<present::View> Cameras::views(const present::Stage& stage, std::uint32_t players,
                                          present::Area area, glm::vec2 pixels) {
    std::vector<present::View> views;
    for (const present::Area& part :
         present::split_screen(mode == Mode::split ? std::clamp(players, 1U, 4U) : 1)) {
        present::View view{{area.corner + part.corner * area.size, part.size * area.size}, camera, {}};
        if (mode == Mode::player) view.player = player;
        if (mode == Mode::split) view.player = static_cast<std::uint32_t>(views.size());
        const Entity subject =
            view.player ? stage.avatar(*view.player) : (mode == Mode::entity ? entity : Entity{});
        if (mode == Mode::free && stage.fog(sight)) view.player = sight;
        if (const auto pose = stage.pose(subject))
            view.camera.target = {pose->position.x, pose->position.y, 0};
        view.camera.aspect = view.area.size.x * pixels.x / (view.area.size.y * pixels.y);
        views.push_back(view);
    }
    camera = views.front().camera;
    return views;
}

}  // namespace lockstep::viewer
