#include <outpost/game.hpp>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/verify.hpp>

#include "support/errors.hpp"
#include "walkers.hpp"

namespace lockstep::viewer {
namespace {

class BranchTest : public PlaybackFixture {
protected:
    /// Steps the branch beside a fresh run of the same inputs, then saves it and plays the file.
    void expect_fresh_run(Branch branch, const Replay& original, const Game& game) {
        const std::unique_ptr<Simulation> fresh = game.start(original.header().setup);
        std::vector<TickInput> inputs;
        Bots bots(99, original.header().setup.players, original.header().controls);
        for (Tick tick = 0; tick < branch.fork_tick() + 203; ++tick) {
            inputs.push_back(tick < branch.fork_tick() ? original.input(tick) : bots.next(*fresh));
            fresh->step(inputs.back());
            if (tick < branch.fork_tick()) continue;
            branch.step(inputs.back());
            ASSERT_EQ(branch.hash(), fresh->hash()) << "tick " << tick;
        }
        branch.save(folder_ / "branch.replay");
        Player player(Replay(folder_ / "branch.replay"), game);
        for (const TickInput& input : inputs) {
            ASSERT_EQ(player.replay().input(player.tick()), input);
            ASSERT_TRUE(player.step()) << "tick " << player.tick();
        }
        EXPECT_TRUE(player.at_end());
        EXPECT_EQ(player.recorded_hash(), branch.hash());
        EXPECT_EQ(player.replay().markers().size(), 2U);
    }
};

TEST_F(BranchTest, ControlAtTick100AfterVisiting5000EqualsAFreshRun) {
    const Replay replay = record(outpost::game(), 5000);
    Playback playback(replay, outpost::game());
    go(playback, 5000);
    go(playback, 100);
    expect_fresh_run(playback.take_control(), replay, outpost::game());
    go(playback, 200);
    EXPECT_EQ(playback.hash(), replay.hash(200));
}

TEST_F(BranchTest, AVerifiedBeginningIsCopiedWithoutSimulating) {
    const WalkerFaults faults;
    const Replay replay = record(walkers(), 300, {}, 10);
    Playback playback(replay, walkers(faults));
    run(playback);
    go(playback, 105);
    Branch branch = playback.take_control();
    *faults.steps = 0;
    expect_fresh_run(std::move(branch), replay, walkers());
    EXPECT_EQ(*faults.steps, 203U);
}

TEST_F(BranchTest, ABeginningThatWasWatchedNeedsNoBackgroundPassToBeCopied) {
    const WalkerFaults faults;
    const Replay replay = record(walkers(), 300);
    Playback playback(replay, walkers(faults));
    go(playback, 105);
    ASSERT_EQ(playback.timeline().surveyed_to, 0U);
    Branch branch = playback.take_control();
    *faults.steps = 0;
    expect_fresh_run(std::move(branch), replay, walkers());
    EXPECT_EQ(*faults.steps, 203U);
}

TEST_F(BranchTest, ABeginningThatAKeyframeSkippedIsSimulatedAndAStoppedSaveLeavesNoFile) {
    const WalkerFaults faults;
    Playback playback(record(walkers(), 300, {.keyframe_interval_ticks = 100}), walkers(faults));
    go(playback, 105);
    const Branch branch = playback.take_control();
    *faults.steps = 0;
    const test::TempDir target;
    const Progress stop = [](auto done, auto) {
        if (done == 50) throw Error("stopped");
    };
    EXPECT_EQ(test::error_of([&] { branch.save(target / "branch.replay", stop); }), "stopped");
    EXPECT_EQ(*faults.steps, 50U);
    EXPECT_TRUE(std::filesystem::is_empty(target.path()));
}

TEST_F(BranchTest, ABranchAfterAMismatchVerifiesWithThePresentGame) {
    const Replay replay = record(walkers(), 300);
    const Game changed = walkers({.strays_at = 40});
    Playback playback(replay, changed);
    run(playback);
    go(playback, 100);
    expect_fresh_run(playback.take_control(), replay, changed);
}

TEST_F(BranchTest, ItKeepsTheInputThatTheGameFailedOn) {
    const Game fragile = walkers({.throws_at = 12});
    Playback playback(record(walkers(), 10), fragile);
    go(playback, 10);
    Branch branch = playback.take_control();
    TickInput input = branch.recorded_input();
    branch.step(input);
    branch.step(input);
    input.values(0)[0] = 7;
    EXPECT_THROW(branch.step(input), Error);
    branch.save(folder_ / "branch.replay");

    const Replay saved(folder_ / "branch.replay");
    EXPECT_EQ(saved.input(12), input);
    EXPECT_EQ(verify(saved, fragile).failure.value_or(GameFailure{}).tick, 12U);
}

TEST_F(BranchTest, BadInputAndTheOriginalsPathAreRefused) {
    Playback playback(record(walkers(), 20), walkers());
    run(playback);
    Branch branch = playback.take_control();
    TickInput input = branch.recorded_input();
    input.values(0)[0] = 10;
    EXPECT_THROW(branch.step(input), Error);
    branch.step(branch.recorded_input());
    EXPECT_EQ(branch.hash(), playback.replay().hash(1));
    EXPECT_THAT(test::error_of([&] { branch.save(playback.replay().path()); }),
                testing::HasSubstr("another name"));
}

}  // namespace
}  // namespace lockstep::viewer
