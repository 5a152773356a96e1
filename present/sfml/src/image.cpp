#include <SFML/Graphics/Sprite.hpp>
#include <glm/common.hpp>

#include <lockstep/present/images.hpp>
#include <lockstep/present/sfml/image.hpp>
#include <lockstep/present/sfml/versions.hpp>

namespace lockstep::present {

sf::Image to_sfml(const Image& image) {
    Bytes rgba(image.rgb.size() / 3 * 4, 255);
    for (std::size_t pixel = 0; 3 * pixel < image.rgb.size(); ++pixel)
        std::copy_n(&image.rgb[3 * pixel], 3, &rgba[4 * pixel]);
    return make_image({image.width, image.height}, rgba.data());
}

void ImageRenderer::draw(sf::RenderTarget& target, const Area& area, const Image& image) {
    if (image != loaded_ && !texture_.loadFromImage(to_sfml(image))) return;
    loaded_ = image;
    const glm::vec2 pixels(target.getSize().x, target.getSize().y);
    const glm::vec2 size = fitted_size(image, area.size * pixels);
    const glm::vec2 corner = glm::round((area.corner + area.size / 2.0F) * pixels - size / 2.0F);
    sf::Sprite sprite(texture_);
    sprite.setPosition({corner.x, corner.y});
    sprite.setScale({size.x / static_cast<float>(image.width), size.y / static_cast<float>(image.height)});
    const sf::View before = target.getView();
    target.setView(sf::View(sf::FloatRect({0, 0}, {pixels.x, pixels.y})));
    target.draw(sprite);
    target.setView(before);
}

}  // namespace lockstep::present
