// Every later release must open these files whole. Never write them again: add a folder for a new version.

#include <fstream>
#include <iterator>

#include <gmock/gmock.h>

#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/replay/suite/gtest.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/fields.hpp>

#include "formats/camp.hpp"
#include "formats/yard.hpp"

namespace lockstep {
namespace {

const std::filesystem::path version_1 = std::filesystem::path(LOCKSTEP_FORMATS_DIR) / "v1";

Hash stored_hash(const Replay& replay, Tick tick) { return HashCursor(replay).at(tick).value(); }

TEST(Version1, AReplayOpensWithEveryKindOfChunkAndVerifies) {
    const Replay replay(version_1 / "walk.replay");
    EXPECT_TRUE(replay.complete());
    EXPECT_EQ(replay.ticks(), 40U);
    EXPECT_THAT(replay.header().player_names, testing::ElementsAre("Ada", ""));
    EXPECT_THAT(replay.markers(), testing::ElementsAre(Marker{7, "note", "on the plate"}));
    EXPECT_THAT(replay.keyframe_ticks(), testing::Contains(20U));
    EXPECT_EQ(hash_bytes(StateCursor(replay).at(33).value().state), stored_hash(replay, 33));
    EXPECT_EQ(SceneCursor(replay).at(40).entities.size(), 5U);
    EXPECT_TRUE(stored_looks(replay).contains("looks.toml"));
    InputCursor inputs(replay);
    EXPECT_EQ(inputs.at(3).command_count(), 1U);
    EXPECT_FALSE(inputs.at(30).present(1));
    EXPECT_TRUE(verify(replay, yard::game()).ok());
}

TEST(Version1, AReplayOpensWithItsCommandsRevisionsNaNsFogAndBookmark) {
    const Replay replay(version_1 / "camp.replay");
    EXPECT_EQ(replay.header().commands.at(0).name, "pitch");
    EXPECT_EQ(replay.header().revisions.at("tents").number, 2U);
    EXPECT_THAT(replay.markers(), testing::ElementsAre(Marker{4, "bookmark", "pitched"}));
    const Scene scene = SceneCursor(replay).at(5);
    EXPECT_EQ(scene.entities.at(0).pose.position, (Vec3{3, 4, 0}));
    EXPECT_EQ(scene.entities.at(0).seen_by, PlayerSet::only(0));
    EXPECT_EQ(scene.entities.at(0).health, 0.5_fx);
    EXPECT_EQ(scene.fog.at(0).cells, (Bytes{255, 255, 255, 7}));
    EXPECT_TRUE(verify(replay, camp::game()).ok());
}

TEST(Version1, AJournalOpensWithTheInputThatItEndedOn) {
    const Replay journal(version_1 / "cut.replay");
    EXPECT_FALSE(journal.complete());
    EXPECT_EQ(journal.ticks(), 12U);
    EXPECT_EQ(journal.pending_inputs(), 1U);
    EXPECT_EQ(stored_hash(journal, 12), stored_hash(Replay(version_1 / "walk.replay"), 12));
}

TEST(Version1, ContentStartsAsItDidAndASnapshotLoadsIntoIt) {
    const Replay replay(version_1 / "walk.replay");
    lockstep::Setup setup = replay.header().setup;
    setup.content = read_content(version_1 / "content");
    const auto match = yard::game().start(setup);
    EXPECT_EQ(match->hash(), stored_hash(replay, 0));
    EXPECT_EQ(content_hash(setup.content), content_hash(replay.header().setup.content));

    std::ifstream file(version_1 / "tick-13.snapshot", std::ios::binary);
    match->load(from_bytes<Snapshot>(Bytes(std::istreambuf_iterator<char>(file), {})));
    EXPECT_EQ(match->hash(), stored_hash(replay, 13));
}

TEST(Version1, ABundleOpensWithBothStates) {
    const Bundle bundle = open_bundle(version_1 / "desync.bundle");
    EXPECT_EQ(bundle.summary, (BundleSummary{13, false, {"host"}, {"Ada", 0}}));
    EXPECT_TRUE(verify(bundle.right, yard::game()).ok());
    EXPECT_EQ(hash_bytes(bundle.wrong.keyframe(13).state), stored_hash(bundle.wrong, 13));
    EXPECT_NE(stored_hash(bundle.wrong, 13), stored_hash(bundle.right, 13));
}

TEST(Version1, ACasePasses) { EXPECT_TRUE(passes((version_1 / "walk.case.toml").string(), yard::game())); }

}  // namespace
}  // namespace lockstep
