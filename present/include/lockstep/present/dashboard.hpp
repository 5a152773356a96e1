#pragma once

#include <optional>
#include <vector>

#include <lockstep/present/camera.hpp>
#include <lockstep/sim/commander.hpp>

namespace lockstep::present {

/// A commander's markup as it lies on one view. All is in that view's screen points.
struct Dashboard {
    Dashboard() = default;
    /// `aspect` is the view's.
    Dashboard(Markup shown, float aspect);

    /// The point of the ground that a point of the minimap stands for, and the other way round.
    glm::vec2 ground_at(glm::vec2 screen) const;
    glm::vec2 on_minimap(glm::vec2 ground) const;
    std::optional<std::size_t> button_at(glm::vec2 screen) const;

    Markup markup;
    /// For those of the markup's buttons that are shown.
    std::vector<Area> buttons;
    /// Its right end, on the baseline.
    glm::vec2 caption{0};
    std::optional<Area> minimap;
    /// While the left button is dragged.
    std::optional<Area> box;
    std::optional<glm::vec2> pointer;
};

}  // namespace lockstep::present
