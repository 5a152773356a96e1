#pragma once

#include <array>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep::test {

enum class Mood : std::uint8_t { calm, angry = 7 };
LOCKSTEP_ENUM(Mood, calm, angry)

struct Crate {
    std::int16_t weight = 0;
    std::string label;
    friend bool operator==(const Crate&, const Crate&) = default;
    LOCKSTEP_FIELDS(weight, label)
};

/// One field of each family that Boost's own archives also support.
struct Depot {
    bool open = false;
    std::int64_t money = 0;
    Mood mood = Mood::calm;
    Pose pose;
    Angle facing;
    Name kind;
    Entity owner;
    std::array<std::uint16_t, 3> bins{};
    std::vector<Crate> crates;
    std::vector<bool> lights;
    std::deque<std::int32_t> queue;
    std::list<Fixed> prices;
    std::map<std::string, Crate> shelves;
    std::multiset<std::int8_t> marks;
    std::pair<std::int32_t, double> reading;

    friend bool operator==(const Depot&, const Depot&) = default;
    LOCKSTEP_FIELDS(open, money, mood, pose, facing, kind, owner, bins, crates, lights, queue, prices,
                    shelves, marks, reading)
};

inline Depot full_depot() {
    return {true,
            -5,
            Mood::angry,
            {{1.5_fx, 2, 3}},
            90_deg,
            "shed",
            {4, 2},
            {1, 2, 3},
            {{3, "tea"}, {-4, "é"}},
            {true, false},
            {9, 8},
            {0.25_fx},
            {{"top", {1, "x"}}},
            {-1, -1, 2},
            {6, 0.1}};
}

}  // namespace lockstep::test
