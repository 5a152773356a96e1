#pragma once

#include <string>
#include <vector>

#include <SFML/Graphics/RenderTarget.hpp>

#include <lockstep/present/camera.hpp>

namespace lockstep::play {

/// Draws lines on a dark card inside `area`, smaller if they would not fit. `anchor` places it, from (0, 0)
/// at the top left to (1, 1).
void draw_panel(sf::RenderTarget& target, const present::Area& area, glm::vec2 anchor,
                const std::vector<std::string>& lines, float text_height = 11);

/// Outlines one view of a split screen.
void draw_border(sf::RenderTarget& target, const present::Area& area);

}  // namespace lockstep::play
