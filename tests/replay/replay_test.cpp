#include <lockstep/replay/trim.hpp>

#include "replay/walk_game.hpp"
#include "support/heap.hpp"

namespace lockstep::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Replay, GivesBackWhatWasRecordedInAnyOrder) {
    const TempDir folder;
    for (const bool close : {false, true}) {
        const auto hashes =
            record_walk(folder / "a", {.ticks = 3000, .keyframe_interval = 1000, .close = close});
        for (const bool trust_index : {false, true}) {
            const Replay replay(folder / "a", {.trust_index = trust_index});
            EXPECT_EQ(replay.complete(), close);
            EXPECT_EQ(replay.ticks(), 3000U);
            EXPECT_EQ(replay.header().setup, walk_setup());
            EXPECT_THAT(replay.keyframe_ticks(), ElementsAre(1000, 2000, 3000));
            EXPECT_EQ(hash_bytes(replay.keyframe(2000).state), hashes[2000]);
            EXPECT_THAT(replay.markers(), ElementsAre(Marker{10, "goal", "by the first player"}));
            InputCursor inputs(replay);
            HashCursor stored(replay);
            for (Tick i = 0; i < 200; ++i) {
                const auto tick = static_cast<Tick>(hash_of(i) % 3000);
                ASSERT_EQ(inputs.at(tick), walk_input(tick));
                ASSERT_EQ(stored.at(tick), hashes[tick]);
            }
            EXPECT_EQ(replay.hash(3001), std::nullopt);
            EXPECT_THAT(error_of([&] { replay.input(3000); }), HasSubstr("no input for tick 3000"));
        }
    }
}

TEST(Replay, CountsBytesByKind) {
    const TempDir folder;
    record_walk(folder / "a", {.keyframe_interval = 10});
    const std::string file = read_file(folder / "a");
    std::map<std::string, std::uint64_t> bytes;
    for (const auto& chunk : chunks_of(file))
        bytes[detail::chunk_name(chunk.type)] += chunk.end() - chunk.offset;
    const ReplaySizes sizes = Replay(folder / "a").sizes();
    EXPECT_EQ(sizes.inputs, bytes["INPT"]);
    EXPECT_EQ(sizes.hashes, bytes["HASH"]);
    EXPECT_EQ(sizes.keyframes, bytes["KEYF"]);
    EXPECT_EQ(sizes.other, bytes["INDX"] + bytes["DONE"]);
    EXPECT_EQ(sizes.total, file.size());
}

TEST(Replay, SparseHashesAreTheMultiplesAndBothEnds) {
    const TempDir folder;
    const auto hashes = record_walk(folder / "a", {.ticks = 1003, .hash_interval = 10});
    const Replay replay(folder / "a");
    for (Tick tick = 0; tick <= 1003; ++tick) {
        ASSERT_EQ(replay.hash(tick),
                  tick % 10 == 0 || tick == 1003 ? std::optional(hashes[tick]) : std::nullopt);
    }
    EXPECT_EQ(verify(replay, walk_game()).ticks, 1003U);

    record_walk(folder / "b", {.ticks = 27, .hash_interval = 10, .close = false});
    EXPECT_EQ(Replay(folder / "b").last_tick(), 20U);
    EXPECT_EQ(Replay(folder / "b").pending_inputs(), 7U);
}

TEST(Replay, SaysWhyAFileIsNotOne) {
    const TempDir folder;
    write_file(folder / "empty", "");
    write_file(folder / "text", "tick,player\n0,0\n");
    EXPECT_THAT(open_error(folder / "missing"), AllOf(HasSubstr("missing"), HasSubstr("No such file")));
    EXPECT_THAT(open_error(folder / "empty"), HasSubstr("is empty"));
    EXPECT_THAT(open_error(folder / "text"), HasSubstr("is not a Lockstep replay"));
    EXPECT_THAT(open_error(folder.path()), HasSubstr("is a folder"));
}

TEST(Replay, RefusesANewerFormatNamingBothVersions) {
    const TempDir folder;
    record_walk(folder / "a");
    write_file(folder / "a", read_file(folder / "a").replace(8, 1, "\x09"));
    EXPECT_THAT(open_error(folder / "a"), AllOf(HasSubstr("version 9"), HasSubstr("up to version 1")));
}

TEST(Replay, SkipsUnknownOptionalChunksAndTrimKeepsThePortableOnes) {
    const TempDir folder;
    record_walk(folder / "a", {.close = false});
    write_file(folder / "a", read_file(folder / "a") +
                                 forge_chunk("note", detail::portable_flag, 5, "early") +
                                 forge_chunk("note", detail::portable_flag, 35, "late") +
                                 forge_chunk("diff", 0, 5, "chained"));
    EXPECT_TRUE(verify(Replay(folder / "a"), walk_game()).ok());
    trim(Replay(folder / "a"), folder / "b", {.to = 30});
    EXPECT_TRUE(verify(Replay(folder / "b"), walk_game()).ok());
    EXPECT_THAT(read_file(folder / "b"),
                AllOf(HasSubstr("early"), Not(HasSubstr("late")), Not(HasSubstr("chained"))));
}

TEST(Replay, TrimWritesInputOnceEvenIfItsChunkClaimsToBePortable) {
    const TempDir folder;
    record_walk(folder / "a");
    std::string bytes = read_file(folder / "a");
    for (detail::Chunk chunk : chunks_of(bytes)) {
        if (chunk.type == detail::index_kind.type) bytes.resize(chunk.offset);
        if (chunk.type != detail::input_kind.type) continue;
        chunk.flags |= detail::portable_flag;
        std::ranges::copy(detail::encode_chunk_header(chunk), &bytes[chunk.offset]);
    }
    write_file(folder / "a", bytes);
    trim(Replay(folder / "a", {.salvage = true}), folder / "b");
    EXPECT_TRUE(verify(Replay(folder / "b"), walk_game()).ok());
}

TEST(Replay, RefusesAnUnknownRequiredChunkByName) {
    const TempDir folder;
    record_walk(folder / "a", {.close = false});
    write_file(folder / "a",
               read_file(folder / "a") + forge_chunk("NEW\x1b", detail::required_flag, 40, "x"));
    EXPECT_THAT(open_error(folder / "a"), HasSubstr("needs a newer Lockstep, for the NEW? chunk"));
    EXPECT_THAT(open_error(folder / "a", {.salvage = true}), HasSubstr("NEW?"));
}

TEST(Replay, MemoryDoesNotGrowWithLength) {
    if (!HeapWatch::available) GTEST_SKIP();
    const TempDir folder;
    const Game game = walk_game();
    const auto peak_for = [&](Tick ticks) {
        const HeapWatch watch;
        const auto simulation = game.start(walk_setup());
        Recorder recorder(folder / "a", walk_header(), *simulation);
        while (recorder.tick() < ticks) recorder.step(*simulation, walk_input(recorder.tick()));
        EXPECT_EQ(verify(Replay(folder / "a"), game).ticks, ticks);
        recorder.close();
        EXPECT_EQ(verify(Replay(folder / "a"), game).ticks, ticks);
        return watch.peak_bytes();
    };
    // Keeping even one byte for each tick would show.
    const std::size_t shorter = peak_for(15'000);
    EXPECT_LT(peak_for(60'000), shorter + 20'000);
}

}  // namespace
}  // namespace lockstep::test
