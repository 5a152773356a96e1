#pragma once

#include <span>

#include <lockstep/present/looks.hpp>

namespace lockstep::present {

struct PosedBone {
    Name name;
    Transform pose;
};

/// A state that an entity is in, or an event that it has had, with the seconds since that began.
struct Cue {
    Name name;
    float age = 0;
    bool is_state = false;
};

/// An entity as it is at the picture's moment.
struct Appearance {
    Entity id;
    Name look;
    Transform pose;
    /// Its extent in its own frame, if the scene gives one; else zero.
    glm::vec3 size{0};
    std::span<const PosedBone> bones;
    /// With `spawn` if its arrival was seen, and `gone` once it has left.
    std::span<const Cue> cues;
    /// The metres that it has covered, and the metres a second that it is making.
    float travelled = 0, speed = 0;
};

/// Draws one entity. It is called only while the entity is in view, so it should depend on the `Appearance`
/// alone.
class Representation {
public:
    virtual ~Representation() = default;
    virtual void draw(const Appearance& appearance, Picture& picture) const = 0;
    /// Where effects on this bone go.
    virtual Transform bone(const Appearance& appearance, Name /*name*/) const { return appearance.pose; }
};

}  // namespace lockstep::present
