#pragma once

#include <cstdint>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// A frame that a game has drawn itself.
struct Image {
    static constexpr std::uint32_t most_pixels_a_side = 4096;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// The shape in which it is shown, such as 4 by 3 for 320 by 200 pixels. With zeros, pixels are square.
    std::uint16_t shown_width = 0;
    std::uint16_t shown_height = 0;
    /// Red, green and blue for each pixel, in rows from the top.
    Bytes rgb;

    /// Throws `Error` unless it has a size within the limit, and that many pixels.
    void check() const;

    friend bool operator==(const Image&, const Image&) = default;
    LOCKSTEP_FIELDS(width, height, shown_width, shown_height, rgb)
};

}  // namespace lockstep
