#include <algorithm>

#include "commands_game.hpp"

namespace lockstep::editor::keep {
namespace {

TEST_F(Commands, TheVocabularyHasWhatContentCanWrite) {
    std::map<std::string, ElementType> elements;
    for (const ElementType& element : vocabulary.elements) elements[element.fields.name] = element;
    for (const char* hidden : {"Origin", "Tag", "SpentWires"}) EXPECT_FALSE(elements.contains(hidden));
    EXPECT_EQ(std::ranges::count(vocabulary.events, "WireDue", &FieldType::name), 0);
    EXPECT_EQ(elements.at("Collider").group, ElementGroup::physics);
    EXPECT_EQ(elements.at("Visual").group, ElementGroup::visuals);
    EXPECT_EQ(elements.at("Pose").fields.members.at(1).kind, FieldKind::angle);

    const ElementType& guard = elements.at("Guard");
    EXPECT_EQ(guard.group, ElementGroup::logic);
    EXPECT_EQ(guard.state_fields, (std::vector<std::string>{"lives", "mood", "post", "watches", "route"}));
    const std::vector<FieldType>& members = guard.fields.members;
    ASSERT_EQ(members.size(), 7U);
    EXPECT_EQ(members[0].initial.text, "-3");
    EXPECT_EQ(members[0].least, -128);
    EXPECT_EQ(members[1].choices, (std::vector<std::string>{"calm", "angry"}));
    EXPECT_EQ(members[3].kind, FieldKind::tag);
    EXPECT_EQ(members[5].most, 10);
    EXPECT_EQ(members[6].kind, FieldKind::resource);
}

TEST_F(Commands, AValueSaysWhereItComesFrom) {
    EXPECT_EQ(field(captain, "Guard.speed").source, ValueSource::own);
    EXPECT_EQ(field(captain, "Guard.mood").source, ValueSource::initial);
    EXPECT_EQ(field(captain, "Guard.post.y").value.text, "4");
    EXPECT_EQ(field(captain, "Guard.post").from, "guard");
    EXPECT_EQ(field(level_path("night"), "settings.dark").from, "yard");
    EXPECT_EQ(field(level_path("night"), "settings.waves").value.text, "2");
    EXPECT_EQ(field(yard.path_of(box), "Pose.position.z").value.text, "3");
    EXPECT_EQ(field(yard.path_of(box), "Pose.rotation").value.text, "90");
}

TEST_F(Commands, AShortFormIsKeptUntilAPartOfItIsReset) {
    const Path guard = resource_path("guard");
    step([&] { fields.set(guard, field(guard, "Guard.post.y"), Datum::integer(9)); });
    EXPECT_EQ(written(guard / "Guard" / "post"), "[3, 9]");
    step([&] { fields.reset(guard, field(guard, "Guard.post.x")); });
    EXPECT_EQ(started<Guard>("ann").post, (Vec2{1, 9}));
}

TEST_F(Commands, AnInheritedArrayIsCopiedAndFilledUp) {
    const Path owner = yard.path_of(ann);
    step([&] { fields.set(owner, field(owner, "Guard.route[2].y"), Datum::integer(7)); });
    EXPECT_EQ(started<Guard>("ann").route, (std::array<Vec2, 3>{{{1, 1}, {2, 2}, {0, 7}}}));
    step([&] { fields.reset(owner, field(owner, "Guard.route")); });
    step([&] { fields.set(owner, field(owner, "Guard.route[0].x"), Datum::integer(8)); });
    step([&] { fields.reset(owner, field(owner, "Guard.route[0]")); });
    EXPECT_EQ(written(owner / "Guard" / "route"), "nothing");
}

TEST_F(Commands, AResetLeavesNoEmptyTablesButKeepsTheElement) {
    step([&] { fields.reset(captain, field(captain, "Guard.speed")); });
    EXPECT_EQ(written(captain / "Guard"), "nothing");
    const Path owner = resource_path("crate");
    step([&] { fields.reset(owner, field(owner, "Pose")); });
    EXPECT_EQ(field(owner, "Pose").source, ValueSource::initial);
}

TEST_F(Commands, APlacementsPoseIsItsAtAndHeading) {
    const Path owner = yard.path_of(box);
    step([&] { fields.set(owner, field(owner, "Pose.position.x"), Datum::integer(6)); });
    step([&] { fields.set(owner, field(owner, "Pose.rotation"), Datum::integer(180)); });
    step([&] { fields.reset(owner, field(owner, "Pose.position.z")); });
    EXPECT_EQ(started<Pose>("box"), (Pose{{6, 0, 1}, Quat::from_heading(180_deg)}));
}

TEST_F(Commands, SettingsAndAWiresValuesCanBeSet) {
    const Path night = level_path("night");
    step([&] { fields.set(night, field(night, "settings.waves"), Datum::integer(4)); });
    EXPECT_EQ(start("night")->service<Content>().settings<Difficulty>().waves, 4U);
    EXPECT_EQ(start("yard")->service<Content>().settings<Difficulty>().waves, 2U);

    const Path with = yard.list_path("wires") / std::size_t{1} / "with";
    const FieldType& alarm = *std::ranges::find(vocabulary.events, "Alarm", &FieldType::name);
    step([&] {
        fields.set(with, field_at(fields.values(with, alarm).members, "where.y"), Datum::integer(1));
    });
    EXPECT_EQ(written(with / "where"), "[5, 1]");
}

TEST_F(Commands, AValueThatWouldNotLoadIsRefused) {
    const auto set = [&](const std::string& path, const Datum& value) {
        return refusal([&] { fields.set(captain, field(captain, path), value); });
    };
    EXPECT_EQ(set("Guard.speed", Datum::integer(11)), "Guard.speed must be a number from 0 to 10");
    EXPECT_EQ(set("Guard.lives", Datum::number(0.5_fx)),
              "Guard.lives must be a whole number from -128 to 127");
    EXPECT_EQ(set("Guard.mood", Datum::string("angy")), "Guard.mood cannot be 'angy'; did you mean 'angry'?");
    EXPECT_EQ(set("Guard.drops", Datum::string("gold")), "there is no resource 'gold'");
}

TEST_F(Commands, ElementsAreAddedRemovedAndDropped) {
    step([&] { fields.add_element(captain, "Collider"); });
    EXPECT_EQ(refusal([&] { fields.add_element(captain, "Guard"); }), "it already has Guard");
    step([&] { fields.remove_element(captain, "Collider"); });
    EXPECT_EQ(written(captain / "Collider"), "nothing");
    step([&] { fields.remove_element(yard.path_of(ann), "Guard"); });
    EXPECT_EQ(start()->count<Guard>(), 0U);
    EXPECT_EQ(fields.values(yard.path_of(ann)).size(), 1U);
    step([&] { fields.add_element(yard.path_of(ann), "Guard"); });
    EXPECT_EQ(started<Guard>("ann").lives, 5);
}

TEST_F(Commands, ResourcesAreAddedDerivedAndRemoved) {
    step([&] { add_resource(document, "big one"); });
    step([&] { add_resource(document, "major", "captain"); });
    EXPECT_EQ(list_resources(document),
              (std::vector<std::string>{"big one", "captain", "crate", "guard", "major"}));
    EXPECT_EQ(refusal([&] { add_resource(document, "crate"); }), "there is already a resource 'crate'");
    EXPECT_EQ(refusal([&] { set_resource_base(document, "guard", "major"); }),
              "'guard' would inherit from itself");
    EXPECT_EQ(refusal([&] { remove_resource(document, "captain"); }),
              "resource 'major' inherits from 'captain'");
    EXPECT_EQ(refusal([&] { remove_resource(document, "crate"); }),
              "'crate' is placed at level.yard.place[1]");
    step([&] { set_resource_base(document, "major", "crate"); });
    step([&] { set_resource_base(document, "major", ""); });
    step([&] { remove_resource(document, "captain"); });
    EXPECT_EQ(start()->service<Content>().find("captain"), nullptr);
}

TEST_F(Commands, ANewLevelCanBePlayedLikeAnother) {
    step([&] { add_level(document, "cellar", "night"); });
    const auto world = start("cellar");
    EXPECT_TRUE(world->service<Content>().settings<Difficulty>().dark);
    EXPECT_EQ(LevelEditor(document, "cellar").items(), std::vector{red});
    EXPECT_EQ(refusal([&] { remove_level(document, "yard"); }), "level 'night' inherits from 'yard'");
    step([&] { remove_level(document, "night"); });
    EXPECT_EQ(list_levels(document), (std::vector<std::string>{"cellar", "yard"}));
}

TEST_F(Commands, InvalidContentCanBeReadAndRepaired) {
    document.edit("Break", [&] {
        document.set_text("keep.toml", R"(
resource.a = { base = "b", Guard = { lives = "many", post = [1], route = 3, watches = [] }, Pose = 1 }
resource.b = { base = "a", Pose.rotation = [30000, 30000, "x"] }
resource.c = 4
level.yard = { base = "yard", walls = 7, place = [3, { resource = "a", at = "here" }, { resource = 1 }] })");
    });
    const Path owner = resource_path("a");
    EXPECT_TRUE(fields.values(resource_path("c")).empty());
    EXPECT_EQ(field(owner, "Guard.lives").value.text, "-3");
    for (const char* path : {"Guard.lives", "Guard.post.y", "Guard.route[1].x", "Pose.position.x"}) {
        fields.set(owner, field(owner, path), Datum::integer(2));
        EXPECT_EQ(field(owner, path).value.text, "2");
    }
    EXPECT_EQ(yard.items(), (std::vector{box, crate}));
    yard.move(yard.items(), {1, 1});
    EXPECT_EQ(written(yard.path_of(box) / "at"), "[3, 1]");
    EXPECT_EQ(refusal([&] { yard.add_wall({0, 0}, {1, 1}); }),
              "level.yard.walls is not an array; correct it first");
}

}  // namespace
}  // namespace lockstep::editor::keep
