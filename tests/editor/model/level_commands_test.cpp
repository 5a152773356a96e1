#include <outpost/game.hpp>

#include <lockstep/editor/snapping.hpp>
#include <lockstep/editor/wires.hpp>

#include "commands_game.hpp"

namespace lockstep::editor::keep {
namespace {

TEST(Snapping, GoesToTheNearestMultiple) {
    EXPECT_EQ(snapped(Vec2{1.3_fx, -1.3_fx}, 0.5_fx), (Vec2{1.5_fx, -1.5_fx}));
    EXPECT_EQ(snapped(Vec2{1.3_fx, 0}, 0), (Vec2{1.3_fx, 0}));
    EXPECT_EQ(snapped(88_deg, 15_deg), 90_deg);
    EXPECT_EQ(snapped(359_deg, 15_deg), 0_deg);
}

TEST_F(Commands, ThingsAreAddedToALevel) {
    ItemId id;
    step([&] { id = yard.place("captain", {7, 8}, 45_deg); });
    step([&] { EXPECT_EQ(yard.ensure_name(id), "captain_1"); });
    EXPECT_EQ(started<Pose>("captain_1"), (Pose{{7, 8, 0}, Quat::from_heading(45_deg)}));
    EXPECT_EQ(yard.item_at(yard.path_of(id) / "at"), id);
    step([&] { id = yard.add_wall({0, 1}, {0, 5}); });
    step([&] { yard.set_wall(id, {{0, 1}, {2, 5}, 1, 3}); });
    step([&] { yard.add_spawn_point("blue", {3, 3}); });
    const auto world = start();
    EXPECT_EQ(world->service<Content>().level().walls.back(), (Wall{{0, 1}, {2, 5}, 1, 3}));
    EXPECT_EQ(world->service<Content>().level().spawn_points.back().name, Name("blue"));
    EXPECT_EQ(refusal([&] { yard.place("ghost", {}); }), "there is no resource 'ghost'");
}

TEST_F(Commands, WhatIsPastedKeepsItsWiresAndGetsFreeNames) {
    const std::string copied = yard.copy(std::vector<ItemId>{{ItemKind::entity, 0}, {ItemKind::entity, 1}});
    std::vector<ItemId> pasted;
    step([&] { pasted = yard.paste(copied, {10.2_fx, 5}); });
    ASSERT_EQ(pasted.size(), 2U);
    EXPECT_EQ(started<Pose>("ann_2").position, (Vec3{12, 5, 0}));
    EXPECT_EQ(document.find(yard.path_of(pasted[0]) / "Guard" / "watches")->text, "box_2");
    const std::map<std::size_t, WireLink> wires = WireEditor(document, yard).wires();
    ASSERT_EQ(wires.size(), 4U);
    EXPECT_EQ(wires.at(2).from + '>' + wires.at(2).to, "box_2>ann_2");
    EXPECT_EQ(document.find(WireEditor(document, yard).path_of(3) / "with" / "about")->text, "box_2");

    EXPECT_EQ(refusal([&] { yard.paste("just words", {}); }), "the clipboard holds no items of a level");
    EXPECT_EQ(refusal([&] { yard.paste(R"(place = [{ resource = "ghost" }])", {}); }),
              "there is no resource 'ghost'");
}

TEST_F(Commands, SeveralEntitiesShareTheElementsThatAllHave) {
    const std::vector<Path> owners{yard.path_of({ItemKind::entity, 0}), yard.path_of({ItemKind::entity, 1})};
    const std::vector<FieldValue> shared = FieldEditor(document, vocabulary).shared_values(owners);
    const auto called = [&](const char* name) {
        return std::ranges::find_if(shared, [&](const FieldValue& each) { return each.type->name == name; });
    };
    EXPECT_EQ(called("Guard"), shared.end());
    ASSERT_NE(called("Pose"), shared.end());
    const std::vector<FieldValue>& position = called("Pose")->members.at(0).members;
    EXPECT_TRUE(position.at(0).mixed);
    EXPECT_FALSE(position.at(1).mixed);
}

TEST_F(Commands, ATriggerFillsTheBoxThatWasDrawn) {
    step([&] { yard.add_trigger({4, 0}, {0, 2}); });
    step([&] { yard.add_trigger({0, 0}, {1, 1}); });
    const auto collider = started<Collider>("trigger_1");
    EXPECT_TRUE(collider.trigger && collider.shape == Shape::box);
    EXPECT_EQ(collider.size, (Vec2{2, 1}));
    EXPECT_EQ(started<Pose>("trigger_2").position, (Vec3{0.5_fx, 0.5_fx, 0}));
}

TEST_F(Commands, MovingKeepsHeightAndADragIsOneStep) {
    step([&] {
        for (int i = 0; i < 3; ++i) yard.move(yard.items(), {1, 2}, 7);
    });
    EXPECT_EQ(started<Pose>("box").position, (Vec3{1, 6, 3}));
    EXPECT_EQ(yard.item(crate).value_or(Item()).position, (Vec3{3, 6, 1}));
    EXPECT_EQ(yard.item(wall).value_or(Item()).position, (Vec3{5, 6, 0}));
    EXPECT_EQ(refusal([&] { yard.move(yard.items(), {15996, 0}); }), "x and y must be from -16000 to 16000");
}

TEST_F(Commands, ASelectionTurnsAboutItsMiddle) {
    EXPECT_EQ(yard.middle(std::array{ann, wall, box, box, red}), (Vec2{0.75_fx, 0.25_fx}));
    step([&] { yard.rotate(std::array{ann, box}, 90_deg); });
    EXPECT_EQ(started<Pose>("ann"), (Pose{{0, 2, 0}, Quat::from_heading(90_deg)}));
    EXPECT_EQ(started<Pose>("box"), (Pose{{0, -2, 3}, Quat::from_heading(180_deg)}));
    step([&] { yard.rotate(std::array{wall}, 90_deg); });
    EXPECT_EQ(yard.item(wall).value_or(Item()).wall, (Wall{{2, -2}, {2, 2}}));
}

TEST_F(Commands, CopiesGetNamesAndReferToEachOther) {
    step([&] { EXPECT_EQ(yard.duplicate(yard.items(), {0, 5}).size(), 5U); });
    EXPECT_EQ(started<Guard>("ann_2").watches.tag, Name("box_2"));
    EXPECT_EQ(started<Guard>("ann").watches.tag, Name("box"));
    EXPECT_EQ(started<Pose>("box_2").position, (Vec3{-2, 5, 3}));
}

TEST_F(Commands, WiresAndReferencesFollowAName) {
    step([&] { yard.rename(box, "chest"); });
    EXPECT_EQ(started<Guard>("ann").watches.tag, Name("chest"));
    EXPECT_EQ(start()->service<Content>().level().wires.at(0).from, Name("chest"));
    EXPECT_EQ(written(yard.list_path("wires") / std::size_t{1} / "with" / "about"), "\"chest\"");
    EXPECT_EQ(refusal([&] { yard.rename(box, "ann"); }), "the name 'ann' is already used in this level");
    EXPECT_EQ(refusal([&] { yard.rename(box, ""); }), "'chest' needs a name while it is wired");
}

TEST_F(Commands, AReferenceInAShortFormFollowsAName) {
    const Path with = yard.list_path("wires") / std::size_t{1} / "with";
    const Datum values = Datum::array({Datum::point({5, 6}), Datum::string("box")});
    document.edit("Shorten", [&] { document.set(with, values); });
    yard.rename(box, "chest");
    EXPECT_EQ(written(with), R"([[5, 6], "chest"])");
}

TEST_F(Commands, ErasingTakesWiresAndReferencesAlongAndKeepsOtherIds) {
    step([&] { yard.erase(std::array{box, wall}); });
    EXPECT_EQ(yard.items(), (std::vector{ann, crate, red}));
    EXPECT_FALSE(started<Guard>("ann").watches.tag);
    EXPECT_EQ(start()->service<Content>().level().wires.size(), 1U);
    EXPECT_EQ(refusal([&] { yard.erase(std::array{ann, box}); }), "level.yard.place[1] is not there");
}

TEST_F(Commands, AnInheritedListIsCopiedOnItsFirstChange) {
    step([&] { yard.erase(std::array{ann}); });
    LevelEditor night(document, "night", &vocabulary);
    step([&] { night.move(std::array{box}, {1, 0}); });
    EXPECT_EQ(started<Pose>("box", "night").position.x, -1);
    EXPECT_EQ(started<Pose>("box", "yard").position.x, -2);
    EXPECT_EQ(night.items(), yard.items());
}

TEST_F(Commands, ALevelWithItsOwnPlacementsKeepsItsWiresWhenItsBaseRenames) {
    LevelEditor night(document, "night", &vocabulary);
    step([&] { night.move(std::array{box}, {1, 0}); });
    step([&] { yard.rename(box, "chest"); });
    EXPECT_EQ(start("night")->service<Content>().level().wires.at(0).from, Name("box"));
}

TEST_F(Commands, RenamingInAnHeirLeavesItsBaseAlone) {
    step([&] { LevelEditor(document, "night", &vocabulary).rename(box, "chest"); });
    EXPECT_EQ(start("night")->service<Content>().level().wires.at(0).from, Name("chest"));
    EXPECT_EQ(start("yard")->service<Content>().level().wires.at(0).from, Name("box"));
}

TEST_F(Commands, ErasingOneOfTwoWithTheSameNameKeepsTheWires) {
    document.edit("Clash", [&] { document.set(yard.path_of(crate) / "name", Datum::string("box")); });
    step([&] { yard.erase(std::array{crate}); });
    EXPECT_EQ(start()->service<Content>().level().wires.size(), 2U);
}

/// Writes every value that an owner has as its own.
void restate(FieldEditor& editor, const Path& owner, const std::vector<FieldValue>& values) {
    for (const FieldValue& value : values) {
        if (value.type->members.empty()) editor.set(owner, value, value.value);
        restate(editor, owner, value.members);
    }
}

std::unique_ptr<Simulation> start_mission(const ContentFiles& files) {
    return outpost::game().start({.level = "mission", .content = files});
}

TEST(OutpostCommands, TheValuesShownAreThoseThatTheGameLoads) {
    Document document(outpost::content());
    const auto before = start_mission(document.files());
    const Vocabulary vocabulary(*outpost::game().rules);
    FieldEditor editor(document, vocabulary);
    for (const std::string& name : list_resources(document))
        restate(editor, resource_path(name), editor.values(resource_path(name)));
    ASSERT_NE(document.files(), outpost::content());
    EXPECT_EQ(start_mission(document.files())->hash(), before->hash());
    while (document.undo()) continue;
    EXPECT_EQ(document.files(), outpost::content());
}

TEST(OutpostCommands, AnEditedMissionStarts) {
    Document document(outpost::content());
    LevelEditor mission(document, "mission");
    add_resource(document, "hatch", "door");
    const std::string name = mission.ensure_name(mission.place("hatch", {-30, 10}));
    mission.add_trigger({-33, 8}, {-31, 12});
    mission.move(mission.items(), {1, 0});
    const auto game = start_mission(document.files());
    const auto& world = dynamic_cast<const World&>(*game);
    const Pose* pose = world.get<Pose>(find_tagged(world, Name(name)));
    ASSERT_NE(pose, nullptr);
    EXPECT_EQ(pose->position, (Vec3{-29, 10, 0}));
    while (document.undo()) continue;
    EXPECT_EQ(document.files(), outpost::content());
}

}  // namespace
}  // namespace lockstep::editor::keep
