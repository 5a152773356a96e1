#include <lockstep/replay/header.hpp>
#include <lockstep/replay/limits.hpp>
#include <lockstep/serve/protocol.hpp>
#include <lockstep/sim/fields.hpp>

#include "cli/process.hpp"

namespace lockstep::test {
namespace {

#if defined(__SANITIZE_ADDRESS__)
/// It reserves terabytes of address space.
constexpr Caps refusal_caps{.cpu_seconds = 10};
#elif defined(__has_feature)
constexpr Caps refusal_caps{.cpu_seconds = 10,
                            .bytes = __has_feature(address_sanitizer) ? RLIM_INFINITY : 256U << 20};
#else
constexpr Caps refusal_caps{.cpu_seconds = 10, .bytes = 256U << 20};
#endif

/// An input that is past a limit, and the part of the message that names the limit.
struct PastLimit {
    std::string input;
    std::string message;
};

/// `count` copies of `text`, with each `@` as the copy's number and each `%` as the next.
std::string numbered(std::string_view text, int count) {
    std::string all;
    for (int number = 0; number < count; ++number) {
        for (const char letter : text) {
            if (letter == '@' || letter == '%') {
                all += std::to_string(letter == '@' ? number : number + 1);
            } else {
                all += letter;
            }
        }
    }
    return all;
}

template <class T>
std::string encoded(const T& value) {
    const Bytes bytes = to_bytes(value);
    return {bytes.begin(), bytes.end()};
}

/// A replay that has only a `HEAD` chunk, with sound checksums.
std::string head_only(const std::string& stored, std::uint32_t raw_bytes) {
    const auto checksum = [](const std::string& text) {
        return encoded(static_cast<std::uint32_t>(hash_bytes(Bytes(text.begin(), text.end()))));
    };
    const auto stored_bytes = static_cast<std::uint32_t>(stored.size());
    const std::string head = "HEAD" + encoded(stored_bytes == raw_bytes ? 1U : 3U) + encoded(0U) +
                             encoded(stored_bytes) + encoded(raw_bytes) + checksum(stored);
    return "\x89LSR\r\n\x1a\n" + encoded(1U) + head + checksum(head) + stored;
}

std::string head_only(const ReplayHeader& header) {
    const std::string payload = encoded(header);
    return head_only(payload, static_cast<std::uint32_t>(payload.size()));
}

/// A zstd frame that says it holds `claimed` bytes, and gives 1 GiB.
std::string zstd_bomb(std::uint32_t claimed) {
    const std::string run_of_128_kib("\x02\x00\x10x", 4);
    return "\x28\xb5\x2f\xfd\xa0" + encoded(claimed) + numbered(run_of_128_kib, 8191) + '\x03' +
           run_of_128_kib.substr(1);
}

/// What a game's process says up to the payload of its first frame.
std::string greeting_and_frame(std::uint32_t payload_bytes) {
    return std::string(protocol::greeting) + encoded(protocol::version) + '\x80' + encoded(payload_bytes);
}

/// The limits of docs/reference/limits.md, on the real tool with little memory and time.
class CliLimits : public CliProcess {
protected:
    void expect_refusal(const std::string& arguments, const std::string& message) const {
        const Outcome outcome = shell(R"(exec "$0" )" + arguments, refusal_caps);
        EXPECT_EQ(outcome.status, 2) << arguments << ": " << message;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
        EXPECT_FALSE(std::filesystem::exists("made")) << arguments;
    }

    /// Puts each input in `file` in turn.
    void expect_refusals(const std::string& file, const std::string& arguments,
                         const std::vector<PastLimit>& rows) const {
        for (const PastLimit& row : rows) {
            std::filesystem::remove(file);
            write_file(file, row.input);
            expect_refusal(arguments, row.message);
        }
    }
};

TEST_F(CliLimits, TheCapOnTimeStopsALongMatch) {
    const Outcome outcome =
        shell(R"(exec "$0" record outpost --ticks 2147483647 -o made)", {.cpu_seconds = 1});
    EXPECT_EQ(outcome.status, -SIGXCPU);
}

TEST_F(CliLimits, TheCapOnMemoryStopsAFrameThatIsWithinItsLimit) {
    if (refusal_caps.bytes == RLIM_INFINITY) GTEST_SKIP() << "address space is not capped";
    write_file("said", greeting_and_frame(protocol::most_payload_bytes));
    expect_refusal("games --exec 'cat said /dev/zero'", "out of memory");
}

TEST_F(CliLimits, OnTheCommandLine) {
    const std::vector<PastLimit> rows{
        {"record minimal --players 65", "to 64,"},
        {"record minimal --ticks 2147483648", "to 2147483647,"},
        {"record minimal --threads 257", "to 256,"},
        {"record minimal --marker 0=" + std::string(limits::marker_bytes, 'x'), "limited to 65532 bytes"},
        {"fuzz minimal --ticks 1000001", "to 1000000,"},
        {"record outpost --inputs /dev/zero", "limit of 1048576 bytes"},
        {"record --exec yes", "more than 1 MiB and no greeting"},
    };
    for (const PastLimit& row : rows) expect_refusal(row.input + " -o made", row.message);
}

TEST_F(CliLimits, InACsv) {
    const std::string header = "tick,player,fire,commands\n";
    expect_refusals("a.csv", "record outpost --inputs a.csv -o made",
                    {{header + "0,64,0,", "from 0 to 63"},
                     {header + "2147483647,0,0,", "from 0 to 2147483646"},
                     {header + "0,0,0," + numbered("0x01 ", 65), "limit of 64 commands"},
                     {header + "0,0,0,0x" + numbered("01", 4097), "limit of 4096 bytes"},
                     {header + "0,0,0" + std::string(16384, ',') + "1", "limit of 16384 columns"},
                     {numbered("title\n", 1000) + header, "the first 1000 rows"}});
}

TEST_F(CliLimits, InContent) {
    std::filesystem::create_directory("data");
    const std::string wires =
        "[resource.r]\nPose = {}\n[level.x]\nplace = [{ resource = 'r', name = 'a' }]\nwires = [";
    const std::string wire = "{ from = 'a', on = 'Died', ";
    expect_refusals(
        "data/a.toml", "record outpost --content data --level x -o made",
        {{"a = " + std::string(100'000, '['), "depth of 32"},
         {"a" + numbered(".a", 100'000) + " = 1", "limited to 32 parts"},
         {numbered("[resource.r@]\n", 10'001), "limited to 10000 resources"},
         {numbered("[level.x@]\n", 10'001), "limited to 10000 levels"},
         {"[level.x]\n[resource.r33]\n" + numbered("[resource.r@]\nbase = 'r%'\n", 33),
          "limited to 32 bases"},
         {"[level.x]\nwalls = [" + numbered("{},", 100'001) + "]", "at most 100000"},
         {"[level.x]\nwalls = [{ from = [0, 0], to = [16001, 0] }]", "16000"},
         {wires + wire + "spawn = 'r', count = 1001 }]", "from 1 to 1000"},
         {wires + wire + "destroy = true, delay = 32768 }]", "3276"},
         {wires + numbered(wire + "destroy = true, once = true },", 65) + "]", "at most 64 wires"}});
}

TEST_F(CliLimits, InAContentFolder) {
    std::filesystem::create_directories("deep/" + numbered("a/", 33));
    expect_refusal("record outpost --content deep -o made", "limited to 32 levels");

    std::filesystem::create_directory("large");
    write_file("large/a.toml", "");
    std::filesystem::resize_file("large/a.toml", 1U << 30);
    expect_refusal("record outpost --content large -o made", "limited to 32 MiB");

    // A hundred links to a folder of a hundred files are quicker to make than so many files.
    for (const char* folder : {"few", "many"}) std::filesystem::create_directory(folder);
    for (int number = 0; number < 100; ++number) {
        write_file("few/" + std::to_string(number), "");
        std::filesystem::create_directory_symlink("../few", "many/" + std::to_string(number));
    }
    expect_refusal("record outpost --content many -o made", "limited to 10000 files");
}

TEST_F(CliLimits, InACase) {
    const std::string game = "game = 'minimal'\n";
    expect_refusals("a.case.toml", "test a.case.toml",
                    {{game + "a = " + numbered("{ a = ", 100'000), "depth of 32"},
                     {game + "ticks = 1\nplayers = 65", "1 to 64 players"},
                     {game + "ticks = 2147483648", "2147483647"}});
    expect_refusals("a.case.toml", "shrink a.case.toml -o made",
                    {{game + "ticks = 1000001", "over 1000000 ticks"}});
    std::filesystem::resize_file("a.case.toml", 1U << 30);
    expect_refusal("test a.case.toml", "at most 16 MiB");
}

TEST_F(CliLimits, InAReplay) {
    constexpr std::uint32_t mebibyte = 1U << 20;
    expect_refusals("a.replay", "trim a.replay -o made",
                    {{head_only(zstd_bomb(1U << 30), 1U << 30), "the limit is 67108864"},
                     {head_only(zstd_bomb(1U << 30), mebibyte), "the size that it states"},
                     {head_only(zstd_bomb(mebibyte), mebibyte), "the size that it states"},
                     {head_only({.tick_rate = 1001}), "1 to 1000"},
                     {head_only({.setup = {.players = 65}}), "to 64"},
                     {head_only({.controls = std::vector<Control>(65)}), "64"},
                     {head_only({.first_tick = limits::last_tick + 1}), "to 2147483647"}});
}

TEST_F(CliLimits, FromAGameInAnotherProcess) {
    const auto describing = [](const GameInfo& game) {
        const std::string payload = encoded(game);
        return greeting_and_frame(static_cast<std::uint32_t>(payload.size())) + payload;
    };
    expect_refusals("said", "record --exec 'cat said -' -o made",
                    {{greeting_and_frame(protocol::most_payload_bytes + 1), "the limit is 256 MiB"},
                     {describing({.name = "a", .tick_rate = 1001}), "1000"},
                     {describing({.name = "a", .min_players = 65, .max_players = 65}), "64"},
                     {describing({.name = "a", .controls = std::vector<Control>(65)}), "64"}});
}

}  // namespace
}  // namespace lockstep::test
