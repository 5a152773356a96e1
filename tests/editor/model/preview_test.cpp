#include <gmock/gmock.h>
#include <outpost/game.hpp>

#include <lockstep/editor/library.hpp>
#include <lockstep/editor/preview.hpp>
#include <lockstep/editor/project.hpp>
#include <lockstep/editor/trial.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/suite/gtest.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/content.hpp>

#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::editor {
namespace {

class EditedArena : public testing::Test {
protected:
    void set(const Path& path, const Datum& value) {
        document_.edit("Set", [&] { document_.set(path, value); });
    }
    std::string look_at(Vec2 point) {
        preview_.follow(document_, level_);
        Scene scene;
        preview_.scene(scene);
        const auto found = std::ranges::find(scene.entities, with_z(point, 0),
                                             [](const SceneEntity& one) { return one.pose.position; });
        return found == scene.entities.end() ? "" : std::string(scene.names.text(found->look));
    }
    void record() {
        const ReplayHeader header =
            make_header(game_.info, {.seed = 7, .level = "arena", .content = document_.files()});
        const auto simulation = game_.start(header.setup);
        Recorder recorder(folder_ / "run.replay", header, *simulation);
        Bots bots(7, 1, header.controls);
        for (int tick = 0; tick < 90; ++tick) recorder.step(*simulation, bots.next(*simulation));
        recorder.close();
    }

    Game game_ = outpost::game();
    test::TempDir folder_;
    Project project_{folder_ / "content", game_.info.content};
    Document& document_ = project_.document();
    LevelEditor level_{document_, "arena"};
    Preview preview_{game_};
};

TEST_F(EditedArena, ThePreviewFollowsEditsOfItemsAndResourcesAndTheirUndo) {
    const Vec2 spot{100, 100};
    EXPECT_EQ(look_at(spot), "");
    const ItemId barrel = level_.place("barrel", spot);
    EXPECT_EQ(look_at(spot), "barrel");
    set({"resource", "barrel", "Visual", "look"}, Datum::string("flag"));
    set({"resource", "crate", "Helth"}, Datum());
    EXPECT_EQ(look_at(spot), "flag") << "a mistake in another resource must not hide it";
    set(level_.path_of(barrel) / "Visual" / "look", Datum::string("door"));
    EXPECT_EQ(look_at(spot), "door");
    while (document_.undo()) continue;
    EXPECT_EQ(look_at(spot), "");
}

struct BarePad {
    bool go = false;
    LOCKSTEP_FIELDS(go)
};

TEST(NewGame, WithNoContentOfItsOwnStartsFromAnEmptyFolder) {
    Rules rules;
    add_content(rules);
    rules.element<Pose>("Pose");
    const Game game = make_game<BarePad>({.name = "bare"}, std::move(rules));
    const test::TempDir folder;
    Project project(folder / "content", game.info.content);
    add_level(project.document(), "yard");
    add_resource(project.document(), "stone");
    LevelEditor(project.document(), "yard").place("stone", {1, 2});
    project.save();
    const auto match = game.start({.level = "yard", .content = read_content(project.folder())});
    EXPECT_EQ(dynamic_cast<const World&>(*match).count<Pose>(), 1U);
}

TEST_F(EditedArena, AClickPicksTheSmallestThingUnderIt) {
    const ItemId trigger = level_.add_trigger({95, 95}, {105, 105});
    const ItemId barrel = level_.place("barrel", {100, 100});
    const ItemId wall = level_.add_wall({90, 110}, {110, 130});
    preview_.follow(document_, level_);
    EXPECT_EQ(preview_.pick({100, 100}, 0.25_fx), barrel);
    EXPECT_EQ(preview_.pick({104, 96}, 0.25_fx), trigger);
    EXPECT_EQ(preview_.pick({95, 115}, 0.25_fx), wall);
    EXPECT_EQ(preview_.pick({95, 125}, 0.25_fx), std::nullopt);
}

TEST_F(EditedArena, AnInspectionGivesWalkableCellsOrLeadsToTheMistake) {
    const Inspection sound = inspect(game_, document_.files(), "arena");
    ASSERT_TRUE(sound.walkable);
    EXPECT_THAT(sound.walkable->blocked, testing::AllOf(testing::Contains(true), testing::Contains(false)));
    const Path points{"resource", "crate", "Health", "points"};
    set(points, Datum::integer(0));
    const Problem problem = inspect(game_, document_.files(), "arena").problem.value();
    EXPECT_EQ(document_.path_at(problem.file, problem.line, problem.column), points);
}

TEST_F(EditedArena, ARerunShowsWhereAChangeMattersAndASavedCasePasses) {
    record();
    EXPECT_TRUE(rerun(game_, folder_ / "run.replay", document_.files()).result.ok());
    set({"resource", "ramirez", "Weapon", "damage"}, Datum::integer(21));
    const Rerun again = rerun(game_, folder_ / "run.replay", document_.files());
    EXPECT_THAT(again.headline, testing::HasSubstr("in system `weapons`"));
    EXPECT_THAT(again.details, testing::Contains(testing::HasSubstr("was 20, now 21")));
    EXPECT_EQ(again.places.size(), 1U);

    project_.save();
    const auto keep_in = [&](const std::filesystem::path& cases) {
        return save_as_case(game_, folder_ / "run.replay", document_.files(), project_.folder(), cases,
                            "run");
    };
    EXPECT_TRUE(passes(keep_in(folder_ / "cases").string(), game_));
    EXPECT_THAT(test::error_of([&] { keep_in(folder_ / "cases"); }), testing::HasSubstr("exists"));
    EXPECT_THAT(test::error_of([&] { keep_in(project_.folder() / "cases"); }),
                testing::HasSubstr("taken for content"));
}

}  // namespace
}  // namespace lockstep::editor
