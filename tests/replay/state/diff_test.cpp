#include <functional>
#include <limits>

#include <gmock/gmock.h>

#include <lockstep/replay/state/diff.hpp>
#include <lockstep/replay/state/text.hpp>

#include "fixture.hpp"

namespace lockstep {
namespace {

using test::EveryKind;
using test::snapshot_from;
using test::world_from;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> diff_lines(const Snapshot& a, const Snapshot& b, DiffOptions options = {}) {
    const StateDiff result = diff(a.fields(), b.fields(), options);
    std::vector<std::string> lines;
    lines.reserve(result.differences.size());
    for (const Difference& found : result.differences) {
        lines.push_back((found.entity ? to_text(*found.entity) + " " : "") + found.path + ": " + found.a +
                        " | " + found.b);
    }
    if (result.more) lines.emplace_back("more");
    return lines;
}

enum class LaterStance : std::uint16_t { crouching, standing, prone };
LOCKSTEP_ENUM(LaterStance, crouching, standing, prone)

struct EarlierSoldier {
    std::int8_t ammo = -1;
    test::Stance stance = test::Stance::prone;
    bool removed = true;
    LOCKSTEP_FIELDS(ammo, stance, removed)
};

struct LaterSoldier {
    std::int32_t added = 9;
    LaterStance stance = LaterStance::prone;
    std::int64_t ammo = -1;
    LOCKSTEP_FIELDS(added, stance, ammo)
};

TEST(StateDiff, ChangingEachFieldChangesTheHashAndIsNamed) {
    const std::map<std::string, std::function<void(EveryKind&)>> changes{
        {"alive", [](EveryKind& s) { s.alive = false; }},
        {"small", [](EveryKind& s) { ++s.small; }},
        {"large", [](EveryKind& s) { --s.large; }},
        {"single", [](EveryKind& s) { s.single = 0.2F; }},
        {"wide", [](EveryKind& s) { s.wide = 0.0; }},
        {"speed", [](EveryKind& s) { s.speed = Fixed::from_raw(0x18001); }},
        {"facing", [](EveryKind& s) { s.facing = Angle::from_raw(0x4001); }},
        {"look", [](EveryKind& s) { s.look = "crate"; }},
        {"target", [](EveryKind& s) { ++s.target.generation; }},
        {"stance", [](EveryKind& s) { s.stance = test::Stance::standing; }},
        {"title", [](EveryKind& s) { s.title += 'x'; }},
        {"pair[1]", [](EveryKind& s) { ++s.pair[1]; }},
        {"list", [](EveryKind& s) { s.list.push_back(0); }},
        {"scores[\"red\"]", [](EveryKind& s) { ++s.scores["red"]; }},
        {"timer", [](EveryKind& s) { s.timer = 0; }},
        {"order", [](EveryKind& s) { s.order = std::string("halt"); }},
    };
    const Snapshot before = snapshot_from(EveryKind{});
    ASSERT_EQ(changes.size(), before.fields().fields().size());
    EXPECT_THAT(diff_lines(before, before), IsEmpty());
    for (const auto& [path, change] : changes) {
        EveryKind state;
        change(state);
        EXPECT_NE(hash_of(state), hash_of(EveryKind{})) << path;
        EXPECT_THAT(diff_lines(before, snapshot_from(state)), ElementsAre(testing::StartsWith(path + ": ")));
    }
}

TEST(StateDiff, SchemasMeetByName) {
    const Snapshot a = snapshot_from(EarlierSoldier{});
    const Snapshot b = snapshot_from(LaterSoldier{});
    EXPECT_THAT(diff_lines(a, b), ElementsAre("removed: true | (absent)", "added: (absent) | 9"));
    EXPECT_THAT(diff_lines(a, b, {.shared_fields_only = true}), IsEmpty());
    EXPECT_THAT(diff_lines(a, snapshot_from(LaterSoldier{.stance = LaterStance::standing}),
                           {.shared_fields_only = true}),
                ElementsAre("stance: prone | standing"));
}

TEST(StateDiff, EqualBytesOfDifferentTypesAreNotEqual) {
    EXPECT_THAT(diff_lines(snapshot_from(std::int64_t{-1}), snapshot_from(std::uint64_t{UINT64_MAX})),
                ElementsAre(": -1 | 18446744073709551615"));
    EXPECT_THAT(diff_lines(snapshot_from(std::int32_t{0}), snapshot_from(Fixed{})),
                ElementsAre(": 0 (i32 0x00000000) | 0 (fixed 0x00000000)"));
}

TEST(StateDiff, FloatsCompareByBitsButAllNansAreAlike) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(diff_lines(snapshot_from(std::vector{nan, 0.0F}), snapshot_from(std::vector{-nan, -0.0F})),
                ElementsAre("[1]: 0.0 (0x00000000) | -0.0 (0x80000000)"));
}

TEST(StateDiff, MapEntriesMeetByKey) {
    const Snapshot a = snapshot_from(std::map<std::int8_t, std::int32_t>{{1, 10}, {2, 20}, {3, 30}});
    const Snapshot b = snapshot_from(std::map<std::int32_t, std::int32_t>{{2, 20}, {3, 31}, {4, 40}});
    EXPECT_THAT(diff_lines(a, b), ElementsAre("[1]: 10 | (absent)", "[3]: 30 | 31", "[4]: (absent) | 40"));
    EXPECT_EQ(diff_lines(a, b, {.limit = 3}), diff_lines(a, b));
    EXPECT_THAT(diff_lines(a, b, {.limit = 1}), ElementsAre("[1]: 10 | (absent)", "more"));
    EXPECT_FALSE(diff(a.fields(), b.fields(), {.limit = 0}).same());
}

TEST(StateDiff, EntitiesMeetById) {
    const Snapshot a = world_from({{{{1, 1}, {2, 1}}, {{"Weapon", 3}}}});
    const Snapshot b = world_from({{{{2, 1}}, {{"Health", 9}, {"Weapon", 4}}}, {{{1, 2}}, {{"Weapon", 3}}}});
    EXPECT_THAT(diff_lines(a, b),
                ElementsAre("#1 : {Weapon} | (absent)", "#2 Weapon.value: 3 | 4",
                            "#2 Health: (absent) | {value: 9}", "#1/2 : (absent) | {Weapon}"));
}

TEST(StateDiff, SharedFieldsSkipOnlyElementsThatASchemaLacks) {
    const std::vector<test::EntityTable> armed{{{{1, 1}}, {{"Weapon", 3}}}};
    const Snapshot b = world_from({{{{1, 1}}, {{"Health", 9}, {"Weapon", 3}}}});
    EXPECT_THAT(diff_lines(world_from(armed, {"Weapon"}), b, {.shared_fields_only = true}), IsEmpty());
    EXPECT_THAT(diff_lines(world_from(armed), b, {.shared_fields_only = true}),
                ElementsAre("#1 Health: (absent) | {value: 9}"));
}

TEST(StateDiff, IterationOrderIsReportedOnlyWhenNothingElseDiffers) {
    const Snapshot a = world_from({{{{1, 1}, {2, 1}}, {{"Weapon", 3}}}});
    EXPECT_THAT(
        diff_lines(a, world_from({{{{2, 1}, {1, 1}}, {{"Weapon", 3}}}})),
        ElementsAre(": #1 at position 0 of the iteration order | #2 at position 0 of the iteration order"));
    EXPECT_THAT(diff_lines(a, world_from({{{{2, 1}, {1, 1}}, {{"Weapon", 4}}}})),
                ElementsAre("#1 Weapon.value: 3 | 4", "#2 Weapon.value: 3 | 4"));
    EXPECT_THAT(diff_lines(a, world_from({{{{1, 1}}, {{"Weapon", 3}}}, {{{2, 1}}, {{"Weapon", 3}}}})),
                ElementsAre(testing::HasSubstr("other tables")));
}

}  // namespace
}  // namespace lockstep
