#include "panels.hpp"

#include <algorithm>

#include <SFML/Graphics/RectangleShape.hpp>

#include <lockstep/present/sfml/hud.hpp>

namespace lockstep::play {
namespace {

glm::vec2 pixels_of(const sf::RenderTarget& target) { return {target.getSize().x, target.getSize().y}; }

sf::RectangleShape rectangle_at(glm::vec2 corner, glm::vec2 size, sf::Color fill) {
    sf::RectangleShape shape({size.x, size.y});
    shape.setPosition({corner.x, corner.y});
    shape.setFillColor(fill);
    return shape;
}

}  // namespace

void draw_panel(sf::RenderTarget& target, const present::Area& area, glm::vec2 anchor,
                const std::vector<std::string>& lines, float text_height) {
    constexpr float margin = 12;
    constexpr float line_spacing = 1.8F;
    const glm::vec2 room = area.size * pixels_of(target) - 2 * margin;
    if (lines.empty() || room.x <= 0 || room.y <= 0) return;
    float widest = 0;
    for (const std::string& line : lines) widest = std::max(widest, present::text_width(line, text_height));
    const glm::vec2 wanted(widest + 2 * text_height,
                           text_height * (3 + line_spacing * static_cast<float>(lines.size() - 1)));
    const float scale = std::min({1.0F, room.x / wanted.x, room.y / wanted.y});
    const float height = text_height * scale;
    const glm::vec2 corner = area.corner * pixels_of(target) + margin + (room - wanted * scale) * anchor;
    target.draw(rectangle_at(corner, wanted * scale, {12, 16, 20, 190}));
    glm::vec2 pen = corner + height;
    for (const std::string& line : lines) {
        present::draw_text(target, line, glm::round(pen), height);
        pen.y += height * line_spacing;
    }
}

void draw_border(sf::RenderTarget& target, const present::Area& area) {
    sf::RectangleShape border =
        rectangle_at(area.corner * pixels_of(target), area.size * pixels_of(target), sf::Color::Transparent);
    border.setOutlineColor(sf::Color::Black);
    border.setOutlineThickness(-2);
    target.draw(border);
}

}  // namespace lockstep::play
