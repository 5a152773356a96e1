#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <lockstep/present/stage.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>

#include "effects.hpp"
#include "entity_cache.hpp"
#include "model.hpp"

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
    for (const Fog& fog : scene.fog) fog.check();
}

PlayerSet viewers_of(std::optional<std::uint32_t> player) {
    return player ? PlayerSet::only(*player) : PlayerSet::everyone();
}

/// The matrix that takes the unit cube to `bounds`.
glm::mat4 cube_of(const Bounds& bounds) {
    return glm::scale(glm::translate(glm::mat4(1), (bounds.low + bounds.high) / 2.0F),
                      glm::max(bounds.high - bounds.low, 0.01F));
}

void add_bars(const AnimatedEntity& animated, glm::vec3 position, Picture& picture) {
    // Clear of its far edge too, as a tilted camera sees that.
    position += glm::vec3(0, std::min(animated.ring(), 3.0F) / 3, animated.height() + 0.45F);
    const float width = std::clamp(animated.ring() * 1.6F, 1.1F, 4.0F);
    if (const float health = std::min(animated.health, 1.0F); health >= 0) {
        // From green through yellow to red.
        const Color color{std::min(2.1F - 1.8F * health, 0.95F), std::min(0.2F + 1.4F * health, 0.85F), 0.25F,
                          1};
        picture.bars.push_back({position, width, health, color});
    }
    if (animated.progress >= 0)
        picture.bars.push_back({position, width, std::min(animated.progress, 1.0F), {0.45F, 0.8F, 1, 1}, 1});
}

/// How far along the line it enters the cube that `cube` places: the slab method, in the cube's own frame.
std::optional<float> distance_to(const glm::mat4& cube, const Sightline& line) {
    const glm::mat4 into = glm::affineInverse(cube);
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
        fog.clear();
        for (const Fog& one : scene.fog) fog.push_back(std::make_shared<Fog>(one));
        hud.clear();
        for (const HudValue& value : scene.hud) {
            hud.push_back({value.player,
                           {std::string(scene.names.text(value.name).substr(0, most_hud_name_bytes)),
                            static_cast<double>(value.value.raw) / Fixed::raw_one, value.text}});
        }
    }

    void draw_entities(const Frustum& frustum, PlayerSet viewers, Picture& picture) const {
        entities.each_in(frustum, moment, [&](const AnimatedEntity& animated) {
            if (!is_seen(animated.seen_by, viewers)) return;
            const Appearance appearance =
                animated.appearance_at(moment, static_cast<float>(options.tick_rate), lists);
            animated.representation->draw(appearance, picture);
            if ((animated.health >= 0 || animated.progress >= 0) && !animated.has_left())
                add_bars(animated, appearance.pose.position, picture);
        });
    }

    std::shared_ptr<const Looks> looks;
    StageOptions options;
    EntityCache entities{*looks};
    Effects effects{*looks, options, entities};
    std::optional<Tick> tick;
    double moment = 0;
    std::vector<Entity> avatars;
    std::vector<std::shared_ptr<const Fog>> fog;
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
        const float level =
            avatar ? parts.effects.felt(avatar->position, parts.moment, &Effect::rumble, viewers_of(player))
                   : 0;
        parts.options.on_rumble(player, std::min(level, 1.0F));
    }
}

double Stage::moment() const { return parts_->moment; }

void Stage::set_audience(PlayerSet players) { parts_->effects.audience = players; }

void Stage::draw(const Camera& camera, Picture& picture, std::optional<std::uint32_t> player) const {
    picture.clear();
    const Frustum frustum(camera);
    parts_->draw_entities(frustum, viewers_of(player), picture);
    parts_->effects.draw(frustum, parts_->moment, viewers_of(player), picture);
    picture.fog = fog(player);
}

void Stage::draw_markup(const Markup& markup, Picture& picture) const {
    constexpr Color allowed{0.45F, 1, 0.55F, 0.55F};
    constexpr Color refused{1, 0.3F, 0.25F, 0.55F};
    for (const Entity id : markup.selected) {
        const AnimatedEntity* animated = parts_->entities.find(id);
        if (animated != nullptr && !animated->has_left())
            picture.rings.push_back(
                {animated->pose_at(parts_->moment).position, animated->ring(), {0.6F, 1, 0.6F, 0.9F}});
    }
    for (const Markup::Ghost& ghost : markup.ghosts) {
        const auto look = looks().looks.find(ghost.look);
        const std::array<std::size_t, 3> before{picture.solids.size(), picture.surfaces.size(),
                                                picture.billboards.size()};
        make_representation(looks(), look == looks().looks.end() ? nullptr : &look->second)
            ->draw({.look = ghost.look, .pose = to_transform(ghost.pose)}, picture);
        const auto paint = [&](auto& items, std::size_t first) {
            for (auto& item : std::span(items).subspan(first)) item.color = ghost.allowed ? allowed : refused;
        };
        paint(picture.solids, before[0]);
        paint(picture.surfaces, before[1]);
        paint(picture.billboards, before[2]);
    }
}

glm::vec3 Stage::shake(glm::vec3 point, std::optional<std::uint32_t> player) const {
    const double seconds = parts_->moment / parts_->options.tick_rate;
    // The two frequencies share no factor, so the shake does not settle into a line or a circle.
    const glm::vec3 wobble(std::sin(seconds * 71), std::sin(seconds * 53 + 1), 0);
    return wobble * parts_->effects.felt(point, parts_->moment, &Effect::shake, viewers_of(player));
}

std::optional<Transform> Stage::pose(Entity id) const {
    const AnimatedEntity* animated = parts_->entities.find(id);
    if (animated == nullptr || !animated->shown_at(parts_->moment)) return std::nullopt;
    return animated->pose_at(parts_->moment);
}

Entity Stage::pick(const Camera& camera, glm::vec2 screen, std::optional<std::uint32_t> player) const {
    Picture picture;
    parts_->draw_entities(Frustum(camera), viewers_of(player), picture);
    const Sightline line = camera.sightline(screen);
    Entity picked;
    float nearest = std::numeric_limits<float>::max();
    const auto consider = [&](const glm::mat4& cube, Entity entity) {
        const std::optional<float> distance = distance_to(cube, line);
        if (!distance || *distance >= nearest) return;
        nearest = *distance;
        picked = entity;
    };
    for (const Solid& solid : picture.solids) consider(solid.bottom, solid.entity);
    for (const Surface& surface : picture.surfaces) consider(cube_of(surface.bounds), surface.entity);
    for (const Billboard& board : picture.billboards) {
        const glm::vec3 half(board.size.x / 2, board.size.x / 2, 0);
        consider(cube_of({board.foot - half, board.foot + half + glm::vec3(0, 0, board.size.y)}),
                 board.entity);
    }
    return picked;
}

std::vector<Entity> Stage::pick_all(const Camera& camera, const Area& box,
                                    std::optional<std::uint32_t> player) const {
    std::vector<Entity> inside;
    parts_->entities.each_in(Frustum(camera), parts_->moment, [&](const AnimatedEntity& animated) {
        if (!is_seen(animated.seen_by, viewers_of(player)) || animated.has_left()) return;
        // Physics shows its walls as entities, and no command can name one.
        if (animated.look_name == Name("wall") && animated.id.index >= limits::entities) return;
        const glm::vec3 foot = animated.pose_at(parts_->moment).position;
        const auto boxed = [&](float height) {
            const std::optional<glm::vec2> point = camera.to_screen(foot + glm::vec3(0, 0, height));
            return point && box.contains(*point);
        };
        if (boxed(0) || boxed(animated.height() / 2)) inside.push_back(animated.id);
    });
    std::ranges::sort(inside);
    return inside;
}

std::vector<Blip> Stage::blips(std::optional<std::uint32_t> player) const {
    std::vector<Blip> blips;
    for (const AnimatedEntity& animated : parts_->entities.all()) {
        if (!is_seen(animated.seen_by, viewers_of(player)) || animated.has_left()) continue;
        const Transform pose = animated.pose_at(parts_->moment);
        // A square of about the area of its ring, unless it has a size, as a wall does.
        const bool sized = animated.size() != glm::vec3(0);
        const glm::vec2 half = sized ? glm::vec2(animated.size()) / 2.0F : glm::vec2(animated.ring() * 0.8F);
        const glm::quat turn = sized ? pose.rotation : Transform().rotation;
        blips.push_back({glm::vec2(pose.position), turn * glm::vec3(half.x, 0, 0),
                         turn * glm::vec3(0, half.y, 0),
                         animated.look != nullptr ? animated.look->map_color : Color(1)});
    }
    return blips;
}

std::shared_ptr<const Fog> Stage::fog(std::optional<std::uint32_t> player) const {
    for (const std::shared_ptr<const Fog>& one : parts_->fog) {
        if (one->player == player) return one;
    }
    return nullptr;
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
