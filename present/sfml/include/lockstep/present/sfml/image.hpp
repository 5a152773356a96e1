#pragma once

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <lockstep/present/camera.hpp>
#include <lockstep/sim/image.hpp>

namespace lockstep::present {

/// It needs no display.
sf::Image to_sfml(const Image& image);

/// Draws a game's own frames. Make it after the window.
class ImageRenderer {
public:
    /// In the middle of `area`, as large as it fits.
    void draw(sf::RenderTarget& target, const Area& area, const Image& image);

private:
    sf::Texture texture_;
    /// What the texture holds.
    Image loaded_;
};

}  // namespace lockstep::present
