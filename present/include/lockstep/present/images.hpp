#pragma once

/// Frames that a game has drawn itself.

#include <cstddef>

#include <glm/ext/vector_float2.hpp>

#include <lockstep/sim/image.hpp>

namespace lockstep::present {

/// The largest size of the image's shape that fits into `room`.
glm::vec2 fitted_size(const Image& image, glm::vec2 room);

/// `image` in the middle of a black one of that size, as large as it fits. Its pixels stay sharp.
Image letterboxed(const Image& image, std::uint32_t width, std::uint32_t height);

struct ImagePair {
    /// The two side by side.
    Image both;
    std::size_t differing_pixels = 0;
};

/// With `mark`, pixels that differ are magenta in the second, and the rest of it is dimmed. A pixel that only
/// one of them has differs.
ImagePair side_by_side(const Image& first, const Image& second, bool mark = true);

}  // namespace lockstep::present
