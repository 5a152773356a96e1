#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_inverse.hpp>

#include <lockstep/present/stage.hpp>
#include <lockstep/sim/base/error.hpp>

#include "effects.hpp"
#include "entity_cache.hpp"

namespace lockstep::present {
namespace {

/// Any number of HUD values may share a name, and each gets a copy.
constexpr std::size_t most_hud_name_bytes = 256;

/// Ranges that overlap could make a small scene cost without bound.
void check_ranges(const Scene& scene) {
    std::uint64_t bones = 0;
    std::uint64_t states = 0;
    std::uint64_t data = 0;
    for (const SceneEntity& entity : scene.entities) {
        bones += scene.bones_of(entity).size();
        states += scene.states_of(entity).size();
    }
    for (const SceneEvent& event : scene.events) data += scene.data_of(event).size();
    if (bones > scene.bones.size() || states > scene.states.size() || data > scene.data.size())
        throw Error("a scene refers to the same items more than once");
}

/// How far along the line it enters the cube that holds the solid: the slab method, in the solid's own frame.
std::optional<float> distance_to(const Solid& solid, const Sightline& line) {
    const glm::mat4 into = glm::affineInverse(solid.bottom);
    const glm::vec3 origin = into * glm::vec4(line.origin, 1);
    const glm::vec3 direction = into * glm::vec4(line.direction, 0);
    const glm::vec3 a = (-0.5F - origin) / direction;
    const glm::vec3 b = (0.5F - origin) / direction;
    const glm::vec3 enter = glm::min(a, b);
    const glm::vec3 leave = glm::max(a, b);
    const float near = std::max({enter.x, enter.y, enter.z, 0.0F});
    return near <= std::min({leave.x, leave.y, leave.z}) ? std::optional(near) : std::nullopt;
}

}  // namespace

struct Stage::Parts {
    Parts(std::shared_ptr<const Looks> given, StageOptions chosen)
        : looks(std::move(given)), options(std::move(chosen)) {}

    void take(const Scene& scene, std::optional<Tick> previous, double fade_ticks = 0) {
        check_ranges(scene);
        entities.take(scene, previous, static_cast<float>(options.tick_rate), fade_ticks);
        tick = scene.tick;
        moment = previous ? scene.tick - 1.0 : scene.tick;
        avatars = scene.avatars;
        hud.clear();
        for (const HudValue& value : scene.hud) {
            hud.push_back({value.player,
                           {std::string(scene.names.text(value.name).substr(0, most_hud_name_bytes)),
                            static_cast<double>(value.value.raw) / Fixed::raw_one, value.text}});
        }
    }

    void draw_entities(const Frustum& frustum, Picture& picture) const {
        entities.each_in(frustum, moment, [&](const AnimatedEntity& animated) {
            animated.representation->draw(
                animated.appearance_at(moment, static_cast<float>(options.tick_rate), lists), picture);
        });
    }

    std::shared_ptr<const Looks> looks;
    StageOptions options;
    EntityCache entities{*looks};
    Effects effects{*looks, options, entities};
    std::optional<Tick> tick;
    double moment = 0;
    std::vector<Entity> avatars;
    std::vector<std::pair<std::optional<std::uint32_t>, HudLine>> hud;
    mutable AppearanceLists lists;
};

Stage::Stage(std::shared_ptr<const Looks> looks, StageOptions options)
    : parts_(std::make_unique<Parts>(std::move(looks), std::move(options))) {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

void Stage::play(const Scene& scene) {
    parts_->take(scene, parts_->tick);
    parts_->effects.take(scene);
}

void Stage::correct(const Scene& scene) {
    parts_->take(scene, parts_->tick, correction_seconds * parts_->options.tick_rate);
    parts_->effects.take(scene);
}

void Stage::jump(const Scene& scene) {
    parts_->take(scene, std::nullopt);
    parts_->effects.clear();
}

void Stage::set_blend(float blend) {
    Parts& parts = *parts_;
    parts.moment = parts.tick.value_or(0) - 1.0 + std::clamp(blend, 0.0F, 1.0F);
    parts.effects.advance_to(parts.moment);
    if (!parts.options.on_rumble) return;
    for (std::uint32_t player = 0; player < parts.avatars.size(); ++player) {
        const std::optional<Transform> avatar = pose(parts.avatars[player]);
        const float level = avatar ? parts.effects.felt(avatar->position, parts.moment, &Effect::rumble) : 0;
        parts.options.on_rumble(player, std::min(level, 1.0F));
    }
}

double Stage::moment() const { return parts_->moment; }

void Stage::draw(const Camera& camera, Picture& picture) const {
    picture.clear();
    const Frustum frustum(camera);
    parts_->draw_entities(frustum, picture);
    parts_->effects.draw(frustum, parts_->moment, picture);
}

glm::vec3 Stage::shake(glm::vec3 point) const {
    const double seconds = parts_->moment / parts_->options.tick_rate;
    // The two frequencies share no factor, so the shake does not settle into a line or a circle.
    const glm::vec3 wobble(std::sin(seconds * 71), std::sin(seconds * 53 + 1), 0);
    return wobble * parts_->effects.felt(point, parts_->moment, &Effect::shake);
}

std::optional<Transform> Stage::pose(Entity id) const {
    const AnimatedEntity* animated = parts_->entities.find(id);
    if (animated == nullptr || !animated->shown_at(parts_->moment)) return std::nullopt;
    return animated->pose_at(parts_->moment);
}

Entity Stage::pick(const Camera& camera, glm::vec2 screen) const {
    Picture picture;
    parts_->draw_entities(Frustum(camera), picture);
    const Sightline line = camera.sightline(screen);
    Entity picked;
    float nearest = std::numeric_limits<float>::max();
    for (const Solid& solid : picture.solids) {
        const std::optional<float> distance = distance_to(solid, line);
        if (!distance || *distance >= nearest) continue;
        nearest = *distance;
        picked = solid.entity;
    }
    return picked;
}

Entity Stage::avatar(std::uint32_t player) const {
    return player < parts_->avatars.size() ? parts_->avatars[player] : Entity();
}

std::vector<HudLine> Stage::hud(std::optional<std::uint32_t> player) const {
    std::vector<HudLine> lines;
    for (const auto& [whose, line] : parts_->hud) {
        if (!whose || whose == player) lines.push_back(line);
    }
    return lines;
}

const Looks& Stage::looks() const { return *parts_->looks; }

}  // namespace lockstep::present
