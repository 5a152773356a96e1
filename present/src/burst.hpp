#pragma once

#include <lockstep/present/looks.hpp>

namespace lockstep::present {

/// One playing of an effect. All that it shows follows from its age, so it needs no updating.
struct Burst {
    const Effect* effect;
    /// The tick at which it starts.
    double start;
    Entity entity;
    /// Where it happened, or where its bone was last seen.
    Transform place;
    glm::vec3 beam_end;
    float scale;
    /// For its own random numbers.
    std::uint32_t seed;
    bool started = false;

    /// Nothing of it is farther from `place`.
    float reach() const;
    void draw(const Transform& now, float age_seconds, Picture& picture) const;
    /// The share of its shake and rumble that is felt at `point`.
    float felt(glm::vec3 point, float age_seconds) const;
};

}  // namespace lockstep::present
