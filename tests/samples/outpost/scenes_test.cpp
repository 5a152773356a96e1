#include <lockstep/present/looks.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/trim.hpp>
#include <lockstep/sim/bots.hpp>

#include "match.hpp"
#include "support/temp_dir.hpp"

namespace outpost {
namespace {

TEST(OutpostScenes, AreStoredWithTheirLooksAndSurviveTrimming) {
    const test::TempDir folder;
    const lockstep::Setup setup{.level = "arena"};
    const Match match(setup);
    Recorder recorder(folder / "a", make_header(game().info, setup), match.world(),
                      {.keyframe_interval_ticks = 100, .scenes = true, .looks = looks()});
    Bots bots(0, 1, controls_of<Pad>());
    std::vector<Scene> scenes{match.scene()};
    while (scenes.size() <= 300) {
        recorder.step(match.world(), bots.next(match.world()));
        scenes.push_back(match.scene());
    }
    recorder.close();
    trim(Replay(folder / "a"), folder / "b", {.from = 100});

    const Replay trimmed(folder / "b");
    SceneCursor cursor(trimmed);
    for (const Tick tick : {299, 100, 101, 256, 255, 300}) {
        EXPECT_EQ(cursor.at(tick).entities, scenes[tick].entities);
        EXPECT_EQ(cursor.at(tick).events, scenes[tick].events);
    }
    EXPECT_EQ(stored_looks(trimmed), looks());
}

TEST(OutpostLooks, CoverEveryResourceAndTheWalls) {
    const present::Looks known = present::read_looks(looks());
    const Match match({.level = "arena"});
    for (const auto& [name, resource] : match.world().service<Content>().resources())
        match.world().spawn(resource.blueprint);
    match.world().settle();
    const Scene scene = match.scene();
    for (const SceneEntity& entity : scene.entities)
        EXPECT_TRUE(known.looks.contains(entity.look)) << scene.names.text(entity.look);
}

}  // namespace
}  // namespace outpost
