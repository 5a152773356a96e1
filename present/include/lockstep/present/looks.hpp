#pragma once

/// How things look and sound, as data. It is outside the content hash. docs/reference/looks.md gives the file
/// format.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/present/picture.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep::present {

/// A bone of a look. One that the scene also has takes the scene's pose.
struct Joint {
    Name name;
    /// An earlier joint.
    std::optional<std::uint32_t> parent;
    Transform rest;
};

struct Part {
    Shape shape = Shape::box;
    glm::vec3 size{1};
    /// From its joint, or else from the entity.
    Transform place;
    Color color{1};
    bool glow = false;
    std::optional<std::uint32_t> joint;
    /// The joint that its top follows, if that is another.
    std::optional<std::uint32_t> top_joint;
    std::vector<Name> only_in, hide_in;
    std::shared_ptr<const Texture> texture;
    /// It is its texture alone, facing the camera.
    bool sprite = false;
    /// Of a sprite: how many stand side by side in the texture, and the time in which all are shown.
    std::uint32_t frames = 1;
    float seconds = 1;
};

/// Evenly spaced keys for one joint, on top of its pose.
struct Track {
    std::uint32_t joint = 0;
    std::vector<Transform> keys;
};

struct Clip {
    /// `moving`, `spawn`, `gone`, a state, or an event on the entity.
    Name when;
    float seconds = 1;
    /// For `moving`: the distance that one cycle covers.
    float metres = 1;
    /// For a state. Otherwise the clip holds its last key while the state lasts.
    bool loop = false;
    std::vector<Track> tracks;
    /// One of the look's model.
    std::optional<std::uint32_t> animation;
};

struct Rig;

struct Look {
    static constexpr std::size_t most_joints = 32;

    /// A type of representation that the program has registered; empty for a model of parts.
    std::string type;
    std::vector<Joint> joints;
    std::vector<Part> parts;
    std::vector<Clip> clips;
    std::vector<Name> hide_in;
    /// A colour that the whole model takes on in a state.
    std::map<Name, Color> tints;
    /// By event, the effect to use for this look in place of the event's own.
    std::map<Name, Name> effects;
    /// By state, an effect that repeats while it lasts.
    std::map<Name, Name> state_effects;
    /// Whether the model is a unit cube's worth, to be stretched to the entity's size, as a wall is.
    bool stretch = false;
    /// Of the soft shadow under it.
    float shadow = 0;
    /// No part reaches farther from the entity.
    float radius = 1;
    /// How far it reaches up, for its bars, and sideways, for its ring and its mark on a minimap.
    float height = 0, ring = 0;
    Color map_color{0.8F, 0.8F, 0.8F, 1};

    /// From a glTF file, or null.
    std::shared_ptr<const Rig> model;
    /// From the model's frame to the entity's.
    glm::mat4 model_place{1};
    /// Colours that replace those of its materials, by name.
    std::map<Name, Color> materials;
};

struct Particles {
    std::uint32_t count = 8;
    float seconds = 0.5F;
    /// In metres a second: up to `speed` in any direction, plus `push` in the frame of the effect's bone.
    float speed = 2;
    glm::vec3 push{0};
    float gravity = 0;
    float size = 0.1F, end_size = 0.1F;
    Color color{1}, end_color{1, 1, 1, 0};
    bool glow = false;
};

/// A light, a decal or a beam, which fades out.
struct Flash {
    /// A radius, or a beam's width.
    float size = 1;
    float seconds = 0.1F;
    Color color{1};
};

/// What an event of the same name sets off.
struct Effect {
    /// The joint of the event's entity that it follows. Without one it stays where the event happened.
    Name bone;
    /// The event's number by which all its sizes are multiplied.
    Name scale;
    glm::vec3 offset{0};
    std::vector<Particles> particles;
    std::optional<Flash> light, decal;
    /// To the event's `to_x`, `to_y` and, if it has one, `to_z`.
    std::optional<Flash> beam;
    Name sound;
    float volume = 1;
    /// The metres that it shakes a camera, and the level from 0 to 1 that it rumbles, falling to 0 at
    /// `reach`.
    float shake = 0, rumble = 0, reach = 15;

    /// Until nothing of it is left.
    float seconds() const;
};

/// Mono, at `sample_rate`, or else the bytes of a sound file.
struct Sound {
    static constexpr std::uint32_t sample_rate = 44100;
    std::vector<std::int16_t> samples;
    std::string file;
};

class Representation;

/// A game's own kinds of representation, by the `type` that a look gives. The look outlives what is made.
using RepresentationTypes =
    std::map<std::string, std::function<std::unique_ptr<Representation>(const Look&)>>;

struct Looks {
    Color ground{0.36F, 0.42F, 0.3F, 1};
    Color sky{0.1F, 0.12F, 0.14F, 1};
    /// Multiplies the ground's colour, and repeats after `ground_metres`.
    std::shared_ptr<const Texture> ground_texture;
    float ground_metres = 8;
    std::map<Name, Look> looks;
    std::map<Name, Effect> effects;
    std::map<Name, Sound> sounds;
    /// From the program, not from files.
    RepresentationTypes types;
};

/// Reads every `.toml` file. Throws `Error` with file, line and column.
Looks read_looks(const ContentFiles& files);

}  // namespace lockstep::present
