#include <lockstep/replay/trim.hpp>

#include "replay/bisect/duel_game.hpp"

namespace lockstep::test {
namespace {

using Bisect = DuelTest;

/// The cause, tick, system and differing paths.
std::string gist_of(const Bisection& result) {
    if (!result.cause) return "same";
    std::string text = std::array{"setup", "input", "desync"}.at(static_cast<std::size_t>(*result.cause));
    text += " " + std::to_string(result.tick) + " [" + result.step.system + "]";
    for (const Difference& each : result.step.fields.value_or(FieldDifferences()).differences)
        text += " " + each.path;
    return text;
}

auto has_note(NoteKind kind, char side = 'A') {
    return testing::Contains(
        testing::AllOf(testing::Field(&Note::kind, kind), testing::Field(&Note::side, side)));
}

TEST_F(Bisect, NamesTheTickSystemAndFieldOfTwoBuildsWhateverTheHashes) {
    for (const std::uint32_t interval : {1, 10}) {
        const Replay replay = record({.hash_interval = interval});
        const auto against = [&](DuelFault fault) {
            return gist_of(bisect_builds(replay, duel_game(), duel_game(fault)));
        };
        EXPECT_EQ(against(DuelFault::none), "same");
        EXPECT_EQ(against(DuelFault::field), "desync 23 [weapons] state.damage");
        EXPECT_EQ(against(DuelFault::healing), "desync 23 [glow] state.glow");
        EXPECT_EQ(against(DuelFault::extra_system), "desync 23 [cheat] state.place");
        EXPECT_EQ(against(DuelFault::idle_system), "desync 23 [weapons] state.damage");
        EXPECT_EQ(against(DuelFault::start), "desync 0 [] state.place");
    }
}

TEST_F(Bisect, GivesTheStreamAndLineOfAnExtraDraw) {
    const Bisection result = bisect_builds(record(), duel_game(), duel_game(DuelFault::extra_draw));
    EXPECT_EQ(to_text(result.step.draws.at(0)), "B drew once more from stream `combat`, at duel_game.hpp:" +
                                                    std::to_string(Duel::extra_draw_line));
}

TEST_F(Bisect, ComparesAtTheEndOfTheStepWhenOverTheBudget) {
    const Bisection result =
        bisect_builds(record(), duel_game(), duel_game(DuelFault::field), {.step = {.budget_bytes = 1}});
    EXPECT_EQ(gist_of(result), "desync 23 [weapons] state.damage");
    EXPECT_EQ(result.step.fields_after, "glow");
}

TEST_F(Bisect, TakesAFailureAsAResult) {
    const Game failing = duel_game(DuelFault::failure);
    for (const Bisection& result :
         {bisect_builds(record(), duel_game(), failing), bisect_recording(record(), failing)}) {
        EXPECT_EQ(gist_of(result), "desync 23 [weapons]");
        EXPECT_THAT(result.step.failure_b.value().message, testing::HasSubstr("planted failure"));
    }
}

TEST_F(Bisect, NoticesABuildThatDisagreesWithItself) {
    const Bisection result = bisect_builds(record(), duel_game(), duel_game(DuelFault::unrepeatable));
    EXPECT_EQ(result.b.unrepeatable_at, duel_fault_tick);
    EXPECT_FALSE(result.a.unrepeatable_at);
    EXPECT_EQ(bisect_recording(record(), duel_game(DuelFault::unrepeatable)).b.unrepeatable_at,
              duel_fault_tick);
}

TEST_F(Bisect, NamesAFieldFromStoredStatesEvenIfItHealsBetweenHashes) {
    const Replay good = record({.hash_interval = 10, .options = {.states = true}});
    const Replay bad =
        record({.fault = DuelFault::healing, .hash_interval = 10, .options = {.states = true}});
    EXPECT_EQ(gist_of(bisect_recordings(good, bad)), "desync 23 [] state.glow");
    EXPECT_EQ(gist_of(bisect_recording(bad, duel_game())), "desync 23 [] state.glow");
    EXPECT_EQ(gist_of(bisect_recording(good, duel_game())), "same");
    EXPECT_THAT(bisect_recording(good, duel_game(DuelFault::field)).writers, testing::ElementsAre("weapons"));
}

TEST_F(Bisect, SaysWhatSparseHashesAndKeyframesLeaveOpen) {
    const Replay good = record({.hash_interval = 10});
    const Replay bad = record({.fault = DuelFault::field, .hash_interval = 10, .options = {25}});
    const Bisection result = bisect_recordings(good, bad, {duel_game()});
    EXPECT_EQ(gist_of(result), "desync 30 [] state.damage");
    EXPECT_EQ(result.earliest_tick, 21U);
    EXPECT_EQ(result.fields_tick, 50U);
    EXPECT_THAT(result.notes, has_note(NoteKind::reproduces_one, 'A'));
    EXPECT_THAT(result.notes, has_note(NoteKind::state_missing));
    EXPECT_EQ(gist_of(bisect_recordings(good, bad, {duel_game(DuelFault::field), duel_game()})),
              "desync 23 [weapons] state.damage");
}

TEST_F(Bisect, TellsSetupFromDesyncAndIgnoresLayout) {
    const auto with_content = [&](const std::string& text) {
        return record({.setup = {.content = {{"guns.toml", text}}}});
    };
    const Replay plain = with_content("[gun]\ndamage = 3\n");
    EXPECT_EQ(gist_of(bisect_recordings(plain, with_content("# tuned\n[gun]\ndamage=3"))), "same");
    EXPECT_EQ(gist_of(bisect_recordings(plain, with_content("[gun]\ndamage = 4\n"))),
              "setup 0 [] guns.toml: gun.damage");
    EXPECT_EQ(gist_of(bisect_recordings(record(), record({.setup = {.seed = 1, .overrides = {{"k", "v"}}}}))),
              "setup 0 [] seed --set k");
}

TEST_F(Bisect, BlamesInputOnlyForLaterStates) {
    const auto edited = [&](Tick at, DuelFault fault) {
        return record({.fault = fault, .edit = [at](Tick tick, TickInput& input) {
                           if (tick != at) return;
                           input.values(1)[1] = 1;
                           input.add_command(0, Bytes{7});
                       }});
    };
    EXPECT_EQ(gist_of(bisect_recordings(record(), edited(22, DuelFault::field))),
              "input 22 [] player[0].commands[0] player[1].jump");
    EXPECT_EQ(gist_of(bisect_recordings(record(), edited(23, DuelFault::field))), "desync 23 []");
}

TEST_F(Bisect, ComparesTheCommonTicksAndRefusesNone) {
    trim(record({.fault = DuelFault::field, .options = {.states = true}}), folder_ / "part", {.from = 15});
    const Replay part(folder_ / "part");
    EXPECT_EQ(gist_of(bisect_recordings(record({.ticks = 20}), part)), "same");
    EXPECT_EQ(gist_of(bisect_recordings(record(), part, {duel_game()})), "desync 23 [] state.damage");
    EXPECT_THROW(bisect_recordings(record({.ticks = 10}), part), Error);
    EXPECT_THROW(bisect_recordings(record({.ticks = 15}), part), Error);
}

}  // namespace
}  // namespace lockstep::test
