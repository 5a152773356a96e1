#pragma once

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace lockstep::present {

/// How a sound reaches a listener who is over a point of the ground.
struct Hearing {
    /// How far over the ground the listener is, so that a sound that passes by pans gradually.
    static constexpr float ear_height_metres = 8;

    Hearing(glm::vec3 listener, glm::vec3 position, float volume)
        : offset(glm::vec2(position - listener), -ear_height_metres),
          loudness(std::clamp(volume * ear_height_metres / glm::length(offset), 0.0F, 1.0F)) {}

    glm::vec3 offset;
    float loudness;
};

/// Throws the `Error` for a sound file of so many bytes that cannot be decoded.
[[noreturn]] void refuse_sound_file(std::size_t bytes);

}  // namespace lockstep::present
