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

/// Some of a match's players.
struct PlayerSet {
    /// A bit for each of players 0 to 31, and of 32 to 63.
    std::uint32_t low = 0;
    std::uint32_t high = 0;

    static constexpr PlayerSet everyone() { return {UINT32_MAX, UINT32_MAX}; }
    static constexpr PlayerSet only(std::uint32_t player) {
        return {player < 32 ? 1U << player : 0, player >= 32 && player < 64 ? 1U << (player - 32) : 0};
    }

    constexpr bool has(std::uint32_t player) const { return meets(only(player)); }
    constexpr bool meets(PlayerSet other) const { return (*this & other) != PlayerSet(); }

    friend constexpr PlayerSet operator|(PlayerSet a, PlayerSet b) {
        return {a.low | b.low, a.high | b.high};
    }
    friend constexpr PlayerSet operator&(PlayerSet a, PlayerSet b) {
        return {a.low & b.low, a.high & b.high};
    }
    friend constexpr bool operator==(const PlayerSet&, const PlayerSet&) = default;
    LOCKSTEP_FIELDS(low, high)
};

/// A grid that darkens the ground, and what stands on it, for one player.
struct Fog {
    static constexpr std::uint32_t most_side_cells = 1024;

    std::uint32_t player = 0;
    /// That of the least x and y.
    Vec2 corner;
    /// In metres.
    Fixed cell_size = 1;
    std::uint32_t columns = 1;
    /// Row after row from the corner, from 0 for clear to 255 for black. Outside them it is black.
    Bytes cells;

    std::uint32_t rows() const { return static_cast<std::uint32_t>(cells.size() / columns); }
    std::uint8_t at(Vec2 point) const;
    /// Throws `Error` unless the cells are whole rows of a size within the limit.
    void check() const;

    friend bool operator==(const Fog&, const Fog&) = default;
    LOCKSTEP_FIELDS(player, corner, cell_size, columns, cells)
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
    PlayerSet seen_by = PlayerSet::everyone();
    /// Bars above it, each from 0 to 1. One that is negative is not shown.
    Fixed health = -1;
    Fixed progress = -1;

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
    PlayerSet seen_by = PlayerSet::everyone();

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

    /// At most one for each player. A player who has none sees all the ground.
    std::vector<Fog> fog;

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

    /// Gives `player` a black fog, to be cleared. The reference lasts until the next is added.
    Fog& add_fog(std::uint32_t player, Vec2 corner, Fixed cell_size, std::uint32_t columns,
                 std::uint32_t rows);

    /// The players who have no fog, or whose fog is no thicker than `most` at `point`.
    PlayerSet who_sees(Vec2 point, std::uint8_t most = 0) const;
    /// Whether it has fog, or anything that some player does not see.
    bool has_secrets() const;
    /// A copy with only what one of `viewers` sees. It does not tell what the others see.
    Scene as_seen_by(PlayerSet viewers) const;

    std::span<const SceneBone> bones_of(const SceneEntity& entity) const;
    std::span<const Name> states_of(const SceneEntity& entity) const;
    std::span<const SceneDatum> data_of(const SceneEvent& event) const;

    friend bool operator==(const Scene&, const Scene&) = default;
    // Fog, bars and `seen_by` are stored and sent after these, as `SceneExtras`.
    LOCKSTEP_FIELDS(tick, entities, bones, states, events, data, hud, avatars, names)
};

}  // namespace lockstep
