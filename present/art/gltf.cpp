// From a glTF document to a rig in which every index is sound.

#include <algorithm>
#include <numeric>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "accessors.hpp"
#include "document.hpp"

namespace lockstep::present {
namespace {

/// Models are posed on the processor for each entity on each frame.
constexpr std::size_t most_model_vertices = 1U << 20;
constexpr std::size_t most_model_nodes = 4096;

/// The file's colours are linear, and a picture's are as a screen shows them.
Color shown_color(glm::vec4 linear) {
    return {glm::pow(glm::clamp(glm::vec3(linear), 0.0F, 1.0F), glm::vec3(1 / 2.2F)), linear.a};
}

glm::vec4 vector_of(const std::vector<double>& numbers, glm::vec4 otherwise) {
    for (int i = 0; i < 4 && i < std::ssize(numbers); ++i)
        otherwise[i] = static_cast<float>(std::clamp(numbers[i], -1e9, 1e9));
    return otherwise;
}

std::vector<std::uint32_t> triangles_of(int mode, const std::vector<std::uint32_t>& corners) {
    if (mode == TINYGLTF_MODE_TRIANGLES) return {corners.begin(), corners.end() - std::ssize(corners) % 3};
    std::vector<std::uint32_t> list;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {corners[0], corners[i - 1], corners[i]});
        } else {
            list.insert(list.end(), {corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]});
        }
    }
    return list;
}

void add_normals(Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) -> Mesh::Vertex& {
            return mesh.vertices[mesh.indices[i + k]];
        };
        const glm::vec3 normal =
            glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
        for (std::size_t k = 0; k < 3; ++k) corner(k).normal += normal;
    }
}

/// KHR_texture_transform.
void transform_uvs(const tinygltf::TextureInfo& texture, Mesh& mesh) {
    const auto found = texture.extensions.find("KHR_texture_transform");
    if (found == texture.extensions.end() || !found->second.IsObject()) return;
    const auto pair = [&](const std::string& key, float otherwise) {
        const tinygltf::Value& value = found->second.Get(key);
        return value.ArrayLen() == 2
                   ? glm::vec2(value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble())
                   : glm::vec2(otherwise);
    };
    const auto angle = static_cast<float>(found->second.Get("rotation").GetNumberAsDouble());
    const glm::mat2 turn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
    const glm::vec2 offset = pair("offset", 0);
    const glm::vec2 scale = pair("scale", 1);
    for (Mesh::Vertex& vertex : mesh.vertices) vertex.uv = offset + turn * (vertex.uv * scale);
}

class RigReader {
public:
    RigReader(const tinygltf::Model& model, ArtBudget& budget)
        : model_(model), budget_(budget), places_(model.nodes.size()) {}

    Rig read() && {
        if (model_.nodes.size() > most_model_nodes)
            throw Error("it has " + std::to_string(model_.nodes.size()) + " nodes, and the limit is 4,096");
        add_nodes(gltf_item(model_.scenes, std::max(model_.defaultScene, 0), "a scene").nodes);
        for (std::uint32_t node = 0; node < order_.size(); ++node)
            add_pieces(node, model_.nodes[order_[node]]);
        if (rig_.pieces.empty()) throw Error("its scene has no triangles");
        for (const tinygltf::Animation& animation : model_.animations) add_animation(animation);
        for (const tinygltf::Material& material : model_.materials) rig_.materials.push_back(material.name);
        return std::move(rig_);
    }

private:
    /// Breadth first, so that each parent comes before its children.
    void add_nodes(const std::vector<int>& roots) {
        for (const int root : roots) add_node(root, std::nullopt);
        for (std::uint32_t parent = 0; parent < order_.size(); ++parent) {
            for (const int child : model_.nodes[order_[parent]].children) add_node(child, parent);
        }
    }

    void add_node(int index, std::optional<std::uint32_t> parent) {
        const tinygltf::Node& node = gltf_item(model_.nodes, index, "a node");
        if (places_[index]) throw Error("a node has two parents, or is its own ancestor");
        places_[index] = static_cast<std::uint32_t>(order_.size());
        order_.push_back(index);
        rig_.nodes.push_back(
            {Name(node.name), parent,
             node.matrix.size() == 16 ? glm::mat4(glm::make_mat4(node.matrix.data())) : glm::mat4(1)});
        rig_.rest.push_back({glm::vec3(vector_of(node.translation, glm::vec4(0))),
                             rotation_of(vector_of(node.rotation, {0, 0, 0, 1})),
                             glm::vec3(vector_of(node.scale, glm::vec4(1)))});
    }

    std::uint32_t skin_at(int index) {
        const auto [known, added] = skins_.try_emplace(index, static_cast<std::uint32_t>(rig_.skins.size()));
        if (!added) return known->second;
        const tinygltf::Skin& given = gltf_item(model_.skins, index, "a skin");
        if (given.joints.empty() || given.joints.size() > most_model_nodes)
            throw Error("a skin needs 1 to 4,096 joints");
        Rig::Skin skin{{}, std::vector<glm::mat4>(given.joints.size(), glm::mat4(1))};
        for (const int joint : given.joints) {
            const std::optional<std::uint32_t> node = gltf_item(places_, joint, "a node");
            if (!node) throw Error("a joint of a skin is not in the scene");
            skin.joints.push_back(*node);
        }
        if (given.inverseBindMatrices >= 0) {
            const std::vector<glm::vec4> columns = read_accessor(model_, given.inverseBindMatrices, budget_);
            if (columns.size() < 4 * skin.joints.size()) throw Error("a skin has fewer matrices than joints");
            for (std::size_t i = 0; i < skin.joints.size(); ++i)
                skin.inverse_binds[i] = {columns[4 * i], columns[4 * i + 1], columns[4 * i + 2],
                                         columns[4 * i + 3]};
        }
        rig_.skins.push_back(std::move(skin));
        return known->second;
    }

    std::shared_ptr<const Texture> texture_at(int index, bool opaque) {
        const int source = gltf_item(model_.textures, index, "a texture").source;
        std::shared_ptr<const Texture>& known = textures_[{source, opaque}];
        if (known) return known;
        const tinygltf::Image& image = gltf_item(model_.images, source, "an image");
        const std::string_view bytes =
            image.bufferView >= 0
                ? buffer_view_bytes(model_, image.bufferView)
                : std::string_view(reinterpret_cast<const char*>(image.image.data()), image.image.size());
        const std::string name =
            "its image " + (image.uri.empty() ? std::to_string(source) : loading::quote(image.uri));
        if (bytes.empty()) throw Error(name + " is not among the files");
        try {
            Texture texture = decode_image(bytes, budget_);
            for (std::size_t alpha = 3; opaque && alpha < texture.rgba.size(); alpha += 4)
                texture.rgba[alpha] = UINT8_MAX;
            return known = std::make_shared<Texture>(std::move(texture));
        } catch (const Error& error) {
            throw Error(name + ": " + error.what());
        }
    }

    Mesh read_mesh(const tinygltf::Primitive& primitive, int uv_set, std::size_t joints) {
        const std::vector<glm::vec4> positions =
            read_accessor(model_, primitive.attributes.at("POSITION"), budget_);
        vertices_ += positions.size();
        if (vertices_ > most_model_vertices) throw Error("it has more than the limit of 1,048,576 vertices");
        budget_.spend(positions.size() * sizeof(Mesh::Vertex));
        Mesh mesh{std::vector<Mesh::Vertex>(positions.size())};
        for (std::size_t i = 0; i < positions.size(); ++i) mesh.vertices[i].position = positions[i];
        const auto read = [&](const std::string& name, const auto& store) {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) return false;
            const std::vector<glm::vec4> values = read_accessor(model_, found->second, budget_);
            if (values.size() != positions.size())
                throw Error("a mesh does not have one " + name + " for each vertex");
            for (std::size_t i = 0; i < values.size(); ++i) store(mesh.vertices[i], values[i]);
            return true;
        };
        using Vertex = Mesh::Vertex;
        const bool has_normals =
            read("NORMAL", [](Vertex& vertex, glm::vec4 value) { vertex.normal = value; });
        read("TEXCOORD_" + std::to_string(uv_set),
             [](Vertex& vertex, glm::vec4 value) { vertex.uv = value; });
        read("COLOR_0",
             [](Vertex& vertex, glm::vec4 value) { vertex.color = shown_color({glm::vec3(value), 1}); });
        const auto store_weights = [](Vertex& vertex, glm::vec4 value) {
            value = glm::max(value, 0.0F);
            const float sum = value.x + value.y + value.z + value.w;
            vertex.weights = sum > 0 ? value / sum : glm::vec4(1, 0, 0, 0);
        };
        const auto store_joints = [&](Vertex& vertex, glm::vec4 value) {
            for (int i = 0; i < 4; ++i) {
                if (vertex.weights[i] > 0)
                    vertex.joints[i] = static_cast<std::uint16_t>(checked_index(value[i], joints, "a joint"));
            }
        };
        if (joints > 0 && (!read("WEIGHTS_0", store_weights) || !read("JOINTS_0", store_joints)))
            throw Error("a mesh with a skin lacks its joints or its weights");

        std::vector<std::uint32_t> corners(primitive.indices < 0 ? positions.size() : 0);
        std::iota(corners.begin(), corners.end(), 0U);
        if (primitive.indices >= 0) {
            for (const glm::vec4 index : read_accessor(model_, primitive.indices, budget_))
                corners.push_back(checked_index(index.x, positions.size(), "a vertex"));
        }
        mesh.indices = triangles_of(primitive.mode, corners);
        if (!has_normals) add_normals(mesh);
        return mesh;
    }

    static std::uint32_t checked_index(float index, std::size_t count, const std::string& what) {
        if (index < 0 || index >= static_cast<float>(count))
            throw Error("a mesh refers to " + what + " that it lacks");
        return static_cast<std::uint32_t>(index);
    }

    void add_pieces(std::uint32_t index, const tinygltf::Node& node) {
        if (node.mesh < 0) return;
        const tinygltf::Material plain;
        for (const tinygltf::Primitive& primitive :
             gltf_item(model_.meshes, node.mesh, "a mesh").primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION"))
                continue;
            const tinygltf::Material& material =
                primitive.material < 0 ? plain
                                       : gltf_item(model_.materials, primitive.material, "a material");
            const tinygltf::TextureInfo& paint = material.pbrMetallicRoughness.baseColorTexture;
            Rig::Piece piece{
                .node = index,
                .material = Name(material.name),
                .color = shown_color(vector_of(material.pbrMetallicRoughness.baseColorFactor, glm::vec4(1))),
                .glow = material.extensions.contains("KHR_materials_unlit")};
            if (material.alphaMode != "BLEND") piece.color.a = 1;
            if (node.skin >= 0) piece.skin = skin_at(node.skin);
            Mesh mesh =
                read_mesh(primitive, paint.texCoord, piece.skin ? rig_.skins[*piece.skin].joints.size() : 0);
            if (mesh.indices.empty()) continue;
            if (paint.index >= 0) mesh.texture = texture_at(paint.index, material.alphaMode == "OPAQUE");
            transform_uvs(paint, mesh);
            piece.mesh = std::make_shared<Mesh>(std::move(mesh));
            rig_.pieces.push_back(std::move(piece));
        }
    }

    void add_animation(const tinygltf::Animation& given) {
        using Channel = Rig::Channel;
        static const std::map<std::string, Channel::Path> paths{{"translation", Channel::Path::position},
                                                                {"rotation", Channel::Path::rotation},
                                                                {"scale", Channel::Path::scale}};
        Rig::Animation animation{given.name.empty() ? std::to_string(rig_.animations.size()) : given.name};
        for (const tinygltf::AnimationChannel& target : given.channels) {
            if (!paths.contains(target.target_path) || target.target_node < 0) continue;
            const std::optional<std::uint32_t> node = gltf_item(places_, target.target_node, "a node");
            if (!node) continue;
            const tinygltf::AnimationSampler& sampler =
                gltf_item(given.samplers, target.sampler, "a sampler");
            Channel channel{*node, paths.at(target.target_path)};
            if (sampler.interpolation == "STEP") channel.curve = Channel::Curve::step;
            if (sampler.interpolation == "CUBICSPLINE") channel.curve = Channel::Curve::cubic;
            for (const glm::vec4 time : read_accessor(model_, sampler.input, budget_))
                channel.times.push_back(time.x);
            channel.values = read_accessor(model_, sampler.output, budget_);
            if (channel.times.empty() || !std::ranges::is_sorted(channel.times) ||
                channel.values.size() !=
                    channel.times.size() * (channel.curve == Channel::Curve::cubic ? 3 : 1))
                throw Error("the animation " + loading::quote(animation.name) +
                            " needs rising times, with a value for each");
            animation.seconds = std::max(animation.seconds, channel.times.back());
            animation.channels.push_back(std::move(channel));
        }
        rig_.animations.push_back(std::move(animation));
    }

    const tinygltf::Model& model_;
    ArtBudget& budget_;
    Rig rig_;
    /// The file's index of each node of the rig, and the other way round.
    std::vector<int> order_;
    std::vector<std::optional<std::uint32_t>> places_;
    std::map<int, std::uint32_t> skins_;
    std::map<std::pair<int, bool>, std::shared_ptr<const Texture>> textures_;
    std::size_t vertices_ = 0;
};

}  // namespace

Rig decode_model(const std::string& path, const ContentFiles& files, ArtBudget& budget) {
    const tinygltf::Model model = read_gltf_document(path, files);
    return RigReader(model, budget).read();
}

}  // namespace lockstep::present
