#include <random>

#include <outpost/game.hpp>

#include <lockstep/replay/remote.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "support/errors.hpp"
#include "support/property.hpp"
#include "walkers.hpp"

namespace lockstep::viewer {
namespace {

using PlaybackTest = PlaybackFixture;
using testing::HasSubstr;

void press_at_random(Playback& playback, std::mt19937_64& random) {
    const std::array speeds{0.1, 0.5, 1.0, 4.0, 32.0, full_speed};
    switch (random() % 8) {
        case 0:
            return playback.pause();
        case 1:
            return playback.play();
        case 2:
            return playback.set_speed(speeds[random() % speeds.size()]);
        case 3:
            return playback.set_reverse(random() % 3 == 0);
        case 4:
            return playback.step_forward();
        case 5:
            return playback.step_back();
        case 6:
            return playback.seek(0);
        default:
            return playback.seek(static_cast<Tick>(random() % (playback.last_tick() + 20)));
    }
}

void expect_recorded_hashes(Playback playback, int presses) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(test::property_seed()));
    std::mt19937_64 random(test::property_seed());
    HashCursor hashes(playback.replay());
    int cued = 0;
    for (int frame = 0; frame < presses * 3; ++frame) {
        if (frame % 3 == 0) press_at_random(playback, random);
        const Cue cue =
            playback.advance(std::chrono::milliseconds(random() % 200), steps_budget(random() % 40)).first;
        if (cue.jump == nullptr && cue.play == nullptr) continue;
        ++cued;
        ASSERT_EQ(playback.hash(), hashes.at(playback.tick())) << "frame " << frame;
        ASSERT_EQ((cue.play != nullptr ? cue.play : cue.jump)->tick, playback.tick());
    }
    EXPECT_GT(cued, presses / 4);
    EXPECT_EQ(playback.timeline().mismatches.first(), std::nullopt);
    EXPECT_EQ(playback.timeline().failure, "");
}

struct CandlePad {};

struct Candle {
    explicit Candle(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) { ++burnt; }
    std::int32_t burnt = 0;
    LOCKSTEP_FIELDS(burnt)
};

template <std::int32_t FlaresAt>
struct SmokyCandle : Candle {
    using Candle::Candle;
    void step(const TickInput& /*input*/) { burnt += burnt + 1 == FlaresAt ? 2 : 1; }
    std::int32_t smoke = 3;
    LOCKSTEP_FIELDS(smoke, burnt)
};

TEST_F(PlaybackTest, ANewFieldIsNoMismatchAndHidesNone) {
    const Game old = make_game<Candle, CandlePad>({.name = "candle"});
    const Replay replay = record(old, 50, {.keyframe_interval_ticks = 10});
    Playback same(replay, make_game<SmokyCandle<0>, CandlePad>(old.info), {.second = Source{replay, old}});
    run(same);
    EXPECT_EQ(same.timeline().surveyed_to, 50U);
    EXPECT_EQ(same.timeline().mismatches.first(), std::nullopt);
    EXPECT_EQ(same.first_difference(), std::nullopt);
    EXPECT_THAT(same.timeline().changes, testing::ElementsAre("state.smoke is new"));

    Playback other(replay, make_game<SmokyCandle<33>, CandlePad>(old.info), {.second = Source{replay, old}});
    run(other);
    EXPECT_EQ(other.timeline().mismatches.first(), 33U);
    EXPECT_EQ(other.first_difference(), 33U);
}

TEST_F(PlaybackTest, EveryTickThatRandomControlsVisitHasItsRecordedHash) {
    const Replay replay = record(outpost::game(), 600, {.keyframe_interval_ticks = 150});
    expect_recorded_hashes({replay, outpost::game()}, 1000);
    expect_recorded_hashes({replay, remote_game(LOCKSTEP_OUTPOST_SIM)}, 100);
}

TEST_F(PlaybackTest, AGameThatCannotRestoreIsSimulatedAgain) {
    expect_recorded_hashes({record(walkers(), 60), walkers({.restores = false})}, 1000);
}

TEST_F(PlaybackTest, KeyframesStayWithinTheBudgetAndStillShortenSeeks) {
    const WalkerFaults faults;
    Playback playback(record(walkers(), 5000), walkers(faults), {.keyframe_budget_bytes = 4000});
    while (playback.busy()) {
        const std::uint64_t before = *faults.steps;
        playback.advance({}, steps_budget(10));
        ASSERT_LE(*faults.steps - before, 10U);
        ASSERT_LE(playback.keyframe_bytes(), 4000U);
    }
    *faults.steps = 0;
    go(playback, 4090);
    EXPECT_LT(*faults.steps, 256U);
    EXPECT_EQ(playback.hash(), playback.replay().hash(4090));
}

TEST_F(PlaybackTest, TheFilesKeyframesAreUsedAtOnce) {
    const WalkerFaults faults;
    Playback playback(record(walkers(), 1000, {.keyframe_interval_ticks = 300}), walkers(faults));
    go(playback, 910);
    EXPECT_EQ(*faults.steps, 10U);
}

TEST_F(PlaybackTest, ALongSeekReportsProgressAndCuesNothingUntilItArrives) {
    Playback playback(record(walkers(), 1000), walkers());
    playback.seek(1000);
    EXPECT_EQ(playback.advance({}, steps_budget(501)).first.jump, nullptr);
    EXPECT_EQ(playback.seek_progress(), 0.5F);
    EXPECT_EQ(run(playback).first.jump->tick, 1000U);
    EXPECT_EQ(playback.input(), nullptr);
}

TEST_F(PlaybackTest, PlayBlendsAndCarriesABoundedNumberOfSkippedEvents) {
    Playback playback(record(walkers(), 300), walkers(), {.most_skipped_events = 10});
    run(playback);
    playback.play();
    const Frame frame = run(playback, 3.25);
    EXPECT_EQ(frame.first.play->tick, 4U);
    EXPECT_EQ(frame.first.play->events.size(), 4U);
    EXPECT_FLOAT_EQ(frame.blend, 0.25F);
    EXPECT_EQ(*playback.input(), playback.replay().input(4));
    playback.set_speed(full_speed);
    EXPECT_EQ(run(playback).first.play->events.size(), 11U);
    EXPECT_FALSE(playback.playing());
    EXPECT_THAT(playback.timeline().lanes.at("bell").ticks, testing::ElementsAre(50, 150, 250));
    EXPECT_EQ(playback.timeline().markers.at(0).name, "start");
}

TEST_F(PlaybackTest, ReverseBlendsBackBetweenTwoScenesWithNoEffects) {
    Playback playback(record(walkers(), 100), walkers());
    go(playback, 48);
    playback.set_reverse(true);
    playback.play();
    const Frame frame = run(playback, 0.25);
    EXPECT_EQ(frame.first.jump->tick, 47U);
    EXPECT_EQ(frame.first.play->tick, 48U);
    EXPECT_TRUE(frame.first.play->events.empty());
    EXPECT_FLOAT_EQ(frame.blend, 0.75F);
    EXPECT_FLOAT_EQ(run(playback, 0.5).blend, 0.25F);
    EXPECT_EQ(run(playback, 0.5).first.jump->tick, 46U);
}

TEST_F(PlaybackTest, AMismatchIsMarkedAndPlayGoesOn) {
    Playback playback(record(walkers(), 5000), walkers({.strays_at = 77}));
    run(playback);
    playback.play();
    run(playback, 6000);
    EXPECT_EQ(playback.tick(), 5000U);
    EXPECT_EQ(playback.timeline().mismatches.first(), 77U);
    EXPECT_LE(playback.timeline().mismatches.ticks().size(), TickMarks::most_ticks);
}

TEST_F(PlaybackTest, AnIncompleteFieldListIsBlamedInPlaceOfTheRecording) {
    const Game game = walkers({.forgets = true});
    Playback playback(record(game, 200), game);
    run(playback);
    go(playback, 100);
    EXPECT_EQ(playback.hash(), playback.replay().hash(100));
    EXPECT_EQ(playback.timeline().mismatches.first(), std::nullopt);
    EXPECT_THAT(playback.timeline().failure, HasSubstr("missing from its field list"));
}

TEST_F(PlaybackTest, AFailingGameIsAMessageAndWhatCameBeforeStaysOnShow) {
    Playback playback(record(walkers(), 200), walkers({.throws_at = 90}));
    go(playback, 150);
    run(playback);
    EXPECT_EQ(playback.tick(), 90U);
    EXPECT_EQ(playback.hash(), playback.replay().hash(90));
    EXPECT_THAT(playback.timeline().failure, HasSubstr("tick 90: a walker tripped"));
    EXPECT_FALSE(playback.busy());
}

TEST_F(PlaybackTest, StoredScenesPlayWithNoGame) {
    const Replay replay = record(walkers(), 200, {.scenes = true});
    expect_recorded_hashes({replay, std::nullopt}, 200);
    Playback stored(replay, std::nullopt);
    Playback live(replay, walkers());
    EXPECT_TRUE(live.has_game() && !stored.has_game());
    go(stored, 120);
    go(live, 120);
    EXPECT_EQ(stored.scene().entities, live.scene().entities);
    EXPECT_THAT(test::error_of([&] { stored.take_control(); }), HasSubstr("needs the game"));
    EXPECT_THAT(test::error_of([&] { Playback(record(walkers(), 5), std::nullopt); }),
                HasSubstr("no scenes"));
}

TEST_F(PlaybackTest, TwoSidesGiveTheFirstDifferenceAndTheEntitiesThatDiffer) {
    const Replay replay = record(walkers(), 200, {.keyframe_interval_ticks = 50});
    Playback playback(replay, walkers(), {.second = Source{replay, walkers({.strays_at = 77})}});
    run(playback);
    EXPECT_EQ(playback.first_difference(), 77U);
    go(playback, 76);
    EXPECT_TRUE(playback.differing_entities().empty());
    playback.seek(160);
    EXPECT_EQ(run(playback).second.jump->tick, 160U);
    EXPECT_THAT(playback.differing_entities(), testing::ElementsAre(Entity{1, 1}));
}

TEST_F(PlaybackTest, AStateFromTheFileGivesWayToTheGamesOwnOnceTheyAreKnownToDiffer) {
    const Replay replay = record(walkers(), 200, {.keyframe_interval_ticks = 50});
    Playback playback(replay, walkers({.strays_at = 77}));
    go(playback, 160);
    EXPECT_EQ(playback.hash(), replay.hash(160));
    while (playback.busy()) run(playback);
    EXPECT_EQ(playback.tick(), 160U);
    EXPECT_NE(playback.hash(), replay.hash(160));
}

TEST_F(PlaybackTest, AShorterSecondSideWaitsAtItsEnd) {
    Playback playback(record(walkers(), 200), walkers(),
                      {.second = Source{record(walkers(), 50), walkers()}});
    run(playback);
    playback.play();
    EXPECT_EQ(run(playback, 79.5).second.jump->tick, 50U);
    EXPECT_EQ(playback.tick(), 80U);
    EXPECT_EQ(playback.first_difference(), std::nullopt);
}

TEST_F(PlaybackTest, StepsWithinOneFrameAllCount) {
    Playback playback(record(walkers(), 60), walkers());
    for (int i = 0; i < 4; ++i) playback.step_forward();
    playback.step_back();
    EXPECT_EQ(playback.target(), 3U);
}

}  // namespace
}  // namespace lockstep::viewer
