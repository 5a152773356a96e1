#include <lockstep/replay/bisect.hpp>

#include "game_call.hpp"
#include "replay/regression/siege_game.hpp"

namespace lockstep::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

using CheckReplay = SiegeTest;

auto notice(NoteKind kind, Tick tick = 0) {
    return testing::AllOf(testing::Field(&Note::kind, kind), testing::Field(&Note::tick, tick));
}

Difference changed(const char* path, const char* old, const char* now) { return {{}, path, old, now}; }

std::vector<Difference> fields_of(const Regression& result) {
    return result.step.fields.value_or(FieldDifferences()).differences;
}

TEST_F(CheckReplay, PassesWithOneMatchAndLeavesTheOldBuildAlone) {
    int matches = 0;
    const Game counted{siege_game().info, [&](const lockstep::Setup& setup) {
                           ++matches;
                           return siege_game().start(setup);
                       }};
    const Regression result = check_replay(record({.options = {10}}), counted, {.against = counted});
    EXPECT_EQ(result.verdict, RegressionVerdict::same);
    EXPECT_EQ(result.ticks, 60U);
    EXPECT_EQ(matches, 1);
}

TEST_F(CheckReplay, NothingCheckedAndUnfinishedAreNoPass) {
    EXPECT_EQ(check_replay(record({.ticks = 0}), siege_game()).verdict, RegressionVerdict::no_ticks);
    const Replay open = record({.close = false});
    EXPECT_EQ(check_replay(open, siege_game()).verdict, RegressionVerdict::unfinished);
    EXPECT_TRUE(check_replay(open, siege_game(), {.allow_unfinished = true}).ok());
}

TEST_F(CheckReplay, ExplainsARebalanceFromTheReplaysOwnContent) {
    const Regression result = check_replay(record(), siege_game(), {.content = weaker_ram()});
    EXPECT_EQ(result.verdict, RegressionVerdict::differs);
    EXPECT_EQ(result.old_side, OldSide::own_content);
    EXPECT_EQ(result.tick, 21U);
    EXPECT_EQ(result.step.system, "ram");
    EXPECT_THAT(fields_of(result), ElementsAre(changed("state.damage", "2", "1")));
    EXPECT_THAT(result.content, ElementsAre(changed("ram.toml: power", "2", "1")));
    EXPECT_EQ(result.outcome_tick, 60U);
    EXPECT_THAT(result.outcome,
                ElementsAre(changed("state.outcome.result", "\"won\"", "\"\""),
                            changed("state.outcome.tick", "50", "0"), changed("HUD damage", "80", "40")));
}

TEST_F(CheckReplay, DoesNotBlameContentForAnEarlierChangeOfCode) {
    const Regression result =
        check_replay(record(), siege_game({.extra_damage = 9}), {.content = weaker_ram()});
    EXPECT_EQ(result.tick, 9U);
    EXPECT_EQ(result.old_side, OldSide::hashes);
    EXPECT_THAT(result.notices, Contains(notice(NoteKind::own_content_differs, 9)));
}

TEST_F(CheckReplay, AnOldBuildFindsTheTickBetweenSparseHashes) {
    const Regression result = check_replay(record({.hash_interval = 10}), siege_game({.extra_damage = 23}),
                                           {.against = siege_game()});
    EXPECT_EQ(result.old_side, OldSide::against);
    EXPECT_EQ(result.tick, 23U);
    EXPECT_EQ(result.earliest_tick, 23U);
    EXPECT_EQ(result.step.system, "ram");
    EXPECT_THAT(fields_of(result), ElementsAre(changed("state.damage", "6", "7")));
}

TEST_F(CheckReplay, StoredStatesNameTheFieldAndItsWriter) {
    for (const std::uint32_t interval : {1U, 10U}) {
        const Replay replay = record({.options = {.states = true}, .hash_interval = interval});
        const Regression result = check_replay(replay, siege_game({.extra_damage = 23}));
        EXPECT_EQ(result.old_side, OldSide::states);
        EXPECT_EQ(result.tick, 23U);
        EXPECT_THAT(fields_of(result), ElementsAre(changed("state.damage", "6", "7")));
        EXPECT_THAT(result.writers, ElementsAre("ram"));
        EXPECT_THAT(result.outcome, ElementsAre(changed("state.damage", "80", "81")));
    }
}

TEST_F(CheckReplay, KeyframesShowLaterFields) {
    const Regression result = check_replay(record({.options = {25}}), siege_game({.extra_damage = 23}));
    EXPECT_EQ(result.old_side, OldSide::keyframes);
    EXPECT_EQ(result.tick, 23U);
    EXPECT_EQ(result.fields_tick, 25U);
    EXPECT_EQ(result.outcome_tick, 50U);
    EXPECT_THAT(fields_of(result), ElementsAre(changed("state.damage", "10", "11")));
}

TEST_F(CheckReplay, HashesAloneGiveTheTickAndALaterFailure) {
    const Regression result =
        check_replay(record({.hash_interval = 10}), siege_game({.extra_damage = 23, .failure = 41}));
    EXPECT_EQ(result.verdict, RegressionVerdict::differs);
    EXPECT_EQ(result.old_side, OldSide::hashes);
    EXPECT_EQ(result.tick, 30U);
    EXPECT_EQ(result.earliest_tick, 21U);
    EXPECT_EQ(result.failure.value_or(GameFailure()).tick, 40U);
    EXPECT_THAT(result.notices, Contains(notice(NoteKind::old_build_needed)));
}

TEST_F(CheckReplay, AFailureHasItsTickAndSystemWhateverTheSchema) {
    for (const Game& game : {siege_game({.failure = 55}), siege_game<ReshapedSiege>({.failure = 55})}) {
        const Regression result = check_replay(record({.options = {25}}), game);
        EXPECT_EQ(result.verdict, RegressionVerdict::failed);
        EXPECT_EQ(result.failure.value_or(GameFailure()).tick, 54U);
        EXPECT_EQ(result.step.system, "ram");
    }
}

TEST_F(CheckReplay, ANewSchemaPassesOnSharedFields) {
    const Game game = siege_game<ReshapedSiege>();
    for (const Regression& result : {check_replay(record({.options = {.states = true}}), game),
                                     check_replay(record(), game, {.against = siege_game()})}) {
        EXPECT_EQ(result.verdict, RegressionVerdict::same_play);
        EXPECT_EQ(result.ticks, 60U);
        EXPECT_TRUE(result.compared_ticks.empty());
        EXPECT_THAT(result.schema_changes, Contains("state.morale is new"));
        EXPECT_THAT(result.notices, ElementsAre(notice(NoteKind::hashes_outdated)));
    }
}

TEST_F(CheckReplay, ANewSchemaHidesNoChangeOfPlay) {
    const Game game = siege_game<ReshapedSiege>({.extra_damage = 23});
    const Regression stored = check_replay(record({.options = {.states = true}}), game);
    const Regression run = check_replay(record(), game, {.against = siege_game()});
    for (const Regression* result : {&stored, &run}) {
        EXPECT_EQ(result->verdict, RegressionVerdict::differs);
        EXPECT_EQ(result->tick, 23U);
        EXPECT_THAT(fields_of(*result), ElementsAre(changed("state.damage", "6", "7")));
    }
    EXPECT_THAT(stored.writers, ElementsAre("ram"));
    EXPECT_EQ(run.step.system, "ram");

    const Regression added =
        check_replay(record(), siege_game<ReshapedSiege>({.new_system = 5}), {.against = siege_game()});
    EXPECT_EQ(added.step.system, "wind");
    EXPECT_FALSE(added.step.a_runs_it);
}

TEST_F(CheckReplay, BisectNamesTheSystemOfBuildsWithOtherFieldLists) {
    const Replay replay = record({.options = {.states = true}});
    EXPECT_FALSE(bisect_builds(replay, siege_game(), siege_game<ReshapedSiege>()).cause);
    const Game changed_game = siege_game<ReshapedSiege>({.extra_damage = 23});
    const Bisection forth = bisect_builds(replay, siege_game(), changed_game);
    const Bisection back = bisect_builds(replay, changed_game, siege_game());
    for (const Bisection* result : {&forth, &back}) {
        EXPECT_EQ(result->cause, Cause::simulation);
        EXPECT_EQ(result->tick, 23U);
        EXPECT_EQ(result->step.system, "ram");
    }
    EXPECT_THAT(forth.step.fields.value().differences, ElementsAre(changed("state.damage", "6", "7")));
    EXPECT_THAT(back.step.fields.value().differences, ElementsAre(changed("state.damage", "7", "6")));
    // Without stored states, the field that is removed leaves the hashes undecided.
    EXPECT_THAT(error_of([&] { bisect_builds(record(), siege_game(), siege_game<ReshapedSiege>()); }),
                HasSubstr("cannot be compared"));
}

TEST_F(CheckReplay, KeyframesAloneCannotPassARemovedField) {
    const Replay replay = record({.options = {25}});
    const Regression same = check_replay(replay, siege_game<ReshapedSiege>());
    EXPECT_EQ(same.verdict, RegressionVerdict::not_compared);
    EXPECT_THAT(same.compared_ticks, ElementsAre(25U, 50U));
    EXPECT_THAT(same.obstacle, HasSubstr("state.steps is removed"));

    const Regression other = check_replay(replay, siege_game<ReshapedSiege>({.extra_damage = 30}));
    EXPECT_EQ(other.verdict, RegressionVerdict::differs);
    EXPECT_EQ(other.tick, 50U);
    EXPECT_EQ(other.earliest_tick, 26U);
}

struct RenamedSiege : Siege {
    using Siege::Siege;
    std::int32_t harm = 0;
    LOCKSTEP_FIELDS(harm)
};

TEST_F(CheckReplay, ANewSchemaWithoutEvidenceIsNoPass) {
    const Game game = siege_game<ReshapedSiege>();
    EXPECT_EQ(check_replay(record(), game).verdict, RegressionVerdict::not_compared);
    // The build of `against` is not the one that made the recording, but the present one.
    EXPECT_EQ(check_replay(record(), game, {.against = game}).verdict, RegressionVerdict::not_compared);
    EXPECT_EQ(check_replay(record({.options = {.states = true}}), siege_game<RenamedSiege>()).verdict,
              RegressionVerdict::not_compared);
}

/// As a game in another process, through which the caller's own exception can come.
class InterruptedSiege final : public detail::GuardedSimulation {
public:
    Tick tick() const override { return 0; }
    Hash hash() const override { return 0; }
    void step(const TickInput& /*input*/) override { throw std::logic_error("the user has pressed Ctrl-C"); }
};

TEST_F(CheckReplay, AnInterruptIsNoFailureOfAGameWithChangedControls) {
    Game game = siege_game({}, rearranged_controls());
    game.create = [](const lockstep::Setup&) { return std::make_unique<InterruptedSiege>(); };
    EXPECT_THROW(check_replay(record(), game), std::logic_error);
}

struct RelabelledSiege : Siege {
    using Siege::Siege;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        using boost::serialization::make_nvp;
        archive& make_nvp("steps", steps) & make_nvp("where", place) & make_nvp("damage", damage) &
            make_nvp("outcome", outcome);
    }
};

TEST_F(CheckReplay, ARenameAlonePassesAndAChangeUnderItDoesNot) {
    const Replay replay = record({.options = {25, true}});
    EXPECT_EQ(check_replay(replay, siege_game<RelabelledSiege>()).verdict, RegressionVerdict::same);
    const Regression changed = check_replay(replay, siege_game<RelabelledSiege>({.new_system = 5}));
    EXPECT_EQ(changed.verdict, RegressionVerdict::not_compared);
    EXPECT_EQ(changed.tick, 5U);
}

TEST_F(CheckReplay, MatchesControlsByName) {
    const Replay replay = record();
    std::vector<Control> controls = rearranged_controls();
    EXPECT_TRUE(check_replay(replay, siege_game({}, controls)).ok());
    controls[2].max = 99;
    EXPECT_THAT(error_of([&] { check_replay(replay, siege_game({}, controls)); }),
                HasSubstr("on tick 20 player 0 sets 'pace' to 100"));
    controls[1].name = "leap";
    controls[2].max = 100;
    EXPECT_THAT(error_of([&] { check_replay(replay, siege_game({}, controls)); }),
                HasSubstr("no longer has that control"));
}

}  // namespace
}  // namespace lockstep::test
