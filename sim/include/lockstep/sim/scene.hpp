#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

/// A number for show, in Q48.16: any `Fixed`, or a whole number such as a score.
struct SceneNumber {
    std::int64_t raw = 0;

    constexpr SceneNumber() = default;
    constexpr SceneNumber(Fixed value) : raw(value.raw()) {}
    template <class Integer>
        requires std::is_integral_v<Integer>
    constexpr SceneNumber(Integer value)
        : raw(static_cast<std::int64_t>(static_cast<std::uint64_t>(value) << 16)) {}

    friend bool operator==(const SceneNumber&, const SceneNumber&) = default;
    LOCKSTEP_FIELDS(raw)
};

/// A run of items in one of a scene's flat lists.
struct SceneRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    friend bool operator==(const SceneRange&, const SceneRange&) = default;
    LOCKSTEP_FIELDS(first, count)
};

struct SceneEntity {
    Entity id;
    Name look;
    Pose pose;
    /// Its extent in its own frame, for a look that stretches, as a wall's does. Zero leaves that to the
    /// look.
    Vec3 size;
    /// The ticks between this entity's updates, over which a picture should blend.
    std::uint16_t period = 1;
    /// Changes when the entity jumps, so that a picture does not slide it.
    std::uint16_t teleports = 0;
    SceneRange bones;
    SceneRange states;

    friend bool operator==(const SceneEntity&, const SceneEntity&) = default;
    LOCKSTEP_FIELDS(id, look, pose, size, period, teleports, bones, states)
};

/// A moving part, posed relative to its entity.
struct SceneBone {
    Name name;
    Pose pose;

    friend bool operator==(const SceneBone&, const SceneBone&) = default;
    LOCKSTEP_FIELDS(name, pose)
};

struct SceneDatum {
    Name name;
    SceneNumber value;

    friend bool operator==(const SceneDatum&, const SceneDatum&) = default;
    LOCKSTEP_FIELDS(name, value)
};

/// Something that happened, for effects. It carries all that they need, since its entity may be gone.
struct SceneEvent {
    Name name;
    /// The first tick whose picture shows it.
    Tick tick = 0;
    Entity entity;
    Vec3 position;
    SceneRange data;

    friend bool operator==(const SceneEvent&, const SceneEvent&) = default;
    LOCKSTEP_FIELDS(name, tick, entity, position, data)
};

struct HudValue {
    /// Whose display shows it; everyone's if empty.
    std::optional<std::uint32_t> player;
    Name name;
    SceneNumber value;
    std::string text;

    friend bool operator==(const HudValue&, const HudValue&) = default;
    LOCKSTEP_FIELDS(player, name, value, text)
};

/// One named number of an event, as a game passes it.
struct EventDatum {
    Label name;
    SceneNumber value;
};

/// A flat copy of what can be seen on one tick. It is all that presentation gets, so it cannot touch the
/// state.
class Scene {
public:
    Tick tick = 0;
    std::vector<SceneEntity> entities;
    std::vector<SceneBone> bones;
    std::vector<Name> states;
    std::vector<SceneEvent> events;
    std::vector<SceneDatum> data;
    std::vector<HudValue> hud;
    /// By player, the entity that a camera should follow.
    std::vector<Entity> avatars;
    /// The text of every name above.
    NameTable names;

    /// For a game without `World`: where an entity's fields are, such as `state.rocks[3]`, so that the viewer
    /// can show them. Stored scenes and those of thin clients leave this out.
    std::map<Entity, std::string> paths;

    /// Empties the scene for another tick, keeping its memory and names.
    void reset(Tick new_tick);

    /// The reference lasts until the next entity is added.
    SceneEntity& add_entity(Entity id, Label look, const Pose& pose);
    /// Adds to the entity that was added last.
    void add_bone(Label name, const Pose& pose);
    /// Adds to the entity that was added last.
    void add_state(Label name);
    void add_event(Label name, Entity entity, Vec3 position, std::span<const EventDatum> numbers = {});
    void add_event(Label name, Entity entity, Vec3 position, std::initializer_list<EventDatum> numbers) {
        add_event(name, entity, position, std::span(numbers.begin(), numbers.size()));
    }
    /// Copies the events of `other`, such as a tick that no frame showed.
    void add_events(const Scene& other);
    void add_hud(std::optional<std::uint32_t> player, Label name, SceneNumber value,
                 std::string_view text = {});
    void set_avatar(std::uint32_t player, Entity entity);

    std::span<const SceneBone> bones_of(const SceneEntity& entity) const;
    std::span<const Name> states_of(const SceneEntity& entity) const;
    std::span<const SceneDatum> data_of(const SceneEvent& event) const;

    friend bool operator==(const Scene&, const Scene&) = default;
    LOCKSTEP_FIELDS(tick, entities, bones, states, events, data, hud, avatars, names)
};

}  // namespace lockstep
