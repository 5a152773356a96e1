#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <lockstep/present/looks.hpp>

namespace lockstep::present {

/// Gives as samples what a `Speaker` would play, for the sound of a video. It needs no device.
class Mixer {
public:
    /// Throws `Error` if a sound's file cannot be decoded.
    explicit Mixer(const Looks& looks);

    void listen_from(glm::vec3 point) { listener_ = point; }
    void play(Name sound, glm::vec3 position, float volume);
    /// The next `count` pairs of a left and a right sample, at `Sound::sample_rate`, until the next call.
    std::span<const std::int16_t> mix(std::size_t count);

private:
    struct Voice {
        /// What it has yet to play.
        std::span<const std::int16_t> samples;
        float loudness = 0;
        float left = 0;
        float right = 0;
    };

    std::map<Name, std::vector<std::int16_t>> sounds_;
    std::vector<Voice> voices_;
    glm::vec3 listener_{0};
    std::vector<float> sum_;
    std::vector<std::int16_t> out_;
};

}  // namespace lockstep::present
