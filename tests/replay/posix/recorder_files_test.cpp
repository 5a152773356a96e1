#include <array>
#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <lockstep/replay/atomic_file.hpp>

#include "replay/walk_game.hpp"

namespace lockstep::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Makes writes past `bytes` fail, as on a full disk.
class FileSizeCap {
public:
    explicit FileSizeCap(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit cap{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &cap);
    }
    ~FileSizeCap() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

struct FatalWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        if (input.get<WalkPad>(0).pace == 100) std::raise(SIGKILL);
        Walk::step(input);
    }
};

TEST(RecorderDeathTest, AKillInsideAStepKeepsItsInputAndTheEarlierFile) {
    const TempDir folder;
    write_file(folder / "a", "earlier");
    const Game fatal = walk_game<FatalWalk>();
    const auto play = [&] {
        const auto simulation = fatal.start(walk_setup());
        Recorder recorder(folder / "a", walk_header(), *simulation);
        while (recorder.tick() < 40) recorder.step(*simulation, walk_input(recorder.tick()));
    };
    EXPECT_EXIT(play(), testing::KilledBySignal(SIGKILL), "");
    const Replay replay(folder / "a");
    EXPECT_EQ(replay.last_tick(), 20U);
    EXPECT_EQ(replay.input(20), walk_input(20));
    EXPECT_EQ(read_file(folder / "a.previous"), "earlier");
    EXPECT_EXIT(verify(replay, fatal), testing::KilledBySignal(SIGKILL), "");
}

TEST(Recorder, AFullDiskPutsTheEarlierFileBackAndKeepsTheJournal) {
    const TempDir folder;
    write_file(folder / "a", "earlier");
    const std::string error = error_of([&] {
        const FileSizeCap cap(2000);
        record_walk(folder / "a");
    });
    EXPECT_THAT(error, AllOf(HasSubstr("cannot write"), HasSubstr("a.unfinished")));
    EXPECT_EQ(read_file(folder / "a"), "earlier");
    EXPECT_TRUE(verify(Replay(folder / "a.unfinished"), walk_game()).ok());
}

TEST(Recorder, AFailedCloseAndAbandonBothPutTheEarlierFileBack) {
    const TempDir folder;
    write_file(folder / "a", "earlier");
    Recorder failing(folder / "a", walk_header(), 1);
    const std::string error = error_of([&] {
        const FileSizeCap cap(10);
        failing.close();
    });
    EXPECT_THAT(error, HasSubstr("a.unfinished"));
    EXPECT_EQ(failing.abandon(), fs::path());
    EXPECT_EQ(Recorder(folder / "a", walk_header(), 2).abandon(), folder / "a.unfinished-2");
    EXPECT_THAT(files_in(folder), UnorderedElementsAre("a", "a.unfinished", "a.unfinished-2"));
    EXPECT_EQ(read_file(folder / "a"), "earlier");
    EXPECT_EQ(Replay(folder / "a.unfinished").hash(0), 1U);
}

TEST(Recorder, WritesThroughALink) {
    const TempDir folder;
    fs::create_symlink("real", folder / "link");
    for (const Tick ticks : {5U, 6U}) {
        record_walk(folder / "link", {.ticks = ticks});
        EXPECT_TRUE(fs::is_symlink(folder / "link"));
        EXPECT_EQ(Replay(folder / "real").ticks(), ticks);
    }
}

TEST(Recorder, WritesAClosedReplayIntoAPipe) {
    const TempDir folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    record_walk(folder / "pipe", {.ticks = 12});
    std::array<char, 4096> bytes{};
    const auto size = static_cast<std::size_t>(read(reader, bytes.data(), bytes.size()));
    close(reader);
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
    write_file(folder / "a", {bytes.data(), size});
    EXPECT_TRUE(Replay(folder / "a").complete());
    EXPECT_EQ(verify(Replay(folder / "a"), walk_game()).ticks, 12U);
}

TEST(AtomicFile, ReplacesOnlyOnCommitAndKeepsPermissions) {
    const TempDir folder;
    const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    write_file(folder / "a", "old");
    fs::permissions(folder / "a", owner_only);
    AtomicFile(folder / "a").write("discarded");
    EXPECT_THAT(files_in(folder), ElementsAre("a"));
    AtomicFile file(folder / "a");
    file.write("new");
    EXPECT_EQ(read_file(folder / "a"), "old");
    file.commit();
    EXPECT_EQ(read_file(folder / "a"), "new");
    EXPECT_EQ(fs::status(folder / "a").permissions(), owner_only);
}

}  // namespace
}  // namespace lockstep::test
