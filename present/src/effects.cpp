#include "effects.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

namespace lockstep::present {
namespace {

/// Beyond this many, the oldest make room.
constexpr std::size_t most_bursts = 4096;
/// How far back a rollback may go and still not repeat an event.
constexpr Tick remembered_ticks = 256;
constexpr std::size_t most_remembered_events = std::size_t{1} << 16;
/// A picture that has this many takes no more effects.
constexpr std::size_t most_sprites = std::size_t{1} << 18;
/// A state's effect starts again on one tick in this many.
constexpr Tick state_effect_period = 3;

std::optional<float> datum_of(const Scene& scene, const SceneEvent& event, Name name) {
    for (const SceneDatum& datum : scene.data_of(event)) {
        if (datum.name == name) return static_cast<float>(datum.value.raw) / Fixed::raw_one;
    }
    return std::nullopt;
}

}  // namespace

void Effects::take(const Scene& scene) {
    std::map<EventKey, std::uint32_t> repeats;
    for (const SceneEvent& event : scene.events) {
        const std::uint32_t repeat = repeats[{event.tick, event.name, event.entity, 0}]++;
        if (played_.emplace(event.tick, event.name, event.entity, repeat).second) take_event(scene, event);
        if (played_.size() > most_remembered_events) played_.erase(played_.begin());
    }
    if (scene.tick <= newest_) return;
    newest_ = scene.tick;
    played_.erase(played_.begin(),
                  played_.lower_bound({newest_ - std::min(newest_, remembered_ticks), {}, {}, 0}));
    take_states(scene);
}

void Effects::take_event(const Scene& scene, const SceneEvent& event) {
    Name name = event.name;
    if (Figure* figure = cast_.find(event.entity); figure != nullptr && figure->look != nullptr) {
        figure->note_event(event.name, event.tick);
        const auto own = figure->look->effects.find(event.name);
        if (own != figure->look->effects.end()) name = own->second;
    }
    const glm::vec3 position = to_float(event.position);
    Burst* burst = add(name, event.tick, event.entity, position);
    if (burst == nullptr) return;
    burst->scale = std::clamp(datum_of(scene, event, burst->effect->scale).value_or(1), 0.0F, 1000.0F);
    burst->beam_end = {datum_of(scene, event, "to_x").value_or(position.x),
                       datum_of(scene, event, "to_y").value_or(position.y),
                       datum_of(scene, event, "to_z").value_or(position.z)};
}

void Effects::take_states(const Scene& scene) {
    for (const SceneEntity& entity : scene.entities) {
        if (entity.states.count == 0 || (scene.tick + entity.id.index) % state_effect_period != 0) continue;
        const auto look = looks_.looks.find(entity.look);
        if (look == looks_.looks.end()) continue;
        for (const Name state : scene.states_of(entity)) {
            const auto effect = look->second.state_effects.find(state);
            if (effect != look->second.state_effects.end())
                add(effect->second, scene.tick, entity.id, to_float(entity.pose.position));
        }
    }
}

Burst* Effects::add(Name effect, Tick tick, Entity entity, glm::vec3 position) {
    const auto known = looks_.effects.find(effect);
    if (!options_.effects || known == looks_.effects.end()) return nullptr;
    if (bursts_.size() == most_bursts) bursts_.pop_front();
    position += known->second.offset;
    return &bursts_.emplace_back(
        Burst{&known->second, static_cast<double>(tick), entity, {position}, position, 1, ++serial_});
}

void Effects::clear() {
    bursts_.clear();
    played_.clear();
    newest_ = 0;
}

void Effects::reach(double moment) {
    std::erase_if(bursts_,
                  [&](const Burst& burst) { return age_of(burst, moment) > burst.effect->seconds(); });
    for (Burst& burst : bursts_) {
        if (burst.started || burst.start > moment) continue;
        burst.started = true;
        burst.place = place_of(burst, moment);
        if (burst.effect->sound && options_.on_sound)
            options_.on_sound(burst.effect->sound, burst.place.position, burst.effect->volume);
    }
}

void Effects::draw(const Frustum& frustum, double moment, Picture& picture) const {
    for (const Burst& burst : bursts_) {
        if (picture.sprites.size() >= most_sprites) return;
        if (!burst.started || burst.start > moment || !frustum.touches(burst.place.position, burst.reach()))
            continue;
        burst.draw(place_of(burst, moment), age_of(burst, moment), picture);
    }
}

float Effects::felt(glm::vec3 point, double moment, float Effect::* strength) const {
    float most = 0;
    for (const Burst& burst : bursts_) {
        if (burst.effect->*strength > 0)
            most = std::max(most, burst.effect->*strength * burst.felt(point, age_of(burst, moment)));
    }
    return most;
}

Transform Effects::place_of(const Burst& burst, double moment) const {
    const Figure* figure = burst.effect->bone ? cast_.find(burst.entity) : nullptr;
    if (figure == nullptr) return burst.place;
    const Appearance appearance =
        figure->appearance_at(moment, static_cast<float>(options_.tick_rate), lists_);
    return compose(figure->representation->bone(appearance, burst.effect->bone), {burst.effect->offset});
}

float Effects::age_of(const Burst& burst, double moment) const {
    return static_cast<float>((moment - burst.start) / options_.tick_rate);
}

}  // namespace lockstep::present
