#pragma once

#include <map>
#include <optional>
#include <string>

#include <lockstep/present/picture.hpp>

namespace lockstep::present {

/// A model from a file: a tree of nodes, the meshes on them, and animations that move them.
struct Rig {
    /// Of a node within its parent.
    struct Place {
        glm::vec3 position{0};
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 scale{1};
    };

    struct Node {
        Name name;
        /// An earlier node.
        std::optional<std::uint32_t> parent;
        /// For a node that the file places by a matrix, which no animation moves.
        glm::mat4 fixed{1};
    };

    struct Skin {
        std::vector<std::uint32_t> joints;
        std::vector<glm::mat4> inverse_binds;
    };

    struct Piece {
        std::shared_ptr<const Mesh> mesh;
        std::uint32_t node = 0;
        std::optional<std::uint32_t> skin;
        Name material;
        Color color{1};
        bool glow = false;
    };

    struct Channel {
        enum class Path : std::uint8_t { position, rotation, scale };
        enum class Curve : std::uint8_t { step, linear, cubic };

        std::uint32_t node = 0;
        Path path = Path::position;
        Curve curve = Curve::linear;
        /// In rising order, and not empty.
        std::vector<float> times;
        /// One for each time. A cubic curve has three: the slope before, the value, and the slope after.
        std::vector<glm::vec4> values;

        glm::vec4 at(float time) const;
    };

    struct Animation {
        std::string name;
        float seconds = 0;
        std::vector<Channel> channels;

        /// Moves `places` by `weight` towards those at `phase`. Both run from 0 to 1.
        void apply(float phase, float weight, std::vector<Place>& places) const;
    };

    std::vector<Node> nodes;
    /// By node.
    std::vector<Place> rest;
    std::vector<Skin> skins;
    std::vector<Piece> pieces;
    std::vector<Animation> animations;
    std::vector<std::string> materials;

    std::optional<std::uint32_t> find_node(Name name) const;
    /// Each node in the model's frame. One that is `given` is moved there, and turned from how it stands.
    std::vector<glm::mat4> matrices(const std::vector<Place>& places,
                                    const std::map<Name, glm::mat4>& given = {}) const;
    /// Adds the piece's vertices to `points`, as `posed` nodes carry them, and returns their bounds.
    Bounds skin(const Piece& piece, const std::vector<glm::mat4>& posed,
                std::vector<Surface::Point>& points) const;
};

/// From x, y, z and w, as glTF has them.
glm::quat rotation_of(glm::vec4 value);

}  // namespace lockstep::present
