#pragma once

#include <span>
#include <string_view>

#include <lockstep/present/dashboard.hpp>
#include <lockstep/present/stage.hpp>

namespace sf {
class RenderTarget;
}

namespace lockstep::present {

/// Draws a card for each line at the top left of the view: its name, then its text or else its value.
void draw_hud(sf::RenderTarget& target, const View& view, std::span<const HudLine> lines);

/// Draws a commander's buttons, caption, minimap and selection box over a view of `stage`.
void draw_dashboard(sf::RenderTarget& target, const View& view, const Stage& stage, const Dashboard& board);

/// Draws one line of text whose capitals are `height` pixels tall, from the pixel at their top left. A
/// character outside ASCII shows as a box.
void draw_text(sf::RenderTarget& target, std::string_view text, glm::vec2 corner, float height,
               Color color = Color{1});

/// The pixels that `draw_text` would span.
float text_width(std::string_view text, float height);

}  // namespace lockstep::present
