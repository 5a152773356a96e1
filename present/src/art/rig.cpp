#include "art/rig.hpp"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace lockstep::present {

glm::quat rotation_of(glm::vec4 value) {
    return glm::normalize(glm::quat(value.w, value.x, value.y, value.z));
}

glm::vec4 Rig::Channel::at(float time) const {
    const auto later = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t from = std::max<std::size_t>(later, 1) - 1;
    const std::size_t to = std::min(later, times.size() - 1);
    const float span = times[to] - times[from];
    const float t = span > 0 && curve != Curve::step ? (time - times[from]) / span : 0;
    if (curve == Curve::cubic) {
        // Hermite's basis, as the glTF specification gives it.
        const float rise = t * t * (3 - 2 * t);
        return glm::mix(values[3 * from + 1], values[3 * to + 1], rise) +
               span * t * (1 - t) * ((1 - t) * values[3 * from + 2] - t * values[3 * to]);
    }
    if (path != Path::rotation) return glm::mix(values[from], values[to], t);
    const glm::quat turn = glm::slerp(rotation_of(values[from]), rotation_of(values[to]), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

void Rig::Animation::apply(float phase, float weight, std::vector<Place>& places) const {
    for (const Channel& channel : channels) {
        const glm::vec4 value = channel.at(phase * seconds);
        Place& place = places[channel.node];
        if (channel.path == Channel::Path::rotation) {
            place.rotation = glm::slerp(place.rotation, rotation_of(value), weight);
        } else {
            glm::vec3& part = channel.path == Channel::Path::scale ? place.scale : place.position;
            part = glm::mix(part, glm::vec3(value), weight);
        }
    }
}

std::optional<std::uint32_t> Rig::find_node(Name name) const {
    const auto found = std::ranges::find(nodes, name, &Node::name);
    if (!name || found == nodes.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - nodes.begin());
}

std::vector<glm::mat4> Rig::matrices(const std::vector<Place>& places,
                                     const std::map<Name, glm::mat4>& given) const {
    std::vector<glm::mat4> posed(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[i];
        posed[i] = node.fixed *
                   glm::scale(Transform{places[i].position, places[i].rotation}.matrix(), places[i].scale);
        if (node.parent) posed[i] = posed[*node.parent] * posed[i];
        if (const auto own = given.find(node.name); own != given.end())
            posed[i] = own->second * glm::mat4(glm::mat3(posed[i]));
    }
    return posed;
}

Bounds Rig::skin(const Piece& piece, const std::vector<glm::mat4>& posed,
                 std::vector<Surface::Point>& points) const {
    std::vector<glm::mat4> joints;
    if (piece.skin) {
        const Skin& own = skins[*piece.skin];
        for (std::size_t i = 0; i < own.joints.size(); ++i)
            joints.push_back(posed[own.joints[i]] * own.inverse_binds[i]);
    }
    Bounds bounds;
    for (const Mesh::Vertex& vertex : piece.mesh->vertices) {
        glm::mat4 matrix = piece.skin ? glm::mat4(0) : posed[piece.node];
        for (int i = 0; i < 4 && piece.skin; ++i) {
            if (vertex.weights[i] > 0) matrix += joints[vertex.joints[i]] * vertex.weights[i];
        }
        points.push_back(
            {glm::vec3(matrix * glm::vec4(vertex.position, 1)), glm::mat3(matrix) * vertex.normal});
        bounds.add(points.back().position, 0);
    }
    return bounds;
}

}  // namespace lockstep::present
