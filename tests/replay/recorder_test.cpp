#include <lockstep/replay/atomic_file.hpp>

#include "replay/walk_game.hpp"
#include "support/heap.hpp"

namespace lockstep::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

TEST(Recorder, WorksFromAGamesOwnLoop) {
    const TempDir folder;
    ReplayHeader header = walk_header();
    header.player_names = {"Zoë/\x1b[31m", "玩家"};
    const fs::path path = folder / u8"partie é 試合.replay";
    Recorder recorder(path, header, 100);
    for (Tick tick = 0; tick < 5; ++tick) {
        EXPECT_EQ(recorder.add_input(walk_input(tick)), walk_input(tick));
        recorder.add_hash(101 + tick);
    }
    recorder.close();
    const Replay replay(path);
    EXPECT_EQ(replay.header(), header);
    EXPECT_EQ(replay.hash(5), 105U);
}

TEST(Recorder, RefusesBadInputAndLongMarkersAndGoesOn) {
    const TempDir folder;
    const auto simulation = walk_game().start(walk_setup());
    Recorder recorder(folder / "a", walk_header(), *simulation);
    TickInput input = walk_input(0);
    input.values(1)[0] = 101;
    EXPECT_THAT(error_of([&] { recorder.step(*simulation, input); }),
                HasSubstr("tick 0: player 1's pace is 101"));
    EXPECT_THAT(error_of([&] { recorder.mark("x", std::string(limits::marker_bytes, 'x')); }),
                HasSubstr("limit"));
    recorder.step(*simulation, walk_input(0));
    recorder.close();
    EXPECT_TRUE(verify(Replay(folder / "a"), walk_game()).ok());
}

TEST(Recorder, StartsFromASnapshot) {
    const TempDir folder;
    const auto simulation = walk_game().start(walk_setup());
    while (simulation->tick() < 33) simulation->step(walk_input(simulation->tick()));
    Recorder recorder(folder / "a", walk_header(), *simulation);
    while (recorder.tick() < 50) recorder.step(*simulation, walk_input(recorder.tick()));
    recorder.close();
    const Replay replay(folder / "a");
    EXPECT_EQ(replay.first_tick(), 33U);
    EXPECT_EQ(verify(replay, walk_game()).ticks, 17U);
}

TEST(Recorder, ThreeMatchesInOneProcessGiveOneFile) {
    const TempDir folder;
    for (const char* name : {"a", "b", "c"}) record_walk(folder / name, {.keyframe_interval = 10});
    EXPECT_EQ(read_file(folder / "a"), read_file(folder / "b"));
    EXPECT_EQ(read_file(folder / "a"), read_file(folder / "c"));
    EXPECT_TRUE(verify(Replay(folder / "c"), walk_game()).ok());
}

TEST(Recorder, ASteadyTickAllocatesNothing) {
    if (!HeapWatch::available) GTEST_SKIP();
    const TempDir folder;
    const auto simulation = walk_game().start(walk_setup());
    Recorder recorder(folder / "a", walk_header(), *simulation);
    const TickInput input = walk_input(7);
    recorder.step(*simulation, input);
    const HeapWatch watch;
    while (recorder.tick() < 1000) recorder.step(*simulation, input);
    EXPECT_EQ(watch.allocations(), 0U);
}

TEST(Recorder, NeverSetsAFileAsideOverAnother) {
    const TempDir folder;
    write_file(folder / "a", "second");
    write_file(folder / "a.previous", "first");
    Recorder recorder(folder / "a", walk_header(), 0);
    EXPECT_EQ(read_file(folder / "a.previous-2"), "second");
    recorder.close();
    EXPECT_THAT(files_in(folder), UnorderedElementsAre("a", "a.previous"));
    EXPECT_EQ(read_file(folder / "a.previous"), "first");
}

TEST(Recorder, ABadHeaderOrPathTouchesNothing) {
    const TempDir folder;
    write_file(folder / "a", "earlier");
    EXPECT_THROW(Recorder(folder / "a", {.tick_rate = 0}, 0), Error);
    EXPECT_THAT(error_of([&] { record_walk(folder.path()); }), HasSubstr("Is a directory"));
    EXPECT_THAT(error_of([&] { record_walk(folder / "no" / "a"); }), HasSubstr("No such file"));
    EXPECT_THAT(files_in(folder), ElementsAre("a"));
    EXPECT_EQ(read_file(folder / "a"), "earlier");
}

TEST(AtomicFile, ReplacesAFileThatAReaderHasOpen) {
    const TempDir folder;
    record_walk(folder / "a", {.ticks = 5});
    record_walk(folder / "b", {.ticks = 9});
    {
        const Replay first(folder / "a");
        AtomicFile file(folder / "a");
        file.write(read_file(folder / "b"));
        file.commit();
        const Replay second(folder / "a");
        record_walk(folder / "a", {.ticks = 12});
        EXPECT_EQ(verify(first, walk_game()).ticks, 5U);
        EXPECT_EQ(verify(second, walk_game()).ticks, 9U);
    }
    EXPECT_EQ(Replay(folder / "a").ticks(), 12U);
    EXPECT_THAT(files_in(folder), UnorderedElementsAre("a", "b"));
}

}  // namespace
}  // namespace lockstep::test
