#pragma once

#include <cstdint>
#include <vector>

#include <outpost/ai.hpp>

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/input/pad.hpp>

namespace outpost {

inline constexpr std::uint32_t max_players = 8;

/// In a tank, `move_y` is the throttle and `move_x` steers. A command is an `Order` to the player's squad.
struct Pad {
    Axis<-127, 127> move_x, move_y;
    Angle aim;
    bool fire = false;
    bool use = false;
    LOCKSTEP_FIELDS(move_x, move_y, aim, fire, use)
};

struct Settings {
    ResourceRef player;
    std::uint16_t respawn_ticks = 45;
    /// Each player comes to life with `squad_size` of these.
    ResourceRef squadmate;
    std::uint8_t squad_size = 0;
    /// Levels that name two armies start with `units` soldiers in all, from 2 to a million, facing each
    /// other.
    ResourceRef blue_army, red_army;
    std::int32_t units = 1000;
    LOCKSTEP_FIELDS(player, respawn_ticks, squadmate, squad_size, blue_army, red_army, units)
};

struct Slot {
    Entity soldier;
    /// When the player next comes to life, while `soldier` is gone.
    Tick respawn_tick = 0;
    std::uint32_t kills = 0;
    std::uint32_t deaths = 0;
    bool present = true;
    /// So that holding `use` counts as one press.
    bool use_held = false;
    LOCKSTEP_FIELDS(soldier, respawn_tick, kills, deaths, present, use_held)
};

/// The global `players`.
struct Players {
    std::vector<Slot> slots;
    LOCKSTEP_FIELDS(slots)
};

/// Marks a player's own soldier, even while the AI stands in for an absent player.
struct Avatar {
    std::uint32_t player = 0;
    LOCKSTEP_FIELDS(player)
};

/// Takes orders from a player.
struct Squad {
    std::uint32_t player = 0;
    LOCKSTEP_FIELDS(player)
};

}  // namespace outpost
