#include <algorithm>

#include <glm/geometric.hpp>

#include "looks_reading.hpp"

namespace lockstep::present {
namespace {

/// Builds a look from its tables in turn. A later table adds bones, parts and clips, and replaces other
/// values.
class LookReader {
public:
    LookReader(Palette palette, const Section& effects)
        : palette_(std::move(palette)), effects_(names_in(effects)) {}

    void add(const Node& table) {
        TomlFields fields(table);
        fields.find("base");
        fields.find("colors");
        fields.read("type", look_.type);
        fields.read("stretch", look_.stretch);
        fields.read("shadow", look_.shadow);
        fields.read("radius", look_.radius);
        fields.read("hide_in", look_.hide_in);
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

    Look finish() && { return std::move(look_); }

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
        if (const Node* shape = fields.find("shape")) {
            part.shape =
                static_cast<Shape>(toml_choice(*shape, {"box", "sphere", "cylinder", "cone"}, "shape"));
        }
        fields.read("size", part.size);
        fields.read_place(part.place);
        fields.read("color", part.color, palette_);
        fields.read("glow", part.glow);
        fields.read("only_in", part.only_in);
        fields.read("hide_in", part.hide_in);
        fields.finish();
        look_.radius = std::max(look_.radius, reach_of(part.joint) + glm::length(part.place.position) +
                                                  glm::length(part.size) / 2);
        look_.parts.push_back(std::move(part));
    }

    void add_clip(Name when, const Node& table) {
        TomlFields fields(table);
        Clip clip{.when = when};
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
    std::vector<std::string> joint_names_;
    Look look_;
};

}  // namespace

Look read_look(const Section& looks, const std::string& name, const Section& effects) {
    const std::vector<const Node*> tables = lineage(looks, name);
    // Colours come first, so that a derived look repaints the parts of its base.
    Palette palette;
    for (const Node* table : tables) {
        for (const Node& color : TomlFields(*table).entries("colors"))
            palette[color.key] = toml_color(color, palette);
    }
    LookReader reader(std::move(palette), effects);
    for (const Node* table : tables) reader.add(*table);
    return std::move(reader).finish();
}

}  // namespace lockstep::present
