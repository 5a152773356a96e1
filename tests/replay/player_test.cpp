#include <lockstep/replay/player.hpp>
#include <lockstep/replay/trim.hpp>

#include "replay/walk_game.hpp"

namespace lockstep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct UnloadableWalk : Walk {
    using Walk::Walk;
    static constexpr bool can_restore = false;
};

struct RebalancedWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        Walk::step(input);
        if (input.get<WalkPad>(0).pace == 100) ++trail;
    }
};

struct ThrowingWalk : Walk {
    using Walk::Walk;
    void step(const TickInput& input) {
        if (input.get<WalkPad>(0).pace == 100) throw std::out_of_range("too fast");
        Walk::step(input);
    }
};

struct RenamedWalk : Walk {
    using Walk::Walk;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("path", trail);
    }
};

struct WiderWalk : Walk {
    using Walk::Walk;
    std::uint32_t added = 0;
    LOCKSTEP_FIELDS(trail, added)
};

/// Keyframes on ticks 10 and 20; the second is not the state of its tick.
void record_bad_keyframe(const std::filesystem::path& path) {
    const auto simulation = walk_game().start(walk_setup());
    Recorder recorder(path, walk_header(), *simulation);
    while (recorder.tick() < 30) {
        recorder.step(*simulation, walk_input(recorder.tick()));
        Snapshot snapshot = simulation->snapshot();
        if (snapshot.tick == 20) snapshot.state.back() ^= 1;
        if (snapshot.tick == 10 || snapshot.tick == 20) recorder.add_keyframe(snapshot);
    }
    recorder.close();
}

TEST(Player, EverySeekLandsOnTheRecordedHash) {
    const TempDir folder;
    const auto hashes = record_walk(folder / "a", {.ticks = 400, .keyframe_interval = 50});
    for (const Game& game : {walk_game(), walk_game<UnloadableWalk>(), walk_game<RenamedWalk>()}) {
        Player player(Replay(folder / "a"), game);
        for (Tick i = 0; i < 100; ++i) {
            const auto tick = static_cast<Tick>(hash_of(i) % 401);
            ASSERT_TRUE(player.seek(tick));
            ASSERT_EQ(player.simulation().hash(), hashes[tick]);
        }
        EXPECT_EQ(player.rejected_keyframe(), std::nullopt);
        EXPECT_THAT(error_of([&] { player.seek(401); }), HasSubstr("has no tick 401"));
    }
}

TEST(Player, SeeksFromTheNearestSoundKeyframe) {
    const TempDir folder;
    record_bad_keyframe(folder / "a");
    Player player(Replay(folder / "a"), walk_game());
    int steps = 0;
    EXPECT_TRUE(player.seek(25, [&](std::uint64_t, std::uint64_t) { ++steps; }));
    EXPECT_EQ(steps, 15);
    EXPECT_EQ(player.rejected_keyframe(), 20U);
}

TEST(Player, SaysWhyTheGameRefusedAKeyframe) {
    struct FussyWalk : Walk {
        using Walk::Walk;
        void validate() const { throw Error("planted"); }
    };
    const TempDir folder;
    record_walk(folder / "a", {.ticks = 30, .keyframe_interval = 20});
    Player player(Replay(folder / "a"), walk_game<FussyWalk>());
    EXPECT_TRUE(player.seek(25));
    EXPECT_EQ(player.keyframe_refusal(), "the game refuses the stored state of tick 20: planted");
}

TEST(Player, RefusesAnotherGameOrOtherControls) {
    const TempDir folder;
    record_walk(folder / "a");
    Game game = walk_game();
    game.info.controls[0].max = 50;
    EXPECT_THAT(error_of([&] { Player(Replay(folder / "a"), game); }), HasSubstr("now has (pace -100..50"));
    game.info.name = "run";
    EXPECT_THAT(error_of([&] { Player(Replay(folder / "a"), game); }), HasSubstr("of 'walk', not of 'run'"));
}

TEST(Verify, NamesTheFirstChangedTickWithBothHashes) {
    const TempDir folder;
    const auto hashes = record_walk(folder / "a");
    const Verification result = verify(Replay(folder / "a"), walk_game<RebalancedWalk>());
    ASSERT_TRUE(result.first_difference);
    EXPECT_EQ(result.first_difference->tick, 21U);
    EXPECT_EQ(result.first_difference->recorded, hashes[21]);
    EXPECT_NE(result.first_difference->actual, hashes[21]);
    EXPECT_FALSE(result.ok() || result.first_difference->keyframe || !result.schema_changes.empty());
}

TEST(Verify, FailsOnAKeyframeThatDisagreesWithTheHashes) {
    const TempDir folder;
    record_bad_keyframe(folder / "a");
    for (const Game& game : {walk_game(), walk_game<UnloadableWalk>()}) {
        const Verification result = verify(Replay(folder / "a"), game);
        ASSERT_TRUE(result.first_difference);
        EXPECT_EQ(result.first_difference->tick, 20U);
        EXPECT_TRUE(result.first_difference->keyframe);
    }
}

TEST(Verify, PassesAfterARenameAndReportsAnAddedField) {
    const TempDir folder;
    record_walk(folder / "a", {.keyframe_interval = 10});
    EXPECT_TRUE(verify(Replay(folder / "a"), walk_game<RenamedWalk>()).ok());
    const Verification result = verify(Replay(folder / "a"), walk_game<WiderWalk>());
    EXPECT_FALSE(result.schema_changes.empty());
    EXPECT_TRUE(result.ok() && result.reencoded);
}

TEST(Verify, RunsThePendingInputThatTrimKeeps) {
    const TempDir folder;
    const Game game = walk_game<ThrowingWalk>();
    const auto simulation = game.start(walk_setup());
    Recorder recorder(folder / "a", walk_header(), *simulation);
    while (recorder.tick() < 20) recorder.step(*simulation, walk_input(recorder.tick()));
    EXPECT_THROW(recorder.step(*simulation, walk_input(20)), std::out_of_range);

    trim(Replay(folder / "a"), folder / "b");
    const Verification result = verify(Replay(folder / "b"), game);
    ASSERT_TRUE(result.failure);
    EXPECT_EQ(result.failure->tick, 20U);
    EXPECT_THAT(result.failure->message, HasSubstr("too fast"));

    trim(Replay(folder / "a"), folder / "b", {.keep_pending_input = false});
    EXPECT_TRUE(verify(Replay(folder / "b"), game).ok());
}

TEST(Verify, DoesNotPassAReplayWithNoSteps) {
    const TempDir folder;
    record_walk(folder / "a", {.ticks = 0});
    EXPECT_FALSE(verify(Replay(folder / "a"), walk_game()).ok());
}

TEST(Trim, KeepsTickNumbersAndWhatIsInRange) {
    const TempDir folder;
    const auto hashes = record_walk(folder / "a", {.ticks = 100, .keyframe_interval = 20});
    const Game game = walk_game();
    trim(Replay(folder / "a"), folder / "b", {.from = 7, .to = 50}, &game);
    const Replay part(folder / "b");
    EXPECT_EQ(part.hash(7), hashes[7]);
    EXPECT_THAT(part.keyframe_ticks(), ElementsAre(7, 20, 40));
    EXPECT_EQ(part.markers().size(), 1U);
    EXPECT_EQ(verify(part, game).ticks, 43U);

    trim(part, folder / "c", {.from = 20});
    EXPECT_TRUE(Replay(folder / "c").markers().empty());
    EXPECT_EQ(verify(Replay(folder / "c"), game).ticks, 30U);
}

TEST(Trim, AFailureLeavesTheOutputAsItWas) {
    const TempDir folder;
    record_walk(folder / "a");
    write_file(folder / "b", "earlier");
    const auto failure = [&](const TrimOptions& options, const Game* game = nullptr) {
        return error_of([&] { trim(Replay(folder / "a"), folder / "b", options, game); });
    };
    const Game changed = walk_game<RebalancedWalk>();
    EXPECT_THAT(failure({.to = 41}), HasSubstr("no tick 41"));
    EXPECT_THAT(failure({.from = 9, .to = 8}), HasSubstr("after the end"));
    EXPECT_THAT(failure({.from = 9}), HasSubstr("needs the game 'walk'"));
    EXPECT_THAT(failure({.from = 30}, &changed), HasSubstr("does not reach the recorded state"));
    EXPECT_EQ(failure({.progress = [](std::uint64_t, std::uint64_t) { throw Error("cancelled"); }}),
              "cancelled");
    EXPECT_EQ(read_file(folder / "b"), "earlier");
    EXPECT_EQ(files_in(folder).size(), 2U);
}

TEST(Player, ReSimulatesWhenAKeyframeLacksAMemberThatPlayDependsOn) {
    struct ForgetfulWalk : Walk {
        using Walk::Walk;
        void step(const TickInput& /*input*/) { trail += ++unlisted; }
        std::uint64_t unlisted = 0;
    };
    const TempDir folder;
    const Game game = walk_game<ForgetfulWalk>();
    const auto simulation = game.start(walk_setup());
    Recorder recorder(folder / "a", walk_header(), *simulation, {10});
    for (Tick tick = 0; tick < 30; ++tick) recorder.step(*simulation, walk_input(tick));
    recorder.close();
    Player player(Replay(folder / "a"), game);
    EXPECT_TRUE(player.seek(25));
    EXPECT_EQ(player.rejected_keyframe(), 20U);

    // Also when the lack shows only after the seek.
    Player stepping(Replay(folder / "a"), game);
    EXPECT_TRUE(stepping.seek(20));
    EXPECT_FALSE(stepping.step());
    EXPECT_TRUE(stepping.seek(21));
    EXPECT_TRUE(stepping.step());

    for (const Tick from : {5U, 10U}) {
        EXPECT_THAT(error_of([&] { trim(Replay(folder / "a"), folder / "b", {.from = from}, &game); }),
                    HasSubstr("would differ at tick " + std::to_string(from + 1)));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "b"));
}

}  // namespace
}  // namespace lockstep::test
