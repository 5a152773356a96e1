#include <lockstep/replay/note.hpp>
#include <lockstep/replay/trim.hpp>

#include "replay/walk_game.hpp"
#include "support/heap.hpp"

namespace lockstep::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The last tick whose hash lies wholly in the first `size` bytes.
std::optional<Tick> last_whole_hash(const std::vector<detail::Chunk>& chunks, std::uint64_t size) {
    std::optional<Tick> last;
    for (const detail::Chunk& chunk : chunks) {
        if (chunk.type == detail::hash_kind.type && chunk.end() <= size)
            last = chunk.tick + chunk.raw_bytes / 8 - 1;
    }
    return last;
}

TEST(ReplayDamage, AJournalCutAtAnyBytePlaysAndAClosedFileIsSalvaged) {
    const TempDir folder;
    for (const bool close : {false, true}) {
        record_walk(folder / "whole", {.ticks = close ? 100U : 15U, .keyframe_interval = 12, .close = close});
        const std::string whole = read_file(folder / "whole");
        const auto chunks = chunks_of(whole);
        for (std::size_t size = 1; size < whole.size(); ++size) {
            SCOPED_TRACE(size);
            std::filesystem::remove(folder / "cut");
            write_file(folder / "cut", whole.substr(0, size));
            const std::optional<Tick> last = last_whole_hash(chunks, size);
            if (!last) {
                ASSERT_THAT(open_error(folder / "cut"), HasSubstr("before its first tick"));
                continue;
            }
            if (close && *last > 0) {
                ASSERT_THAT(open_error(folder / "cut"), HasSubstr("it was closed, and has been cut short"));
            }
            const Replay replay(folder / "cut", close ? OpenOptions{.salvage = true}
                                                      : OpenOptions{.trust_index = size % 2 == 0});
            ASSERT_FALSE(replay.complete());
            const Verification result = verify(replay, walk_game());
            ASSERT_EQ(result.ticks, *last);
            ASSERT_EQ(result.ok(), *last > 0);
        }
    }
}

TEST(ReplayDamage, HalfOfAClosedFileHoldsAGoodPartOfTheMatch) {
    const TempDir folder;
    for (const Tick ticks : {150U, 600U, 2000U, 9000U}) {
        record_walk(folder / "a", {.ticks = ticks});
        std::filesystem::resize_file(folder / "a", std::filesystem::file_size(folder / "a") / 2);
        EXPECT_GT(Replay(folder / "a", {.salvage = true}).ticks(), ticks / 4);
    }
}

TEST(ReplayDamage, AFlipOfAnyByteIsFoundAndWhatPrecedesItIsSalvaged) {
    const TempDir folder;
    for (const bool close : {false, true}) {
        record_walk(folder / "whole", {.ticks = close ? 70U : 15U, .keyframe_interval = 12, .close = close});
        const std::string whole = read_file(folder / "whole");
        const auto chunks = chunks_of(whole);
        for (std::size_t at = 0; at < whole.size(); ++at) {
            SCOPED_TRACE(at);
            std::string flipped = whole;
            flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
            std::filesystem::remove(folder / "bad");
            write_file(folder / "bad", flipped);
            const std::optional<Tick> last = last_whole_hash(chunks, at);
            if (!last) {
                ASSERT_NE(open_error(folder / "bad", {.salvage = true}), "no error");
                continue;
            }
            const auto hit =
                std::find_if(chunks.begin(), chunks.end(), [&](auto& c) { return c.end() > at; });
            ASSERT_THAT(open_error(folder / "bad"),
                        AllOf(HasSubstr("bad: it is damaged at offset " + std::to_string(hit->offset) + ":"),
                              testing::EndsWith("last good tick is " + std::to_string(*last))));
            ASSERT_EQ(verify(Replay(folder / "bad", {.salvage = true}), walk_game()).ticks, *last);
        }
    }
}

TEST(ReplayDamage, BytesOpenAsTheirFileDoesAndDamageSaysThatItCanBeSalvaged) {
    const TempDir folder;
    const auto hashes = record_walk(folder / "a", {.ticks = 3000});
    const std::string file = read_file(folder / "a");
    Bytes bytes(file.begin(), file.end());
    const Replay replay(bytes, "sent");
    EXPECT_EQ(replay.hash(3000), hashes[3000]);
    EXPECT_TRUE(verify(replay, walk_game()).ok());
    bytes[bytes.size() / 5] ^= 1;
    try {
        const Replay damaged(bytes, "sent");
        ADD_FAILURE() << "it opened";
    } catch (const NotedError& error) {
        EXPECT_THAT(error.what(), HasSubstr("sent: it is damaged"));
        EXPECT_EQ(error.code(), ErrorCode::damaged);
        EXPECT_EQ(error.note().kind, NoteKind::salvageable);
    }
}

TEST(ReplayDamage, AFileOpenedByItsIndexReportsDamageOnReachingIt) {
    const TempDir folder;
    const auto hashes = record_walk(folder / "a", {.ticks = 3000});
    std::string file = read_file(folder / "a");
    file[file.size() / 5] ^= 1;
    write_file(folder / "a", file);
    const Replay replay(folder / "a", {.trust_index = true});
    EXPECT_EQ(replay.hash(3000), hashes[3000]);
    EXPECT_EQ(error_of([&] { verify(replay, walk_game()); }), open_error(folder / "a"));
    EXPECT_THAT(open_error(folder / "a"), HasSubstr("last good tick"));
}

TEST(ReplayDamage, TrimDoesNotTrustAnIndexOverChunksThatAreOutOfOrder) {
    const TempDir folder;
    record_walk(folder / "a", {.ticks = 40, .keyframe_interval = 12});
    std::string file = read_file(folder / "a");
    for (detail::Chunk chunk : chunks_of(file)) {
        if (chunk.type != detail::keyframe_kind.type) continue;
        chunk.tick = 12;
        std::ranges::copy(detail::encode_chunk_header(chunk), &file[chunk.offset]);
    }
    write_file(folder / "a", file);
    const Replay replay(folder / "a", {.trust_index = true});
    EXPECT_THAT(error_of([&] { trim(replay, folder / "b"); }),
                HasSubstr("KEYF chunk of tick 12 is out of place"));
    EXPECT_FALSE(std::filesystem::exists(folder / "b"));
}

TEST(ReplayDamage, AMissingOrRepeatedChunkIsFound) {
    const TempDir folder;
    record_walk(folder / "a", {.ticks = 100, .keyframe_interval = 30});
    const std::string whole = read_file(folder / "a");
    for (const detail::Chunk& chunk : chunks_of(whole)) {
        SCOPED_TRACE(chunk.offset);
        write_file(folder / "b", whole.substr(0, chunk.end()) + whole.substr(chunk.offset));
        EXPECT_THAT(open_error(folder / "b"), HasSubstr("is damaged"));
        if (chunk.type == detail::end_kind.type) continue;
        write_file(folder / "b", whole.substr(0, chunk.offset) + whole.substr(chunk.end()));
        EXPECT_THAT(open_error(folder / "b"), HasSubstr("is damaged"));
    }
}

TEST(ReplayDamage, FalseSizesAreRefusedBeforeAllocating) {
    const TempDir folder;
    record_walk(folder / "a", {.close = false});
    const std::string journal = read_file(folder / "a");
    // A zstd frame that promises 2^24 bytes and holds none.
    const std::string frame("\x28\xb5\x2f\xfd\xa0\0\0\0\x01\x01\0\0", 12);
    const std::vector<std::pair<std::string, std::string>> cases{
        {forge_chunk("INPT", 1, 40, frame, 0xffff'ffff), "the limit is"},
        {forge_chunk("INPT", 1, 40, frame, 1 << 24), "does not decompress"},
        {forge_chunk("INPT", 1, 40, "\xff\xff\xff\x7f"), "out of bounds"},
        {forge_chunk("MARK", 0, 40, "\xff\xff\xff\x7f"), "is damaged"},
    };
    for (const auto& [chunk, cause] : cases) {
        write_file(folder / "a", journal + chunk);
        const HeapWatch watch;
        EXPECT_THAT(open_error(folder / "a"), HasSubstr(cause));
        EXPECT_LT(watch.peak_bytes(), 100'000U);
    }
}

TEST(ReplayDamage, TrimSalvagesAFileOverItself) {
    const TempDir folder;
    record_walk(folder / "a", {.ticks = 600});
    std::string file = read_file(folder / "a");
    file[file.size() / 2] ^= 1;
    write_file(folder / "a", file);
    const Replay salvaged(folder / "a", {.salvage = true});
    EXPECT_THAT(salvaged.warning(), HasSubstr("is damaged"));
    trim(salvaged, folder / "a");
    EXPECT_TRUE(Replay(folder / "a").complete());
    EXPECT_EQ(verify(Replay(folder / "a"), walk_game()).ticks, salvaged.ticks());
    EXPECT_THAT(files_in(folder), testing::UnorderedElementsAre("a", "a.damaged"));
}

}  // namespace
}  // namespace lockstep::test
