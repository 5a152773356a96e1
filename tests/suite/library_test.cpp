#include <atomic>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include <lockstep/platform/worker_pool.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/suite/gtest.hpp>
#include <lockstep/sim/bots.hpp>

#include "suite/walker.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::test {
namespace {

class WalkerCases : public testing::TestWithParam<std::string> {};

TEST_P(WalkerCases, Pass) { EXPECT_TRUE(passes(GetParam(), walker_game())); }

INSTANTIATE_TEST_SUITE_P(Suite, WalkerCases, tests_in(LOCKSTEP_WALKER_CASES), test_file_name);

TEST(GoogleTestHelper, NamesABrokenExpectation) {
    const testing::AssertionResult result = passes(LOCKSTEP_WALKER_CASES, walker_game("hurry"));
    EXPECT_FALSE(result);
    EXPECT_THAT(result.message(), testing::HasSubstr("walks.case.toml:5"));
}

TEST(GoogleTestHelper, NamesTheTickOnWhichAReplayDiffers) {
    const TempDir folder;
    EXPECT_FALSE(passes(folder.path(), walker_game()));
    EXPECT_FALSE(passes(folder / "missing", walker_game()));

    const Game game = walker_game();
    const lockstep::Setup setup = complete_setup(game.info, {});
    const auto match = game.start(setup);
    Recorder recorder(folder / "a.replay", make_header(game.info, setup), *match);
    Bots bots(setup.seed, setup.players, game.info.controls);
    while (match->tick() < 50) recorder.step(*match, bots.next(*match));
    recorder.close();
    EXPECT_TRUE(passes(folder.path(), game));
    EXPECT_THAT(passes(folder.path(), walker_game("hurry")).message(),
                testing::HasSubstr("differs at tick 31"));
}

TEST(Shards, CoverEachItemOnceWithAboutEqualTicks) {
    std::vector<TestItem> items(200);
    for (std::size_t i = 0; i < items.size(); ++i)
        items[i] = {std::to_string(i), i % 4 == 0 ? 9000 + i : 7 * i};
    const std::vector<TestItem> reversed(items.rbegin(), items.rend());
    std::multiset<std::filesystem::path> seen;
    std::set<std::uint64_t> loads;
    for (std::uint32_t number = 1; number <= 4; ++number) {
        std::uint64_t load = 0;
        // Machines need not list their files in one order.
        for (const TestItem& item : take_shard(number % 2 == 0 ? items : reversed, number, 4)) {
            seen.insert(item.path);
            load += item.ticks;
        }
        loads.insert(load);
    }
    for (const TestItem& item : items) EXPECT_EQ(seen.count(item.path), 1U) << item.path;
    EXPECT_LT(*loads.rbegin(), *loads.begin() * 105 / 100);
}

TEST(Tasks, RunAtOnceAndFinishInOrder) {
    // MinGW's `std::latch` can lose a wake-up.
    std::atomic<int> arrived = 0;
    const auto meet = [&](std::size_t, const Progress&) {
        for (++arrived; arrived < 2;) std::this_thread::yield();
    };
    std::vector<std::size_t> finished;
    platform::run_tasks({1, 2}, 2,
                        {.run = meet, .finished = [&](std::size_t task) { finished.push_back(task); }});
    EXPECT_THAT(finished, testing::ElementsAre(0, 1));
}

TEST(Tasks, AnExceptionCancelsTheRest) {
    const auto run = [](std::size_t task, const Progress& progress) {
        if (task == 1) throw Error("planted");
        while (true) progress(0, 1);
    };
    EXPECT_THROW(platform::run_tasks({2, 1}, 2, {.run = run}), Error);
}

}  // namespace
}  // namespace lockstep::test
