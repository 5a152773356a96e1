#pragma once

#include <vector>

#include <lockstep/present/stage.hpp>

namespace lockstep::viewer {

/// Where the viewer looks from.
struct Cameras {
    enum class Mode { free, player, entity, split };

    Mode mode = Mode::player;
    std::uint32_t player = 0;
    Entity entity;
    /// Whose sight a free camera keeps, having been panned away from that player.
    std::optional<std::uint32_t> sight;
    /// That of the first view. While its subject is absent, it stays where it is.
    present::Camera camera;

    /// Frees the camera, and frames every entity of the scene.
    void fit(const Scene& scene);
    /// Frees the camera, and moves it by metres.
    void pan(glm::vec3 offset);
    /// This frame's views, which share `area` of a window of `pixels`.
    std::vector<present::View> views(const present::Stage& stage, std::uint32_t players, present::Area area,
                                     glm::vec2 pixels);
};

}  // namespace lockstep::viewer
