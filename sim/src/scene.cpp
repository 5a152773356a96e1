#include <algorithm>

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

std::uint8_t Fog::at(Vec2 point) const {
    const std::int64_t x = std::int64_t{point.x.raw()} - corner.x.raw();
    const std::int64_t y = std::int64_t{point.y.raw()} - corner.y.raw();
    const std::int64_t size = cell_size.raw();
    if (x < 0 || y < 0 || x / size >= columns || y / size >= rows()) return UINT8_MAX;
    return cells[static_cast<std::size_t>(y / size * columns + x / size)];
}

void Fog::check() const {
    if (player >= limits::players || cell_size <= 0 || columns == 0 || columns > most_side_cells ||
        cells.empty() || cells.size() % columns != 0 || rows() > most_side_cells) {
        throw Error("a fog needs a player, a cell size above 0, and 1 to " + std::to_string(most_side_cells) +
                    " whole rows and columns");
    }
}

void Scene::reset(Tick new_tick) {
    fog.clear();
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

Fog& Scene::add_fog(std::uint32_t player, Vec2 corner, Fixed cell_size, std::uint32_t columns,
                    std::uint32_t rows) {
    for (const Fog& other : fog) LOCKSTEP_ASSERT(other.player != player, "a player has only one fog");
    const bool fits = columns <= Fog::most_side_cells && rows <= Fog::most_side_cells;
    Fog added{player, corner, cell_size, columns, Bytes(fits ? std::size_t{columns} * rows : 0, UINT8_MAX)};
    added.check();
    return fog.emplace_back(std::move(added));
}

PlayerSet Scene::who_sees(Vec2 point, std::uint8_t most) const {
    PlayerSet blind;
    for (const Fog& one : fog) {
        if (one.at(point) > most) blind = blind | PlayerSet::only(one.player);
    }
    return {~blind.low, ~blind.high};
}

bool Scene::has_secrets() const {
    const auto secret = [](const auto& item) { return item.seen_by != PlayerSet::everyone(); };
    return !fog.empty() || std::any_of(entities.begin(), entities.end(), secret) ||
           std::any_of(events.begin(), events.end(), secret);
}

Scene Scene::as_seen_by(PlayerSet viewers) const {
    Scene seen;
    seen.tick = tick;
    const auto keep_name = [&](Name name) {
        if (const std::string_view text = names.text(name); !text.empty()) seen.names.add({text, name});
    };
    const auto among_viewers = [&](PlayerSet set) {
        return (set & viewers) == viewers ? PlayerSet::everyone() : set & viewers;
    };
    const auto keep_parts = [](auto parts, auto& list) {
        const SceneRange range{end_of(list).first, static_cast<std::uint32_t>(parts.size())};
        list.insert(list.end(), parts.begin(), parts.end());
        return range;
    };
    std::vector<Entity> hidden;
    for (SceneEntity entity : entities) {
        if (!entity.seen_by.meets(viewers)) {
            hidden.push_back(entity.id);
            continue;
        }
        entity.seen_by = among_viewers(entity.seen_by);
        entity.bones = keep_parts(bones_of(entity), seen.bones);
        entity.states = keep_parts(states_of(entity), seen.states);
        keep_name(entity.look);
        seen.entities.push_back(entity);
    }
    std::stable_sort(hidden.begin(), hidden.end());
    const auto unless_hidden = [&](Entity id) {
        return std::binary_search(hidden.begin(), hidden.end(), id) ? Entity() : id;
    };
    for (SceneEvent event : events) {
        if (!event.seen_by.meets(viewers)) continue;
        event.seen_by = among_viewers(event.seen_by);
        event.entity = unless_hidden(event.entity);
        event.data = keep_parts(data_of(event), seen.data);
        keep_name(event.name);
        seen.events.push_back(event);
    }
    for (const HudValue& value : hud) {
        if (!value.player || viewers.has(*value.player)) keep_name(seen.hud.emplace_back(value).name);
    }
    for (const Fog& one : fog) {
        if (viewers.has(one.player)) seen.fog.push_back(one);
    }
    for (const Entity avatar : avatars) seen.avatars.push_back(unless_hidden(avatar));
    for (const SceneBone& bone : seen.bones) keep_name(bone.name);
    for (const Name state : seen.states) keep_name(state);
    for (const SceneDatum& datum : seen.data) keep_name(datum.name);
    return seen;
}

std::span<const SceneBone> Scene::bones_of(const SceneEntity& entity) const {
    return slice(bones, entity.bones);
}
std::span<const Name> Scene::states_of(const SceneEntity& entity) const {
    return slice(states, entity.states);
}
std::span<const SceneDatum> Scene::data_of(const SceneEvent& event) const { return slice(data, event.data); }

}  // namespace lockstep
