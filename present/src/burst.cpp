#include "burst.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <lockstep/sim/random/philox.hpp>

namespace lockstep::present {
namespace {

constexpr float felt_seconds = 0.4F;

/// Four numbers from 0 to 1.
glm::vec4 particle_dice(std::uint32_t seed, std::uint32_t group, std::uint32_t particle) {
    const PhiloxBlock bits = philox({group, particle, 0, 0}, {seed, 0});
    return glm::vec4(bits[0], bits[1], bits[2], bits[3]) / 4294967296.0F;
}

void draw_particles(const Burst& burst, std::uint32_t group, const Transform& now, float age,
                    Picture& picture) {
    const Particles& kind = burst.effect->particles[group];
    if (age >= kind.seconds) return;
    for (std::uint32_t i = 0; i < kind.count; ++i) {
        const glm::vec4 dice = particle_dice(burst.seed, group, i);
        const float life = age / (kind.seconds * (1 - dice.w / 2));
        if (life >= 1) continue;
        const float around = dice.x * glm::two_pi<float>();
        const float level = std::sqrt(1 - dice.y * dice.y);
        const glm::vec3 velocity =
            glm::vec3(std::cos(around) * level, std::sin(around) * level, dice.y) * kind.speed * dice.z +
            now.rotation * kind.push;
        // Drag brings each to rest as its life ends.
        glm::vec3 position = now.position + velocity * age * (1 - life / 2) * burst.scale;
        position.z = std::max(position.z - kind.gravity * age * age / 2, 0.02F);
        picture.sprites.push_back({position, glm::mix(kind.size, kind.end_size, life) * burst.scale,
                                   glm::mix(kind.color, kind.end_color, life), kind.glow});
    }
}

std::optional<Color> faded(const std::optional<Flash>& flash, float age) {
    if (!flash || age >= flash->seconds) return std::nullopt;
    const float life = age / flash->seconds;
    return flash->color * Color(1, 1, 1, 1 - life * life);
}

}  // namespace

float Effect::seconds() const {
    float longest = felt_seconds;
    for (const Particles& kind : particles) longest = std::max(longest, kind.seconds);
    for (const std::optional<Flash>* flash : {&light, &decal, &beam})
        longest = std::max(longest, *flash ? (*flash)->seconds : 0);
    return longest;
}

float Burst::reach() const {
    float most = std::max(effect->light ? effect->light->size : 0, effect->decal ? effect->decal->size : 0);
    for (const Particles& kind : effect->particles) {
        most = std::max(
            most, (kind.speed + glm::length(kind.push)) * kind.seconds + std::max(kind.size, kind.end_size));
    }
    return std::max(most * scale, effect->beam ? glm::distance(place.position, beam_end) : 0) + 2;
}

void Burst::draw(const Transform& now, float age_seconds, Picture& picture) const {
    for (std::uint32_t group = 0; group < effect->particles.size(); ++group)
        draw_particles(*this, group, now, age_seconds, picture);
    if (const auto color = faded(effect->light, age_seconds))
        picture.lights.push_back({now.position, effect->light->size * scale, *color});
    if (const auto color = faded(effect->beam, age_seconds))
        picture.beams.push_back({now.position, beam_end, effect->beam->size, *color});
    if (const auto color = faded(effect->decal, age_seconds)) {
        picture.decals.push_back(
            {{place.position.x, place.position.y, 0}, effect->decal->size * scale, *color});
    }
}

float Burst::felt(glm::vec3 point, float age_seconds) const {
    if (age_seconds < 0 || age_seconds >= felt_seconds) return 0;
    return std::max(1 - glm::distance(point, place.position) / effect->reach, 0.0F) *
           (1 - age_seconds / felt_seconds);
}

}  // namespace lockstep::present
