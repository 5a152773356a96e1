#include <gmock/gmock.h>

#include "sim/content/zoo.hpp"
#include "support/errors.hpp"

namespace lockstep::zoo {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const Settings& settings_of(const World& world) { return world.service<Content>().settings<Settings>(); }

TEST(Content, AResourceInheritsFieldByFieldAndReplacesArraysWhole) {
    World world = start();
    const Entity id = spawn(world, "ramirez", Weapon{5});
    world.settle();
    const Gear gear = *world.get<Gear>(id);
    EXPECT_EQ(world.names().text(gear.look), "soldier");
    EXPECT_EQ(gear.side, Side::red);
    EXPECT_EQ(gear.aim, Angle::from_degrees(90));
    EXPECT_EQ(gear.offset, (Vec2{1, 2.5_fx}));
    EXPECT_THAT(gear.moods, ElementsAre(Name("calm"), Name(), Name()));
    EXPECT_EQ(world.get<Weapon>(id)->ammo, 5);
    EXPECT_EQ(spec_of<WeaponSpec>(world, id).damage, 25);
    EXPECT_EQ(spec_of<WeaponSpec>(world, id).spread, 1.5_fx);
    EXPECT_EQ(spec_of<WeaponSpec>(world, id).round.resource, Name("shell"));
}

TEST(Content, FalseDropsAnElementAndItsSpec) {
    World world = start();
    const Entity id = spawn(world, "medic");
    world.settle();
    const Content& content = world.service<Content>();
    EXPECT_FALSE(world.has<Weapon>(id));
    EXPECT_EQ(content.specs<WeaponSpec>().find(Name("medic")), nullptr);
    EXPECT_EQ(content.specs<WeaponSpec>()[Origin{"unheard of"}].damage, 7);
    EXPECT_TRUE(content.at("medic").is_a("soldier"));
    EXPECT_FALSE(content.at("soldier").is_a("medic"));
    EXPECT_THAT(error_of([&] { spawn(world, "dragon"); }), HasSubstr("which the content lacks"));
}

TEST(Content, ALevelInheritsItsWallsPlacementsAndSettings) {
    World world = start(files(), {}, "night");
    const Level& level = world.service<Content>().level();
    EXPECT_EQ(level.script, "night.lua");
    EXPECT_THAT(level.walls, ElementsAre(Wall{{-20, -20}, {20, -20}, 0.5_fx, 4}));
    EXPECT_EQ(level.spawn_points.at(0).pose, (Pose{{0, 1, 0}, Quat::from_heading(Angle::from_degrees(90))}));
    EXPECT_EQ(settings_of(world).units, 12U);
    EXPECT_EQ(settings_of(world).gravity, Fixed(1));
    EXPECT_EQ(world.get<Pose>(find_tagged(world, "boss"))->position, (Vec3{3, 0, 0}));
    EXPECT_EQ((world.count<Link, Pose>()), 1U);
    EXPECT_FALSE(find_tagged(world, "nobody"));
}

TEST(Content, OnlyAPlacementThatSetsASpecGetsAResourceOfItsOwn) {
    World world = start();
    const Entity boss = find_tagged(world, "boss");
    const Name derived = world.get<Origin>(boss)->resource;
    EXPECT_EQ(world.names().text(derived), "ramirez@boss");
    EXPECT_TRUE(world.service<Content>().at(derived).is_a("soldier"));
    EXPECT_EQ(spec_of<WeaponSpec>(world, boss).damage, 99);
    EXPECT_EQ(world.get<Origin>(find_tagged(world, "guard"))->resource, Name("soldier"));
}

TEST(Content, SpecsStayOutOfTheHashAndElementsEnterIt) {
    EXPECT_EQ(start(files(), {{"level.arena.place[1].Weapon.damage", "25"}}).hash(), start().hash());
    EXPECT_NE(start(files(), {{"soldier.Weapon.ammo", "3"}}).hash(), start().hash());
}

TEST(Content, OverridesBeatTheLevelAndAreInherited) {
    World world = start(files(), {{"units", "5e3"},
                                  {"debt", "-9223372036854775808"},
                                  {"soldier.Weapon.spread", "0.1"},
                                  {"soldier.Gear.look", "ghost"}});
    const Entity boss = find_tagged(world, "boss");
    EXPECT_EQ(settings_of(world).units, 5000U);
    EXPECT_EQ(settings_of(world).debt, INT64_MIN);
    EXPECT_EQ(spec_of<WeaponSpec>(world, boss).spread, 0.1_fx);
    EXPECT_EQ(world.get<Gear>(boss)->look, Name("ghost"));
}

TEST(Content, ABadOverrideIsNamed) {
    const auto refusal = [](const char* key, const char* value) {
        return error_of([&] { start(files(), {{key, value}}); });
    };
    EXPECT_EQ(refusal("unit", "1"),
              "--set unit=1: there is no setting or resource 'unit'; did you mean 'units'?");
    EXPECT_THAT(refusal("units", "many"),
                StartsWith("--set units=many: settings.units cannot be the string"));
    EXPECT_THAT(refusal("resource.solder.Pose", "{}"), HasSubstr("did you mean 'soldier'?"));
    EXPECT_THAT(refusal("soldier.Gear.offset.x", "1"), HasSubstr("set the whole of it"));
    EXPECT_THAT(refusal("level.arena.place[3].at", "[1, 2]"), HasSubstr("set the whole of it"));
    EXPECT_THAT(refusal("soldier.Gear.moods", "[1"), HasSubstr("not valid TOML"));
    EXPECT_THAT(refusal("", ""), HasSubstr("there is no setting"));
}

TEST(Content, AMistakeGivesItsPlaceAndAWayOut) {
    const std::vector<std::array<std::string, 3>> mistakes{
        {"[resource.a]\nWepon = {}", "2:1", "did you mean 'Weapon'?"},
        {"[resource.a]\nWeapon.damge = 1", "2:8", "did you mean 'damage'?"},
        {"[resource.a]\nWeapon.damage = 1001", "2:17", "from 0 to 1000"},
        {"[resource.a]\nWeapon.ammo = 256", "2:15", "from 0 to 255"},
        {"[resource.a]\nWeapon.ammo = -1", "2:15", "from 0 to 255"},
        {"[resource.a]\nWeapon.ammo = 1.5", "2:15", "a whole number"},
        {"[resource.a]\nWeapon.spread = -inf", "2:17", "cannot be -inf"},
        {"[resource.a]\nWeapon.spread = nan", "2:17", "cannot be nan"},
        {"[resource.a]\nWeapon.spread = 32768", "2:17", "under 32768"},
        {"[resource.a]\nWeapon.round = 'shel'", "2:16", "did you mean 'shell'?"},
        {"[resource.a]\nGear.side = 'rad'", "2:13", "did you mean 'red'?"},
        {"[resource.a]\nGear.heavy = 1", "2:14", "true or false"},
        {"[resource.a]\nGear.owner = 1", "2:6", "holds an entity"},
        {"[resource.a]\nGear.offset = [1]", "2:15", "[x, y]"},
        {"[resource.a]\nGear.moods = ['', '', '', '']", "2:14", "at most 3"},
        {"[resource.a]\nbase = 'b'\n[resource.b]\nbase = 'a'", "4:8", "a -> b -> a"},
        {"[resource.a]\nbase = 'solder'", "2:8", "did you mean 'soldier'?"},
        {"[resources.a]", "1:2", "did you mean 'resource'?"},
        {"[settings]\nunits = 2", "2:1", "already defined at units.toml:3:1"},
        {"[level.z]\nscript = 'nite.lua'", "2:10", "night.lua"},
        {"[level.z]\nwalls = [{ from = [0, 0] }]", "2:10", "has no 'to'"},
        {"[[level.z.place]]\nresource = 'lever'\nLink.target = 'boss'", "3:15", "nothing named 'boss'"},
        {"# caf\xE9\n", "1:6", "save the file as UTF-8"},
        {"a = 2020-01-01", "1:5", "no dates"},
        {"[[[a]]]", "1:", "not valid TOML"},
        {"a = " + std::string(1000, '['), "1:", "not valid TOML"},
    };
    for (const auto& [text, place, advice] : mistakes) {
        ContentFiles content = files();
        content["z.toml"] = text;
        EXPECT_THAT(error_of([&] { start(content); }),
                    testing::AllOf(StartsWith("z.toml:" + place), HasSubstr(advice)))
            << text;
    }
}

TEST(Content, AnErrorCarriesItsPlace) {
    ContentFiles content = files();
    content["z.toml"] = "\n  a = 2020-01-01";
    const auto place = testing::Property(&Error::place, testing::FieldsAre("z.toml", 2U, 7U));
    EXPECT_THAT([&] { start(content); }, testing::Throws<Error>(place));
}

TEST(Content, MarkedUtf16SaysTheSameAsUtf8) {
    const std::string wide("\xFF\xFEx\0=\0'\0\xE9\0'\0", 12);
    EXPECT_EQ(content_hash({{"a.toml", wide}}), content_hash({{"a.toml", "x = 'é'"}}));
}

TEST(Content, AKeyOfEndlessPartsIsRefused) {
    std::string text = "a = '''x''''\n";
    for (int part = 0; part < 100'000; ++part) text += "\"=\".";
    EXPECT_THAT(error_of([&] { level_names({{"a.toml", text + "b = 1"}}); }), HasSubstr("32 parts"));
}

TEST(Content, ALetterOfAnyScriptIsNotSpace) {
    for (const std::string letter : {"é", "Ж", "あ", "\uFD3F"}) {
        EXPECT_THAT(error_of([&] { level_names({{"a.toml", "caf" + letter + " = 1"}}); }),
                    StartsWith("a.toml:1:4: not valid TOML"));
        EXPECT_EQ(content_hash({{"a.toml", "a = \"\"\"\\\n  " + letter + "\"\"\""}}),
                  content_hash({{"a.toml", "a = '" + letter + "'"}}));
    }
}

TEST(Content, DecimalsAreExactAfterABomAndWideLetters) {
    // Just under half of the least Fixed; the nearest double is the tie itself, which would round up.
    World world = start({{"a.toml",
                          "\xEF\xBB\xBFresource.a = { Gear.look = 'é→', Gear.offset = "
                          "[0.00000762939453124999999999, 1_0.2_5] }"}});
    const Entity id = spawn(world, "a");
    world.settle();
    EXPECT_EQ(world.get<Gear>(id)->offset, (Vec2{0, 10.25_fx}));
}

TEST(ContentText, EmbeddingKeepsPathsAndBytes) {
    EXPECT_EQ(files().at("night.lua"), "-- \"Señor\" @code@ ${x}; \\\nreturn 1\n");
    EXPECT_TRUE(files().contains("levels/levels.toml"));
    EXPECT_THAT(level_names(files()), ElementsAre("arena", "night"));
}

TEST(ContentText, TheHashIgnoresHowThingsAreWritten) {
    const ContentFiles plain{{"a.toml", "[t]\nx = 1.5\ny = 16\nz = 0"}, {"s.lua", "a\nb\n"}};
    const ContentFiles fancy{{"b.toml", "\xEF\xBB\xBF# note\r\nt = { z = +0.0, y = 0x10 }\r\n"},
                             {"c.TOML", "t.x = +15_0e-2"},
                             {"s.lua",
                              "\xEF\xBB\xBF"
                              "a\r\nb\r\n"}};
    EXPECT_EQ(content_hash(plain), content_hash(fancy));
    EXPECT_THAT(content_differences(plain, fancy), testing::IsEmpty());
}

TEST(ContentText, EachDifferenceChangesTheHashAndIsNamed) {
    const ContentFiles before{{"a.toml", "t = { x = [1, 2] }"}, {"s.lua", "a\nb"}};
    const auto expect_change = [&](const std::string& text, const ContentDifference& difference) {
        ContentFiles after = before;
        after[difference.file] = text;
        EXPECT_NE(content_hash(before), content_hash(after));
        EXPECT_THAT(content_differences(before, after), ElementsAre(difference));
    };
    expect_change("t.x = [1, 2.01]", {"a.toml", "t.x[1]", "2", "2.01"});
    expect_change("t.x = [1, '2']", {"a.toml", "t.x[1]", "2", "\"2\""});
    expect_change("t.y = {}", {"b.toml", "t.y", "", "{}"});
    expect_change("a\nc", {"s.lua", "line 2", "b", "c"});
}

TEST(ContentText, FilesThatAreNotValidTomlStillHaveAHash) {
    EXPECT_NE(content_hash({{"a.toml", "1"}}), content_hash({{"a.toml", "2"}}));
}

}  // namespace
}  // namespace lockstep::zoo
