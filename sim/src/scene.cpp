#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep {
namespace {

template <class T>
SceneRange end_of(const std::vector<T>& items) {
    return {static_cast<std::uint32_t>(items.size()), 0};
}

// A scene may have come from a file, so a bad range is bad data.
template <class T>
std::span<const T> slice(const std::vector<T>& items, SceneRange range) {
    if (std::uint64_t{range.first} + range.count > items.size())
        throw Error("a scene refers to items that it lacks");
    return std::span(items).subspan(range.first, range.count);
}

}  // namespace

void Scene::reset(Tick new_tick) {
    tick = new_tick;
    entities.clear();
    paths.clear();
    bones.clear();
    states.clear();
    events.clear();
    data.clear();
    hud.clear();
    avatars.clear();
}

SceneEntity& Scene::add_entity(Entity id, Label look, const Pose& pose) {
    entities.push_back(
        {.id = id, .look = names.add(look), .pose = pose, .bones = end_of(bones), .states = end_of(states)});
    return entities.back();
}

void Scene::add_bone(Label name, const Pose& pose) {
    LOCKSTEP_ASSERT(!entities.empty(), "add an entity before its bones");
    bones.push_back({names.add(name), pose});
    ++entities.back().bones.count;
}

void Scene::add_state(Label name) {
    LOCKSTEP_ASSERT(!entities.empty(), "add an entity before its states");
    states.push_back(names.add(name));
    ++entities.back().states.count;
}

void Scene::add_event(Label name, Entity entity, Vec3 position, std::span<const EventDatum> numbers) {
    const SceneRange range{end_of(data).first, static_cast<std::uint32_t>(numbers.size())};
    events.push_back({names.add(name), tick, entity, position, range});
    for (const EventDatum& number : numbers) data.push_back({names.add(number.name), number.value});
}

void Scene::add_events(const Scene& other) {
    LOCKSTEP_ASSERT(&other != this, "a scene cannot take its own events");
    for (SceneEvent event : other.events) {
        const std::span<const SceneDatum> numbers = other.data_of(event);
        event.data.first = end_of(data).first;
        names.add(other.names.text(event.name));
        events.push_back(event);
        for (const SceneDatum& number : numbers) {
            names.add(other.names.text(number.name));
            data.push_back(number);
        }
    }
}

void Scene::add_hud(std::optional<std::uint32_t> player, Label name, SceneNumber value,
                    std::string_view text) {
    hud.push_back({player, names.add(name), value, std::string(text)});
}

void Scene::set_avatar(std::uint32_t player, Entity entity) {
    LOCKSTEP_ASSERT(player < limits::players, "no such player");
    if (avatars.size() <= player) avatars.resize(player + 1);
    avatars[player] = entity;
}

std::span<const SceneBone> Scene::bones_of(const SceneEntity& entity) const {
    return slice(bones, entity.bones);
}
std::span<const Name> Scene::states_of(const SceneEntity& entity) const {
    return slice(states, entity.states);
}
std::span<const SceneDatum> Scene::data_of(const SceneEvent& event) const { return slice(data, event.data); }

}  // namespace lockstep
