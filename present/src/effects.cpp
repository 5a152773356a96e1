#include "effects.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include <lockstep/sim/random/philox.hpp>

namespace lockstep::present {
namespace {

/// Beyond this many, the oldest make room.
constexpr std::size_t most_instances = 4096;
/// How far back a rollback may go and still not repeat an event.
constexpr Tick remembered_ticks = 256;
constexpr std::ptrdiff_t most_remembered_events = 1 << 16;
/// A picture that has this many takes no more effects.
constexpr std::size_t most_sprites = std::size_t{1} << 18;
/// A state's effect starts again on one tick in this many.
constexpr Tick state_effect_period = 3;
/// How long an effect's shake and rumble take to die away.
constexpr float felt_seconds = 0.4F;

std::optional<float> datum_of(const Scene& scene, const SceneEvent& event, Name name) {
    for (const SceneDatum& datum : scene.data_of(event)) {
        if (datum.name == name) return static_cast<float>(datum.value.raw) / Fixed::raw_one;
    }
    return std::nullopt;
}

/// Four numbers from 0 to 1.
glm::vec4 particle_random(std::uint32_t seed, std::uint32_t group, std::uint32_t particle) {
    const PhiloxBlock bits = philox({group, particle, 0, 0}, {seed, 0});
    return glm::vec4(bits[0], bits[1], bits[2], bits[3]) / 4294967296.0F;
}

/// No particle is stored. Its direction, speed and lifetime come from a counter-based generator, so they are
/// the same on every frame, and its place is a formula of its age.
void draw_particles(const EffectInstance& instance, std::uint32_t group, const Transform& now, float age,
                    Picture& picture) {
    const Particles& kind = instance.effect->particles[group];
    if (age >= kind.seconds) return;
    for (std::uint32_t i = 0; i < kind.count; ++i) {
        const glm::vec4 random = particle_random(instance.seed, group, i);
        const float life = age / (kind.seconds * (1 - random.w / 2));
        if (life >= 1) continue;
        const float around = random.x * glm::two_pi<float>();
        // A uniform height gives a uniform direction over the upper half of a sphere.
        const float level = std::sqrt(1 - random.y * random.y);
        const glm::vec3 velocity =
            glm::vec3(std::cos(around) * level, std::sin(around) * level, random.y) * kind.speed * random.z +
            now.rotation * kind.push;
        // Drag brings each to rest as its life ends.
        glm::vec3 position = now.position + velocity * age * (1 - life / 2) * instance.scale;
        position.z = std::max(position.z - kind.gravity * age * age / 2, 0.02F);
        picture.sprites.push_back({position, glm::mix(kind.size, kind.end_size, life) * instance.scale,
                                   glm::mix(kind.color, kind.end_color, life), kind.glow});
    }
}

std::optional<Color> faded(const std::optional<Flash>& flash, float age) {
    if (!flash || age >= flash->seconds) return std::nullopt;
    const float life = age / flash->seconds;
    return flash->color * Color(1, 1, 1, 1 - life * life);
}

}  // namespace

float Effect::seconds() const {
    float longest = felt_seconds;
    for (const Particles& kind : particles) longest = std::max(longest, kind.seconds);
    for (const std::optional<Flash>* flash : {&light, &decal, &beam})
        longest = std::max(longest, *flash ? (*flash)->seconds : 0);
    return longest;
}

float EffectInstance::reach() const {
    float most = std::max(effect->light ? effect->light->size : 0, effect->decal ? effect->decal->size : 0);
    for (const Particles& kind : effect->particles) {
        most = std::max(
            most, (kind.speed + glm::length(kind.push)) * kind.seconds + std::max(kind.size, kind.end_size));
    }
    return std::max(most * scale, effect->beam ? glm::distance(place.position, beam_end) : 0) + 2;
}

void EffectInstance::draw(const Transform& now, float age_seconds, Picture& picture) const {
    for (std::uint32_t group = 0; group < effect->particles.size(); ++group)
        draw_particles(*this, group, now, age_seconds, picture);
    if (const auto color = faded(effect->light, age_seconds))
        picture.lights.push_back({now.position, effect->light->size * scale, *color});
    if (const auto color = faded(effect->beam, age_seconds))
        picture.beams.push_back({now.position, beam_end, effect->beam->size, *color});
    if (const auto color = faded(effect->decal, age_seconds)) {
        picture.decals.push_back(
            {{place.position.x, place.position.y, 0}, effect->decal->size * scale, *color});
    }
}

float EffectInstance::felt(glm::vec3 point, float age_seconds) const {
    if (age_seconds < 0 || age_seconds >= felt_seconds) return 0;
    return std::max(1 - glm::distance(point, place.position) / effect->reach, 0.0F) *
           (1 - age_seconds / felt_seconds);
}

std::vector<bool> Effects::note_events(const Scene& scene) {
    std::vector<std::pair<EventKey, std::size_t>> sorted;
    sorted.reserve(scene.events.size());
    for (const SceneEvent& event : scene.events) {
        sorted.emplace_back(EventKey{std::uint64_t{event.tick} << 32 | event.name.id(),
                                     std::uint64_t{event.entity.index} << 32 | event.entity.generation},
                            sorted.size());
    }
    std::ranges::sort(sorted);
    std::vector<bool> is_new(sorted.size());
    const std::size_t known = played_.size();
    std::size_t next = 0;
    for (const auto& [key, place] : sorted) {
        while (next < known && played_[next] < key) ++next;
        if (next < known && played_[next] == key) {
            ++next;
        } else {
            is_new[place] = true;
            played_.push_back(key);
        }
    }
    // Unless play has gone back, the new ones follow the old already.
    if (known != 0 && known < played_.size() && played_[known] < played_[known - 1])
        std::ranges::inplace_merge(played_, played_.begin() + static_cast<std::ptrdiff_t>(known));
    const auto surplus = std::ssize(played_) - most_remembered_events;
    if (surplus > 0) played_.erase(played_.begin(), played_.begin() + surplus);
    return is_new;
}

void Effects::take(const Scene& scene) {
    const std::vector<bool> is_new = note_events(scene);
    for (std::size_t place = 0; place < is_new.size(); ++place) {
        constexpr std::size_t lead = EntityCache::prefetch_lead;
        if (place + 2 * lead < is_new.size())
            entities_.prefetch(scene.events[place + 2 * lead].entity, scene.events[place + lead].entity);
        if (is_new[place]) take_event(scene, scene.events[place]);
    }
    if (scene.tick <= newest_) return;
    newest_ = scene.tick;
    const EventKey oldest{std::uint64_t{newest_ - std::min(newest_, remembered_ticks)} << 32, 0};
    played_.erase(played_.begin(), std::ranges::lower_bound(played_, oldest));
    take_states(scene);
}

void Effects::take_event(const Scene& scene, const SceneEvent& event) {
    Name name = event.name;
    if (AnimatedEntity* animated = entities_.find(event.entity);
        animated != nullptr && animated->look != nullptr) {
        animated->note_event(event.name, event.tick);
        const auto own = animated->look->effects.find(event.name);
        if (own != animated->look->effects.end()) name = own->second;
    }
    const glm::vec3 position = to_float(event.position);
    EffectInstance* instance = add(name, event.tick, event.entity, position, event.seen_by);
    if (instance == nullptr) return;
    instance->scale = std::clamp(datum_of(scene, event, instance->effect->scale).value_or(1), 0.0F, 1000.0F);
    instance->beam_end = {datum_of(scene, event, "to_x").value_or(position.x),
                          datum_of(scene, event, "to_y").value_or(position.y),
                          datum_of(scene, event, "to_z").value_or(position.z)};
}

void Effects::take_states(const Scene& scene) {
    for (const SceneEntity& entity : scene.entities) {
        // The index staggers the entities, so that they do not all start theirs on one tick.
        if (entity.states.count == 0 || (scene.tick + entity.id.index) % state_effect_period != 0) continue;
        const auto look = looks_.looks.find(entity.look);
        if (look == looks_.looks.end()) continue;
        for (const Name state : scene.states_of(entity)) {
            const auto effect = look->second.state_effects.find(state);
            if (effect != look->second.state_effects.end())
                add(effect->second, scene.tick, entity.id, to_float(entity.pose.position), entity.seen_by);
        }
    }
}

EffectInstance* Effects::add(Name effect, Tick tick, Entity entity, glm::vec3 position, PlayerSet seen_by) {
    const auto known = looks_.effects.find(effect);
    if (!options_.effects || known == looks_.effects.end()) return nullptr;
    if (instances_.size() == most_instances) instances_.pop_front();
    position += known->second.offset;
    return &instances_.emplace_back(EffectInstance{
        &known->second, static_cast<double>(tick), entity, {position}, position, 1, ++serial_, seen_by});
}

void Effects::clear() {
    instances_.clear();
    played_.clear();
    newest_ = 0;
}

void Effects::advance_to(double moment) {
    std::erase_if(instances_, [&](const EffectInstance& instance) {
        return age_of(instance, moment) > instance.effect->seconds();
    });
    for (EffectInstance& instance : instances_) {
        if (instance.started || instance.start > moment) continue;
        instance.started = true;
        instance.place = place_of(instance, moment);
        if (instance.effect->sound && options_.on_sound && is_seen(instance.seen_by, audience))
            options_.on_sound(instance.effect->sound, instance.place.position, instance.effect->volume);
    }
}

void Effects::draw(const Frustum& frustum, double moment, PlayerSet viewers, Picture& picture) const {
    for (const EffectInstance& instance : instances_) {
        if (picture.sprites.size() >= most_sprites) return;
        if (!instance.started || instance.start > moment || !is_seen(instance.seen_by, viewers) ||
            !frustum.touches(instance.place.position, instance.reach()))
            continue;
        instance.draw(place_of(instance, moment), age_of(instance, moment), picture);
    }
}

float Effects::felt(glm::vec3 point, double moment, float Effect::* strength, PlayerSet viewers) const {
    float most = 0;
    for (const EffectInstance& instance : instances_) {
        if (instance.effect->*strength > 0 && is_seen(instance.seen_by, viewers))
            most =
                std::max(most, instance.effect->*strength * instance.felt(point, age_of(instance, moment)));
    }
    return most;
}

Transform Effects::place_of(const EffectInstance& instance, double moment) const {
    const AnimatedEntity* animated = instance.effect->bone ? entities_.find(instance.entity) : nullptr;
    // It must not lead those who see it to an entity that they do not.
    if (animated == nullptr || (animated->seen_by & instance.seen_by) != instance.seen_by)
        return instance.place;
    const Appearance appearance =
        animated->appearance_at(moment, static_cast<float>(options_.tick_rate), lists_);
    return compose(animated->representation->bone(appearance, instance.effect->bone),
                   {instance.effect->offset});
}

float Effects::age_of(const EffectInstance& instance, double moment) const {
    return static_cast<float>((moment - instance.start) / options_.tick_rate);
}

}  // namespace lockstep::present
