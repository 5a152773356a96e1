// Each limit of docs/reference/limits.md and docs/reference/replay-format.md that this library keeps. The
// figures are written out, so that a change to one shows here.

#include <lockstep/platform/system.hpp>
#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/fuzz/fuzz.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>
#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/sim/fields/varint.hpp>

#include "format/input_block.hpp"
#include "replay/csv/fixture.hpp"
#include "replay/walk_game.hpp"
#include "support/heap.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

class ReplayLimits : public testing::Test {
protected:
    /// The message of the refusal, which may take `most_bytes` of memory.
    static std::string refusal(const std::function<void()>& action, std::size_t most_bytes = 200'000) {
        const HeapWatch watch;
        std::string message = error_of(action);
        EXPECT_LT(watch.peak_bytes(), most_bytes) << message;
        return message;
    }

    std::string refusal_to_open() const {
        return refusal([&] { const Replay replay(file_); });
    }

    /// A journal of 40 ticks, and then `chunks`.
    void write_journal(const std::string& chunks) const {
        std::filesystem::remove(file_);
        record_walk(file_, {.close = false});
        write_file(file_, read_file(file_) + chunks);
    }

    /// A file of zeros that takes no room on disk.
    void write_hollow(std::uintmax_t bytes) const {
        write_file(file_, "");
        std::filesystem::resize_file(file_, bytes);
    }

    /// A zstd frame that promises `size` bytes and holds none.
    static std::string empty_frame(std::uint32_t size) {
        const Bytes stated = to_bytes(size);
        return "\x28\xb5\x2f\xfd\xa0" + std::string(stated.begin(), stated.end()) +
               std::string("\x01\0\0", 3);
    }

    TempDir folder_;
    std::filesystem::path file_ = folder_ / "file";
};

TEST_F(ReplayLimits, EachKindOfChunkHasALargestSize) {
    const std::map<std::string, std::uint32_t> sizes{
        {"HEAD", 64 << 20},  {"INPT", 32 << 20}, {"HASH", 64 << 10}, {"KEYF", 1 << 30},
        {"STAT", 1 << 30},   {"SCEN", 1 << 30},  {"LOOK", 64 << 20}, {"MARK", (64 << 10) + 8},
        {"INDX", 256 << 20}, {"DONE", 8},        {"else", 1 << 30}};
    for (const auto& [type, most] : sizes) {
        write_journal(forge_chunk(type, 0, 40, empty_frame(most + 1), most + 1));
        EXPECT_THAT(refusal_to_open(),
                    testing::AllOf(HasSubstr("the " + type + " chunk claims"),
                                   HasSubstr("the limit is " + std::to_string(most) + ";")));
    }
}

TEST_F(ReplayLimits, SoHasTheSummaryOfABundle) {
    write_file(file_,
               std::string("\x89LSB\r\n\x1a\n\1\0\0\0", 12) + forge_chunk("DSYN", 1, 0, "x", (1 << 30) + 1));
    EXPECT_THAT(refusal([&] { open_bundle(file_); }), HasSubstr("the limit is 1073741824"));
}

TEST_F(ReplayLimits, AStateOrASceneIsMeasuredBeforeItIsDecompressed) {
    for (const auto& [size, cause] :
         {std::pair((1U << 30) + 1, "claims 1073741825 bytes; the limit is 1073741824"),
          std::pair(1U << 30, "does not decompress")}) {
        write_journal(forge_chunk("STAT", 0, 40, empty_frame(size)) +
                      forge_chunk("SCEN", 0, 40, empty_frame(size)));
        const Replay replay(file_);
        EXPECT_THAT(refusal([&] { StateCursor(replay).at(40); }), HasSubstr(cause));
        EXPECT_THAT(refusal([&] { SceneCursor(replay).at(40); }), HasSubstr(cause));
    }
    write_journal(forge_chunk("KEYF", 0, 40, empty_frame(1 << 30), 1 << 30));
    EXPECT_THAT(refusal([&] { Replay(file_).keyframe(40); }), HasSubstr("does not decompress"));
}

TEST_F(ReplayLimits, AFileHas64TypesOfChunk) {
    // The journal has four of its own.
    std::string chunks;
    for (int type = 1000; type < 1060; ++type) chunks += forge_chunk(std::to_string(type), 0, 40, "");
    write_journal(chunks);
    EXPECT_EQ(open_error(file_), "no error");
    write_journal(chunks + forge_chunk("more", 0, 40, ""));
    EXPECT_THAT(refusal_to_open(), HasSubstr("over 64 chunk types"));
}

TEST_F(ReplayLimits, ABlockOfInputsIsBoundedInTicksAndCommands) {
    const auto refusal_of_block = [](std::uint32_t players, const std::vector<std::uint32_t>& numbers) {
        Bytes payload;
        for (const std::uint32_t number : numbers) put_varint(payload, number);
        const std::vector<Control> controls(players - 1);
        return refusal([&] { detail::InputBlock(players, controls).decode(payload); }, 1 << 20);
    };
    EXPECT_EQ(refusal_of_block(1, {4096, 0, 0}), "no error");
    EXPECT_THAT(refusal_of_block(1, {4097, 0, 0}), HasSubstr("out of bounds"));
    EXPECT_THAT(refusal_of_block(64, {(1 << 20) / (64 * 64) + 1}), HasSubstr("out of bounds"));
    EXPECT_THAT(refusal_of_block(1, {1, 0, 65'537}), HasSubstr("out of bounds"));
    EXPECT_THAT(refusal_of_block(1, {1, 0, 1, 0, 0, 4097}), HasSubstr("out of bounds"));
    std::vector<std::uint32_t> empty_commands{1, 0, 65};
    empty_commands.resize(3 + 65 * 3);
    EXPECT_THAT(refusal_of_block(1, empty_commands), HasSubstr("one too many"));
}

TEST_F(ReplayLimits, AHeaderIsHeldToThoseOfAMatch) {
    const auto refusal_of_header = [&](const ReplayHeader& header) {
        const Bytes payload = to_bytes(header);
        write_file(file_, std::string("\x89LSR\r\n\x1a\n\1\0\0\0", 12) +
                              forge_chunk("HEAD", 1, 0, {payload.begin(), payload.end()}));
        return refusal_to_open();
    };
    EXPECT_THAT(refusal_of_header({.tick_rate = 1001}), HasSubstr("outside 1 to 1000"));
    EXPECT_THAT(refusal_of_header({.setup = {.players = 65}}), HasSubstr("outside 0 to 64"));
    EXPECT_THAT(refusal_of_header({.controls = std::vector<Control>(65)}), HasSubstr(" 64"));
    EXPECT_THAT(refusal_of_header({.first_tick = 1U << 31}), HasSubstr("outside 0 to 2147483647"));
}

TEST_F(ReplayLimits, ARecordingEndsOnTheHighestTick) {
    ReplayHeader header = walk_header();
    header.first_tick = 2'147'483'646;
    Recorder recorder(file_, header, 0);
    recorder.add_input(walk_input(0));
    recorder.add_hash(1);
    EXPECT_THAT(refusal([&] { recorder.add_input(walk_input(1)); }),
                HasSubstr("tick 2147483647: that tick is the limit"));
    recorder.close();
    EXPECT_EQ(Replay(file_).hash(2'147'483'647), 1U);
}

TEST_F(ReplayLimits, ACaseIsBoundedInBytesAndTicks) {
    write_hollow((16 << 20) + 1);
    EXPECT_THAT(refusal([&] { read_case(file_); }), HasSubstr("at most 16 MiB"));
    const Case endless = parse_case("game = 'walk'\nticks = 2147483648", "a.case.toml");
    EXPECT_THAT(refusal([&] { const CaseInputs inputs(endless, walk_game().info); }),
                HasSubstr("a.case.toml: it has 2147483648 ticks; the limit is 2147483647"));
}

TEST_F(ReplayLimits, AContentFolderIsBoundedInBytesDepthAndEntries) {
    const auto read = [&] { read_content(folder_.path(), {"file"}); };
    write_hollow((32 << 20) + 1);
    EXPECT_THAT(refusal(read), HasSubstr("limited to 32 MiB"));
    write_hollow(0);

    std::filesystem::path deepest = folder_.path();
    for (int level = 0; level < 33; ++level) deepest /= "d";
    std::filesystem::create_directories(deepest);
    EXPECT_THAT(refusal(read, 1 << 20), HasSubstr("limited to 32 levels"));
    std::filesystem::remove_all(folder_ / "d");

    if (platform::is_windows) return;  // There a link takes a privilege.
    // A hundred ways into one folder of a hundred files.
    std::filesystem::create_directory(folder_ / ".shared");
    for (int i = 0; i < 100; ++i) {
        write_file(folder_ / ".shared" / std::to_string(i), "");
        std::filesystem::create_directory_symlink(".shared", folder_ / std::to_string(i));
    }
    EXPECT_THAT(refusal(read, 4 << 20), HasSubstr("limited to 10000 files and folders"));
}

TEST_F(ReplayLimits, ACsvIsBoundedInTitlesRowsAndCommands) {
    const std::string header = "tick,fire,commands\n";
    std::string titles;
    for (int row = 1; row < 1000; ++row) titles += "title\n\n";
    EXPECT_EQ(open_csv(titles + header + "0,1,").ticks(), 1U);
    EXPECT_THAT(refusal([&] { open_csv(titles + "title\n" + header); }), HasSubstr("in the first 1000 rows"));

    std::string commands;
    for (int command = 0; command < 65; ++command) commands += "0x ";
    EXPECT_THAT(refusal([&] { open_csv(header + "0,1," + commands); }), HasSubstr("limit of 64 commands"));

    write_file(file_, header);
    std::filesystem::resize_file(file_, 1 << 30);
    EXPECT_THAT(refusal([&] { InputCsvReader(file_, csv_controls()); }, 4 << 20),
                HasSubstr("limit of 1048576 bytes"));
}

TEST_F(ReplayLimits, FuzzAndShrinkHoldAMillionTicks) {
    const Game game = walk_game();
    const GameFactory fresh_game = [](const RemoteOptions&) { return walk_game(); };
    EXPECT_THAT(refusal([&] { fuzz(fresh_game, {.ticks = 1'000'001}); }), HasSubstr("1 to 1000000 ticks"));
    EXPECT_THAT(refusal([&] { read_playthrough(Case{.game = "walk", .ticks = 1'000'001}, game); }),
                HasSubstr("over 1000000 ticks"));

    ReplayHeader header = walk_header();
    header.hash_interval = 2'000'000;
    {
        const Recorder unclosed(file_, header, 0);
    }
    // 4,096 ticks, six columns at rest, and no commands.
    const std::string block("\x80\x20\0\0\0\0\0\0\0", 9);
    std::string journal = read_file(file_);
    for (Tick tick = 0; tick <= 1'000'000; tick += 4096) journal += forge_chunk("INPT", 1, tick, block);
    write_file(file_, journal);
    const Replay replay(file_, {.salvage = true});
    EXPECT_THAT(refusal([&] { read_playthrough(replay, game.info); }), HasSubstr("over 1000000 ticks"));
}

TEST_F(ReplayLimits, ACommandMustGreetWithinOneMiB) {
    if (platform::is_windows) GTEST_SKIP() << "this needs yes";
    EXPECT_THAT(refusal([] { remote_game("exec yes"); }, 8 << 20),
                HasSubstr("more than 1 MiB and no greeting"));
}

}  // namespace
}  // namespace lockstep::test
