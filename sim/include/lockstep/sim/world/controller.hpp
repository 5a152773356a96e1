#pragma once

#include <cstdint>

#include <lockstep/sim/base/entity.hpp>

namespace lockstep {

class World;
struct Setup;

enum class Driver : std::uint32_t { none, player, ai };
LOCKSTEP_ENUM(Driver, none, player, ai)

/// Who fills a body's intent. A game has one system that does so for players, from their input, and one
/// thinker that does so for the AI; the body reads only the intent. Change `driver` at any time to exchange
/// them.
struct Controller {
    Driver driver = Driver::none;
    /// The slot whose input counts while `driver` is `player`, and which the match must then have.
    std::uint32_t player = 0;
    /// The body whose driver has taken this one over, such as a tank's soldier.
    Entity user;
    /// The body that this one's driver has left it for.
    Entity used;

    void validate(const Setup& setup) const;

    LOCKSTEP_FIELDS(driver, player, user, used)
};

/// Moves the driver of `user` to `body`. False, and nothing changes, unless `user` has a driver and `body` is
/// free.
bool hand_over(World& world, Entity user, Entity body);

/// Returns the driver of `body` to its user, and frees `body`. Returns the user; none if there is none alive.
Entity hand_back(World& world, Entity body);

}  // namespace lockstep
