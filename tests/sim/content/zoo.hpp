#pragma once

#include <array>
#include <map>
#include <string>

#include <lockstep/sim/content.hpp>

/// A small game for the tests of content.
namespace lockstep::zoo {

/// The files in data/.
ContentFiles files();

enum class Side : std::uint8_t { blue, red };
LOCKSTEP_ENUM(Side, blue, red)

struct Gear {
    Name look;
    Side side = Side::blue;
    std::array<Name, 3> moods{};
    Angle aim;
    Vec2 offset;
    Entity owner;
    bool heavy = false;
    LOCKSTEP_FIELDS(look, side, moods, aim, offset, owner, heavy)
};

struct Weapon {
    std::uint8_t ammo = 0;
    LOCKSTEP_FIELDS(ammo)
};

struct WeaponSpec {
    std::int32_t damage = 7;
    Fixed spread;
    ResourceRef round;
    LOCKSTEP_FIELDS(damage, spread, round)
};

struct Link {
    TagRef target;
    LOCKSTEP_FIELDS(target)
};

struct Settings {
    std::uint32_t units = 1;
    Fixed gravity;
    std::int64_t debt = 0;
    LOCKSTEP_FIELDS(units, gravity, debt)
};

inline Rules rules() {
    Rules rules;
    add_content(rules);
    rules.element<Pose>("Pose");
    rules.element<Gear>("Gear");
    rules.element<Link>("Link");
    rules.element<Weapon>("Weapon");
    rules.spec<WeaponSpec>("Weapon");
    rules.settings<Settings>();
    rules.bounds("Weapon.damage", 0, 1000);
    return rules;
}

inline World start(ContentFiles content = files(), std::map<std::string, std::string> overrides = {},
                   std::string level = "") {
    return {rules(),
            {.level = std::move(level), .content = std::move(content), .overrides = std::move(overrides)}};
}

}  // namespace lockstep::zoo
