#include <algorithm>
#include <array>
#include <cmath>

#include <lockstep/present/images.hpp>

namespace lockstep::present {
namespace {

using Pixel = std::array<std::uint8_t, 3>;

/// Black outside the image.
Pixel pixel_of(const Image& image, std::uint32_t x, std::uint32_t y) {
    if (x >= image.width || y >= image.height) return {};
    const std::uint8_t* at = &image.rgb[3 * (std::size_t{y} * image.width + x)];
    return {at[0], at[1], at[2]};
}

void set_pixel(Image& image, std::uint32_t x, std::uint32_t y, Pixel pixel) {
    std::ranges::copy(pixel, &image.rgb[3 * (std::size_t{y} * image.width + x)]);
}

Image black_image(std::uint32_t width, std::uint32_t height) {
    return {.width = width, .height = height, .rgb = Bytes(std::size_t{3} * width * height)};
}

float aspect_of(const Image& image) {
    const bool square = image.shown_width == 0 || image.shown_height == 0;
    return static_cast<float>(square ? image.width : image.shown_width) /
           static_cast<float>(square ? image.height : image.shown_height);
}

}  // namespace

glm::vec2 fitted_size(const Image& image, glm::vec2 room) {
    const float width = std::min(room.x, room.y * aspect_of(image));
    return {width, width / aspect_of(image)};
}

Image letterboxed(const Image& image, std::uint32_t width, std::uint32_t height) {
    const glm::vec2 fitted = fitted_size(image, glm::vec2(width, height));
    const std::uint32_t across = std::min(width, static_cast<std::uint32_t>(std::lround(fitted.x)));
    const std::uint32_t down = std::min(height, static_cast<std::uint32_t>(std::lround(fitted.y)));
    Image boxed = black_image(width, height);
    for (std::uint32_t y = 0; y < down; ++y) {
        for (std::uint32_t x = 0; x < across; ++x) {
            set_pixel(boxed, (width - across) / 2 + x, (height - down) / 2 + y,
                      pixel_of(image, (2 * x + 1) * image.width / (2 * across),
                               (2 * y + 1) * image.height / (2 * down)));
        }
    }
    return boxed;
}

ImagePair side_by_side(const Image& first, const Image& second, bool mark) {
    constexpr Pixel magenta{255, 0, 255};
    const std::uint32_t width = std::max(first.width, second.width);
    const std::uint32_t height = std::max(first.height, second.height);
    const std::uint32_t gap = width / 64 + 1;
    ImagePair pair{black_image(2 * width + gap, height)};
    const bool dims = mark && first.rgb != second.rgb;
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const Pixel left = pixel_of(first, x, y);
            Pixel right = pixel_of(second, x, y);
            const bool differs = left != right || (x < first.width && y < first.height) !=
                                                      (x < second.width && y < second.height);
            pair.differing_pixels += differs ? 1 : 0;
            if (dims) {
                for (std::uint8_t& part : right) part /= 2;
            }
            set_pixel(pair.both, x, y, left);
            set_pixel(pair.both, width + gap + x, y, mark && differs ? magenta : right);
        }
    }
    // The shape of each half stays that of the first.
    constexpr float shown_height = 1000;
    const float pixel_shape =
        aspect_of(first) * static_cast<float>(first.height) / static_cast<float>(first.width);
    const float aspect = pixel_shape * static_cast<float>(pair.both.width) / static_cast<float>(height);
    pair.both.shown_width =
        static_cast<std::uint16_t>(std::clamp(std::round(aspect * shown_height), 1.0F, 65535.0F));
    pair.both.shown_height = static_cast<std::uint16_t>(shown_height);
    return pair;
}

}  // namespace lockstep::present
