#include "model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "art/rig.hpp"

namespace lockstep::present {
namespace {

using Skeleton = std::array<Transform, Look::most_joints>;

const Cue* find_cue(const Appearance& appearance, Name name) {
    const auto found = std::ranges::find(appearance.cues, name, &Cue::name);
    return found == appearance.cues.end() ? nullptr : &*found;
}

bool in_any_state(const Appearance& appearance, const std::vector<Name>& states) {
    return std::ranges::any_of(appearance.cues, [&](const Cue& cue) {
        return cue.is_state && std::ranges::count(states, cue.name) != 0;
    });
}

struct ClipPosition {
    /// From 0 to 1.
    float phase = 0;
    float weight = 0;
    bool wraps = false;
};

ClipPosition position_in(const Clip& clip, const Appearance& appearance) {
    if (clip.when == Name("moving"))
        return {glm::fract(appearance.travelled / clip.metres), std::min(appearance.speed, 1.0F), true};
    const Cue* cue =
        find_cue(appearance, clip.animation && clip.when == Name("idle") ? Name("spawn") : clip.when);
    if (cue == nullptr) return {};
    const float phase = cue->age / clip.seconds;
    if (clip.loop) return {glm::fract(phase), 1, true};
    const bool holds = cue->is_state || clip.when == Name("spawn") || clip.when == Name("gone");
    return {std::min(phase, 1.0F), phase < 1 || holds ? 1.0F : 0.0F};
}

Transform sample(const Track& track, ClipPosition at) {
    const std::size_t count = track.keys.size();
    const float place = at.phase * static_cast<float>(at.wraps ? count : count - 1);
    const std::size_t key = std::min(static_cast<std::size_t>(place), count - 1);
    const Transform pose =
        blend_linear(track.keys[key], track.keys[(key + 1) % count], place - static_cast<float>(key));
    return blend_linear({}, pose, at.weight);
}

class Model final : public Representation {
public:
    explicit Model(const Look& look) : look_(look) {}

    void draw(const Appearance& appearance, Picture& picture) const override {
        if (in_any_state(appearance, look_.hide_in)) return;
        Skeleton skeleton;
        pose(appearance, skeleton);
        glm::mat4 entity = appearance.pose.matrix();
        if (look_.stretch && appearance.size != glm::vec3(0)) entity = glm::scale(entity, appearance.size);
        const auto matrix_on = [&](const Part& part, std::optional<std::uint32_t> joint,
                                   const Transform& place) {
            return entity *
                   glm::scale((joint ? compose(skeleton[*joint], place) : place).matrix(), part.size);
        };
        for (const Part& part : look_.parts) {
            if (in_any_state(appearance, part.hide_in) ||
                (!part.only_in.empty() && !in_any_state(appearance, part.only_in)))
                continue;
            const glm::mat4 bottom = matrix_on(part, part.joint, part.place);
            if (part.sprite) {
                picture.billboards.push_back(billboard_of(part, bottom, appearance));
                continue;
            }
            const glm::mat4 top =
                part.top_joint ? matrix_on(part, part.top_joint, from_top_joint(part)) : bottom;
            picture.solids.push_back({part.shape, bottom, top, tinted(part.color, appearance), part.glow,
                                      appearance.id, part.texture});
        }
        if (look_.model) draw_model(appearance, entity * look_.model_place, picture);
        if (look_.shadow > 0)
            picture.decals.push_back({appearance.pose.position, look_.shadow, {0, 0, 0, 0.45F}});
    }

    Transform bone(const Appearance& appearance, Name name) const override {
        const auto joint = std::ranges::find(look_.joints, name, &Joint::name);
        if (joint == look_.joints.end()) {
            if (const auto node = look_.model ? look_.model->find_node(name) : std::nullopt) {
                const glm::vec3 place((look_.model_place * pose_model(appearance)[*node])[3]);
                return compose(appearance.pose, {place});
            }
            const auto given = std::ranges::find(appearance.bones, name, &PosedBone::name);
            return given == appearance.bones.end() ? appearance.pose : compose(appearance.pose, given->pose);
        }
        Skeleton skeleton;
        pose(appearance, skeleton);
        return compose(appearance.pose, skeleton[joint - look_.joints.begin()]);
    }

private:
    Billboard billboard_of(const Part& part, const glm::mat4& place, const Appearance& appearance) const {
        const Cue* spawn = find_cue(appearance, "spawn");
        const auto frames = static_cast<float>(part.frames);
        const float frame = spawn != nullptr ? std::floor(glm::fract(spawn->age / part.seconds) * frames) : 0;
        return {glm::vec3(place[3]),  {part.size.x, part.size.z},     part.texture, frame / frames,
                (frame + 1) / frames, tinted(part.color, appearance), appearance.id};
    }

    /// Each node of the model, in the model's frame.
    std::vector<glm::mat4> pose_model(const Appearance& appearance) const {
        const Rig& rig = *look_.model;
        std::vector<Rig::Place> places = rig.rest;
        for (const Clip& clip : look_.clips) {
            const ClipPosition at = clip.animation ? position_in(clip, appearance) : ClipPosition();
            if (clip.animation && at.weight > 0)
                rig.animations[*clip.animation].apply(at.phase, at.weight, places);
        }
        std::map<Name, glm::mat4> given;
        for (const PosedBone& bone : appearance.bones)
            given[bone.name] = glm::inverse(look_.model_place) * bone.pose.matrix() *
                               glm::mat4(glm::mat3(look_.model_place));
        return rig.matrices(places, given);
    }

    void draw_model(const Appearance& appearance, const glm::mat4& frame, Picture& picture) const {
        std::vector<glm::mat4> nodes = pose_model(appearance);
        for (glm::mat4& node : nodes) node = frame * node;
        for (const Rig::Piece& piece : look_.model->pieces) {
            const auto own = look_.materials.find(piece.material);
            const Color color = tinted(own == look_.materials.end() ? piece.color : own->second, appearance);
            const std::size_t first = picture.points.size();
            const Bounds bounds = look_.model->skin(piece, nodes, picture.points);
            picture.surfaces.push_back({piece.mesh.get(), first, bounds, color, piece.glow, appearance.id});
        }
    }

    /// Each joint in the entity's frame.
    void pose(const Appearance& appearance, Skeleton& skeleton) const {
        const std::size_t count = look_.joints.size();
        std::fill_n(skeleton.begin(), count, Transform());
        for (const Clip& clip : look_.clips) {
            const ClipPosition at = position_in(clip, appearance);
            if (at.weight <= 0) continue;
            for (const Track& track : clip.tracks)
                skeleton[track.joint] = compose(skeleton[track.joint], sample(track, at));
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Joint& joint = look_.joints[i];
            const auto given = std::ranges::find(appearance.bones, joint.name, &PosedBone::name);
            const Transform rest = joint.parent ? compose(skeleton[*joint.parent], joint.rest) : joint.rest;
            skeleton[i] = compose(given != appearance.bones.end() ? given->pose : rest, skeleton[i]);
        }
    }

    /// The part's place as seen from its top joint, when all is at rest.
    Transform from_top_joint(const Part& part) const {
        const Transform top = place_at_rest(look_, part.top_joint);
        const glm::quat back = glm::conjugate(top.rotation);
        return compose({back * -top.position, back}, compose(place_at_rest(look_, part.joint), part.place));
    }

    Color tinted(Color color, const Appearance& appearance) const {
        for (const Cue& cue : appearance.cues) {
            const auto tint = cue.is_state ? look_.tints.find(cue.name) : look_.tints.end();
            if (tint != look_.tints.end())
                color = {glm::mix(glm::vec3(color), glm::vec3(tint->second), tint->second.a), color.a};
        }
        return color;
    }

    const Look& look_;
};

class DebugShape final : public Representation {
public:
    void draw(const Appearance& appearance, Picture& picture) const override {
        // A multiplicative hash by the golden ratio. Each channel is then kept from 0.3 to 0.94, clear of
        // black and white.
        const std::uint32_t id = appearance.look.id() * 2654435761U;
        const Color color = Color(glm::vec3(id >> 24, id >> 16 & 255, id >> 8 & 255) / 400.0F + 0.3F, 1);
        const bool sized = appearance.size != glm::vec3(0);
        const glm::mat4 frame =
            glm::scale(appearance.pose.matrix(), sized ? appearance.size : glm::vec3(0.8F));
        const glm::mat4 body = glm::translate(frame, {0, 0, 0.5F});
        picture.solids.push_back({Shape::box, body, body, color, false, appearance.id});
        if (sized) return;
        const glm::mat4 nose = glm::scale(glm::translate(frame, {0.6F, 0, 0.8F}), {0.5F, 0.25F, 0.25F});
        picture.solids.push_back({Shape::box, nose, nose, Color(1), false, appearance.id});
    }
};

}  // namespace

Transform place_at_rest(const Look& look, std::optional<std::uint32_t> joint) {
    return joint ? compose(place_at_rest(look, look.joints[*joint].parent), look.joints[*joint].rest)
                 : Transform();
}

std::unique_ptr<Representation> make_representation(const Looks& looks, const Look* look) {
    if (look == nullptr) return std::make_unique<DebugShape>();
    if (const auto type = looks.types.find(look->type); type != looks.types.end()) return type->second(*look);
    if (look->parts.empty() && !look->model && !look->type.empty()) return std::make_unique<DebugShape>();
    return std::make_unique<Model>(*look);
}

}  // namespace lockstep::present
