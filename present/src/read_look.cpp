#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <lockstep/sim/base/suggest.hpp>

#include "looks_reading.hpp"
#include "model.hpp"

namespace lockstep::present {
namespace {

/// Builds a look from its tables in turn. A later table adds bones, parts and clips, and replaces other
/// values.
class LookReader {
public:
    LookReader(Palette palette, const Section& effects, ArtLibrary& art)
        : palette_(std::move(palette)), effects_(names_in(effects)), art_(art) {}

    void add(const Node& table) {
        TomlFields fields(table);
        fields.find("base");
        fields.find("colors");
        fields.read("type", look_.type);
        fields.read("stretch", look_.stretch);
        fields.read("shadow", look_.shadow);
        fields.read("radius", look_.radius);
        fields.read("hide_in", look_.hide_in);
        fields.read("height", height_);
        fields.read("ring", ring_);
        fields.read("map_color", look_.map_color, palette_);
        if (const Node* model = fields.find("model")) set_model(*model);
        for (const Node& bone : fields.items("bones")) add_joint(bone);
        for (const Node& part : fields.items("parts")) add_part(part);
        for (const Node& clip : fields.entries("clips")) add_clip(Name(clip.key), clip);
        for (const Node& color : fields.entries("tints"))
            look_.tints[Name(color.key)] = toml_color(color, palette_);
        for (const Node& effect : fields.entries("effects"))
            look_.effects[Name(effect.key)] = effect_named(effect);
        for (const Node& effect : fields.entries("state_effects"))
            look_.state_effects[Name(effect.key)] = effect_named(effect);
        fields.finish();
    }

    Look finish() && {
        if (height_ > 0) look_.height = height_;
        if (ring_ > 0) look_.ring = ring_;
        // An animation covers those before it.
        std::ranges::stable_sort(look_.clips, {}, [](const Clip& clip) {
            if (!clip.animation) return 2;
            return clip.when == Name("idle") ? 0 : clip.when == Name("moving") ? 1 : 2;
        });
        return std::move(look_);
    }

private:
    Name effect_named(const Node& node) const {
        return Name(effects_[toml_choice(node, effects_, "effect")]);
    }

    std::optional<std::uint32_t> joint_at(TomlFields& fields, const std::string& key) const {
        const Node* node = fields.find(key);
        return node != nullptr ? std::optional(toml_choice(*node, joint_names_, "earlier bone"))
                               : std::nullopt;
    }

    /// The farthest that the joint can be from the entity, however the joints turn.
    float reach_of(std::optional<std::uint32_t> joint) const {
        return joint ? glm::length(look_.joints[*joint].rest.position) + reach_of(look_.joints[*joint].parent)
                     : 0;
    }

    void take_in(glm::vec3 low, glm::vec3 high) {
        // A ring stands a little clear of what it is round.
        constexpr float clearance = 1.15F;
        look_.height = std::max(look_.height, high.z);
        look_.ring = std::max(look_.ring, clearance * std::max({-low.x, -low.y, high.x, high.y}));
    }

    void set_model(const Node& node) {
        if (std::ranges::any_of(look_.clips, [](const Clip& clip) { return clip.animation.has_value(); }))
            node.place.fail("the base of this look has clips of another model");
        const Node* file = &node;
        Transform place;
        float scale = 1;
        if (!node.is(Node::Form::string)) {
            TomlFields fields(node);
            file = fields.find("file");
            fields.read("scale", scale, 1e-6F);
            fields.read_place(place);
            fields.finish();
            if (file == nullptr) node.place.fail("a model needs a file");
        }
        look_.model = art_.model(*file);
        // A glTF model has y up and faces along z. An entity has z up and faces along x.
        const glm::mat4 axes(glm::mat3(0, 1, 0, 0, 0, 1, 1, 0, 0));
        look_.model_place = glm::scale(place.matrix(), glm::vec3(scale)) * axes;
        const std::vector<std::string>& materials = look_.model->materials;
        for (const auto& [name, color] : palette_) {
            look_.materials[Name(name)] = color;
            const std::string* meant =
                std::ranges::count(materials, name) == 0 ? near_miss(name, materials) : nullptr;
            if (meant != nullptr && !palette_.contains(*meant))
                node.place.fail("the model has no material " + loading::quote(name) + "; did you mean " +
                                loading::quote(*meant) + "?");
        }

        const Rig& rig = *look_.model;
        std::vector<glm::mat4> nodes = rig.matrices(rig.rest);
        for (glm::mat4& matrix : nodes) matrix = look_.model_place * matrix;
        std::vector<Surface::Point> points;
        Bounds bounds;
        for (const Rig::Piece& piece : rig.pieces) bounds.add(rig.skin(piece, nodes, points));
        take_in(bounds.low, bounds.high);
        // With room for its animations.
        look_.radius = std::max(look_.radius, 1.5F * glm::length(glm::max(-bounds.low, bounds.high)));
    }

    void add_joint(const Node& table) {
        if (look_.joints.size() == Look::most_joints) table.place.fail("a look has at most 32 bones");
        TomlFields fields(table);
        std::string name;
        fields.read("name", name);
        Joint joint{Name(name), joint_at(fields, "parent"), {}};
        fields.read_place(joint.rest);
        fields.finish();
        if (name.empty() || std::ranges::count(joint_names_, name) != 0)
            table.place.fail("a bone needs a name of its own");
        joint_names_.push_back(name);
        look_.joints.push_back(joint);
    }

    void add_part(const Node& table) {
        TomlFields fields(table);
        Part part{.joint = joint_at(fields, "bone"), .top_joint = joint_at(fields, "top_bone")};
        if (const Node* texture = fields.find("texture")) part.texture = art_.texture(*texture);
        if (const Node* shape = fields.find("shape")) {
            const std::uint32_t choice =
                toml_choice(*shape, {"box", "sphere", "cylinder", "cone", "sprite"}, "shape");
            part.sprite = shape->text == "sprite";
            if (!part.sprite) part.shape = static_cast<Shape>(choice);
        }
        if (part.sprite) {
            if (!part.texture) table.place.fail("a sprite needs a texture");
            float frames = 1;
            fields.read("frames", frames, 1, static_cast<float>(part.texture->width));
            part.frames = static_cast<std::uint32_t>(frames);
            fields.read("seconds", part.seconds, 0.01F, 600);
        }
        fields.read("size", part.size);
        fields.read_place(part.place);
        fields.read("color", part.color, palette_);
        fields.read("glow", part.glow);
        fields.read("only_in", part.only_in);
        fields.read("hide_in", part.hide_in);
        fields.finish();
        look_.radius = std::max(look_.radius, reach_of(part.joint) + glm::length(part.place.position) +
                                                  glm::length(part.size) / (part.sprite ? 1.0F : 2.0F));
        const Transform place = compose(place_at_rest(look_, part.joint), part.place);
        const glm::vec3 lift(0, 0, part.sprite ? part.size.z / 2 : 0);
        const Bounds bounds = cube_bounds(glm::scale(place.matrix(), part.size));
        take_in(bounds.low + lift, bounds.high + lift);
        look_.parts.push_back(std::move(part));
    }

    void add_clip(Name when, const Node& table) {
        TomlFields fields(table);
        Clip clip{.when = when};
        if (const Node* animation = fields.find("animation")) {
            if (!look_.model) animation->place.fail("an animation needs a look with a model");
            std::vector<std::string> names;
            for (const Rig::Animation& one : look_.model->animations) names.push_back(one.name);
            const std::uint32_t index = toml_choice(*animation, names, "animation");
            clip.animation = index;
            clip.seconds = std::clamp(look_.model->animations[index].seconds, 0.01F, 600.0F);
            clip.loop = when == Name("idle");
        }
        fields.read("seconds", clip.seconds, 0.01F, 600);
        fields.read("metres", clip.metres, 0.01F);
        fields.read("loop", clip.loop);
        for (std::uint32_t joint = 0; joint < joint_names_.size(); ++joint) {
            if (const Node* keys = fields.find(joint_names_[joint]))
                clip.tracks.push_back(read_track(joint, *keys));
        }
        fields.finish();
        std::erase_if(look_.clips, [&](const Clip& earlier) { return earlier.when == when; });
        look_.clips.push_back(std::move(clip));
    }

    static Track read_track(std::uint32_t joint, const Node& table) {
        TomlFields fields(table);
        const std::span<const Node> places = fields.items("at");
        const std::span<const Node> turns = fields.items("turn");
        fields.finish();
        Track track{joint, std::vector<Transform>(std::max(places.size(), turns.size()))};
        if (track.keys.empty() || (!places.empty() && !turns.empty() && places.size() != turns.size())) {
            table.place.fail("give a list of keys as `at`, as `turn`, or as both with the same length");
        }
        for (std::size_t i = 0; i < places.size(); ++i) track.keys[i].position = toml_vector(places[i]);
        for (std::size_t i = 0; i < turns.size(); ++i) track.keys[i].rotation = toml_turn(turns[i]);
        return track;
    }

    Palette palette_;
    std::vector<std::string> effects_;
    ArtLibrary& art_;
    std::vector<std::string> joint_names_;
    /// As the files give them, or 0.
    float height_ = 0, ring_ = 0;
    Look look_;
};

}  // namespace

Look read_look(const Section& looks, const std::string& name, const Section& effects, ArtLibrary& art) {
    const std::vector<const Node*> tables = lineage(looks, name);
    // Colours come first, so that a derived look repaints the parts of its base.
    Palette palette;
    for (const Node* table : tables) {
        for (const Node& color : TomlFields(*table).entries("colors"))
            palette[color.key] = toml_color(color, palette);
    }
    LookReader reader(std::move(palette), effects, art);
    for (const Node* table : tables) reader.add(*table);
    return std::move(reader).finish();
}

}  // namespace lockstep::present
