#include <iostream>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/fuzz/fuzz.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>

#include "cli/tool.hpp"
#include "fuzz/vault_game.hpp"
#include "support/errors.hpp"
#include "support/faults.hpp"

namespace lockstep::test {
namespace {

GameFactory vault_in_process(const std::string& fault) {
    return [fault](const RemoteOptions&) { return vault_game(fault); };
}

std::string vault_command(const std::string& fault) {
    return platform::command_line({LOCKSTEP_VAULT_SIM}) + ' ' + fault;
}

/// Four players who press and turn at random. The vault first opens in the last tenth of the match or later,
/// and the match goes on until it has.
Playthrough busy_match(std::uint64_t seed, std::uint32_t ticks, const std::string& level = "solo") {
    const Game game = vault_game();
    Playthrough play{.setup = {.seed = seed, .level = level, .players = 4}};
    Vault vault(play.setup, "");
    Random random(seed, "hands");
    TickInput held(4, game.info.controls);
    while (play.inputs.size() < ticks || vault.opened() == 0) {
        TickInput input = held;
        for (std::uint32_t player = 0; player < 4; ++player) {
            const std::span<std::int32_t> values = input.values(player);
            if (random.below(3) == 0) values[random.below(3)] ^= 1;
            if (random.below(6) == 0) values[Vault::dial] = random.between(-126, 127);
        }
        Vault next = vault;
        next.step(input);
        if (next.opened() > 0 && play.inputs.size() < ticks - ticks / 10) continue;
        vault = next;
        held = input;
        play.inputs.push_back(input);
    }
    return play;
}

Playthrough match_with_an_order(const Bytes& order) {
    Playthrough play{.setup = {.level = "solo"}};
    play.inputs.assign(5, TickInput(1, vault_game().info.controls));
    play.inputs[3].add_command(0, order);
    return play;
}

Shrunk must_shrink(const std::string& fault, const Playthrough& play, const ShrinkOptions& options = {}) {
    const std::optional<Shrunk> shrunk = shrink(vault_in_process(fault), play, options);
    if (!shrunk) throw Error("the match does not fail");
    return *shrunk;
}

TEST(Fault, IsOneBugWhateverItsNumbers) {
    const Fault first{FaultKind::exception, 5, 6, "unit 12 at -3.5, 0x7ffe", "move"};
    EXPECT_EQ(first.identity(), (Fault{FaultKind::exception, 9, 10, "unit 7 at 4, 0xa0", "move"}.identity()));
    EXPECT_NE(first.identity(), (Fault{FaultKind::exception, 5, 6, first.name, "aim"}.identity()));
    EXPECT_NE((Fault{.name = "signal 6"}.identity()), (Fault{.name = "signal 11"}.identity()));
    EXPECT_NE((Fault{.where = "in its bot"}.identity()), (Fault{.where = "in an invariant"}.identity()));
}

TEST(Shrink, FindsThreePressesInTenMinutesOfFourPlayers) {
    for (const std::uint64_t seed : {1U, 2U}) {
        const Shrunk shrunk = must_shrink("throw", busy_match(seed, 9000));
        std::cout << "seed " << seed << ": " << shrunk.before.rows << " rows to " << shrunk.after.rows
                  << " in " << shrunk.trials << " trials\n";
        EXPECT_GT(shrunk.before.rows, 10'000U);
        EXPECT_LE(shrunk.after.rows, 10U);
        EXPECT_LE(shrunk.after.ticks, 10U);
        EXPECT_EQ(shrunk.after.players, 1U);
        EXPECT_EQ(shrunk.fault.system, "lock");
        EXPECT_TRUE(shrunk.finished);
    }
}

TEST(Shrink, KeepsThePlayersThatItNeedsAndTheLeastValues) {
    const Shrunk shrunk = must_shrink("invariant", busy_match(3, 600, "relay"));
    EXPECT_EQ(shrunk.fault.name, "shut");
    EXPECT_EQ(shrunk.after.players, 4U);
    EXPECT_EQ(shrunk.after.rows, 3U);
    EXPECT_EQ(shrunk.play.inputs.back().values(3)[Vault::dial], 100);
}

TEST(Shrink, DoesNotSlipToAnotherFailure) {
    // With fewer than three players, the same presses throw instead.
    const Playthrough play = busy_match(4, 50);
    const GameFactory game = [](const RemoteOptions&) {
        Game vault = vault_game("invariant");
        vault.create = [](const lockstep::Setup& setup) {
            return vault_game(setup.players < 3 ? "throw" : "invariant").create(setup);
        };
        return vault;
    };
    const Shrunk shrunk = shrink(game, play).value_or(Shrunk{});
    EXPECT_EQ(shrunk.fault.kind, FaultKind::invariant);
    EXPECT_EQ(shrunk.after.players, 3U);
}

TEST(Shrink, ShortensCommandsAndWritesThem) {
    const TempDir folder;
    const Shrunk shrunk = must_shrink("", match_with_an_order({0xff, 1, 2, 3, 4}));
    ASSERT_EQ(shrunk.play.inputs.size(), 1U);
    EXPECT_EQ(shrunk.play.inputs[0].command(0).bytes.size(), 1U);
    write_shrunk_case(shrunk, vault_game(), folder / "a.case.toml");
    EXPECT_TRUE(run_case(read_case(folder / "a.case.toml"), vault_game()).failure);
}

TEST(Shrink, GivesItsBestSoFarWhenStopped) {
    ShrinkOptions options;
    options.progress = [](std::uint64_t trials, std::uint64_t) {
        if (trials == 6) throw Cancelled();
    };
    const Shrunk shrunk = must_shrink("throw", busy_match(5, 300), options);
    EXPECT_FALSE(shrunk.finished);
    EXPECT_EQ(shrunk.trials, 6U);
    EXPECT_LT(shrunk.after.rows, shrunk.before.rows);
    EXPECT_EQ(must_shrink("throw", shrunk.play).fault.identity(), shrunk.fault.identity());
}

struct RefittedVault : Vault {
    explicit RefittedVault(const lockstep::Setup& setup) : Vault(setup, "") {}
    std::int32_t alarm = 0;
    LOCKSTEP_FIELDS(alarm)
};

TEST(Shrink, RefusesTwoBuildsWithOtherFieldListsOrControls) {
    Game other{vault_game().info, [](const lockstep::Setup& setup) {
                   return std::make_unique<StructSimulation<RefittedVault>>(setup);
               }};
    const auto refusal = [&] {
        return error_of([&] { must_shrink("", match_with_an_order({1}), {.against = other}); });
    };
    EXPECT_THAT(refusal(), HasSubstr("different field lists"));
    other.info.controls.pop_back();
    EXPECT_THAT(refusal(), HasSubstr("different controls"));
}

TEST(Fuzz, KeepsEachDistinctFailureOnceAndRepeatsItself) {
    const TempDir folder;
    const FuzzOptions options{.runs = 60, .ticks = 300, .audit_every = 0, .folder = folder / "found"};
    const FuzzResult result = fuzz(vault_in_process("two"), options);
    ASSERT_EQ(result.failures.size(), 2U);
    const FuzzResult again = fuzz(vault_in_process("two"), options);
    EXPECT_EQ(again.ticks, result.ticks);
    EXPECT_GT(result.failures[0].count + result.failures[1].count, 2U);
    for (const FuzzFailure& failure : result.failures) {
        const Playthrough play = read_playthrough(Replay(failure.replay), vault_game().info);
        EXPECT_EQ(play.inputs.size(), failure.fault.steps);
        EXPECT_EQ(must_shrink("two", play).fault.identity(), failure.fault.identity());
    }
}

TEST(Fuzz, TakesAnyExceptionOfAGameInThisProcessForItsFault) {
    const TempDir folder;
    const FuzzResult result = fuzz(vault_in_process("range"),
                                   {.runs = 20, .ticks = 300, .audit_every = 0, .folder = folder.path()});
    ASSERT_EQ(result.failures.size(), 1U);
    const Shrunk shrunk =
        must_shrink("range", read_playthrough(Replay(result.failures[0].replay), vault_game().info));
    EXPECT_EQ(shrunk.fault.identity(),
              (Fault{FaultKind::exception, 0, 0, "no such door", "lock"}.identity()));
}

TEST(Fuzz, TakesAnExceptionInTheBotForAFaultAndNotARefusal) {
    const TempDir folder;
    const FuzzResult result = fuzz(vault_in_process("bot-throw"),
                                   {.runs = 10, .ticks = 60, .audit_every = 0, .folder = folder.path()});
    EXPECT_EQ(result.refused, 0U);
    ASSERT_EQ(result.failures.size(), 1U);
    EXPECT_EQ(result.failures[0].fault.text(), "exception at tick 40, in its bot: no such tactic");
}

TEST(Fuzz, FindsByMutationWhatNoNewMatchReaches) {
    const TempDir folder;
    FuzzOptions options{.runs = 400, .ticks = 5, .audit_every = 0, .folder = folder.path()};
    EXPECT_TRUE(fuzz(vault_in_process(""), options).ok());
    options.corpus = {match_with_an_order({1})};
    const FuzzResult result = fuzz(vault_in_process(""), options);
    EXPECT_EQ(result.mutated, 200U);
    ASSERT_EQ(result.failures.size(), 1U);
    EXPECT_EQ(result.failures[0].fault.name, "no such order");
}

/// The commands, on games in real processes.
class CliSearch : public Tool {
protected:
    CliSearch() { record_playthrough(busy_match(6, 60), vault_game(), "match.replay"); }

    Outcome fuzz_vault(const std::string& fault, Words words) {
        words.insert(words.begin(), {"fuzz", "--exec", vault_command(fault), "--level", "solo", "--players",
                                     "4", "--ticks", "200", "--json"});
        return call(words);
    }

    static CaseResult run_shrunk(const std::string& fault) {
        return run_case(read_case("match.min.case.toml"), remote_game(vault_command(fault)));
    }
};

TEST_F(CliSearch, PassesASoundGameAndKeepsNothing) {
    const Outcome outcome = fuzz_vault("", {"--runs", "4", "--corpus", ".", "--check", "restore"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(R"("ok":true,"runs":4,"mutated":2,"audited":1)"));
    EXPECT_FALSE(std::filesystem::exists("fuzz-failures"));
}

TEST_F(CliSearch, OutlivesEachKindOfFault) {
    const std::vector<std::array<std::string, 3>> faults{
        {"crash", "crash", R"("system":"lock","name":")" + std::string(test::crash_text)},
        {"start", "crash", R"("tick":0,"system":null)"},
        {"throw", "exception", "the door jams"},
        {"invariant", "invariant", R"("name":"shut")"},
        {"inspect", "crash", R"("where":"in an invariant")"},
        {"unsaved", "audit", R"("name":"restore")"}};
    for (const auto& [fault, kind, words] : faults) {
        const Outcome outcome =
            fuzz_vault(fault, {"--runs", "3", "--audit-every", "1", "--check", "restore", "-o", fault});
        EXPECT_EQ(outcome.status, 1) << fault << outcome.err;
        EXPECT_THAT(outcome.out, HasSubstr(R"("kind":")" + kind));
        EXPECT_THAT(outcome.out, HasSubstr(words));
        EXPECT_FALSE(std::filesystem::is_empty(fault));
    }
}

TEST_F(CliSearch, LeadsFromAFailureInTheBotToACaseThatRepeatsIt) {
    write_file("bots.case.toml", "game = \"vault\"\nbots = true\nticks = 60\n");
    for (const std::string fault : {"bot-crash", "bot-throw", "bot-at-once"}) {
        const auto names_it =
            HasSubstr(fault == "bot-at-once" ? "at tick 0, in its bot: " : "at tick 40, in its bot: ");
        const std::string command = vault_command(fault);
        const Outcome found = call(
            {"fuzz", "--exec", command, "--runs", "6", "--ticks", "60", "--audit-every", "0", "-o", fault});
        EXPECT_EQ(found.status, 1) << found.err;
        EXPECT_THAT(found.out, testing::AllOf(names_it, HasSubstr(" --check queries")));
        const std::string kept = std::filesystem::directory_iterator(fault)->path().string();
        EXPECT_THAT(output_of({"shrink", kept, "--exec", command, "--check", "queries"}), names_it);

        const Outcome refused = call({"shrink", "bots.case.toml", "--exec", command});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("bots.case.toml: "), names_it));
    }
}

TEST_F(CliSearch, BisectSaysWhichBuildDoesNotStart) {
    const auto against = [&](const std::string& fault) {
        return call(
            {"bisect", "match.replay", "--exec", vault_command(""), "--against", vault_command(fault)});
    };
    for (const Outcome& crashed :
         {against("start"), call({"bisect", "match.replay", "--exec", vault_command("start")})}) {
        EXPECT_EQ(crashed.status, 1) << crashed.err;
        EXPECT_THAT(crashed.out, HasSubstr("B failed: the game's process failed at tick 0, at its start: "));
    }
    const Outcome refused = against("refuse");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("the vault is closed today (build B)"));
}

TEST_F(CliSearch, ReportsAHang) {
    const Outcome outcome = fuzz_vault("hang", {"--runs", "1", "--timeout", "0.4"});
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(R"("kind":"hang")"));
}

TEST_F(CliSearch, StopsFuzzingWhenTheTimeIsUp) {
    auto now = std::chrono::steady_clock::time_point{};
    environment_.now = [&] { return now += std::chrono::seconds(1); };
    const Outcome outcome = fuzz_vault("", {"--seconds", "10", "--audit-every", "0"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out,
                testing::AllOf(testing::ContainsRegex(R"("runs":.,)"), Not(HasSubstr(R"("runs":0,)"))));
}

TEST_F(CliSearch, ShrinksACrashToACaseThatFailsUntilItIsFixed) {
    EXPECT_THAT(output_of({"shrink", "match.replay", "--exec", vault_command("crash"), "--json"}),
                HasSubstr(R"("after":{"ticks":3,"players":1,"rows":3})"));
    EXPECT_TRUE(run_shrunk("crash").failure);
    EXPECT_TRUE(run_shrunk("").ok());
}

TEST_F(CliSearch, ShrinksAnExpectationAndKeepsOnlyThatOne) {
    write_file("match.case.toml", R"(game = "vault"
replay = "match.replay"
expect = [{ field = "state.opened", min = 0, at = 59 }, { field = "state.gold", max = 5, always = true, to = )" +
                                      std::to_string(Replay("match.replay").last_tick()) + " }]");
    EXPECT_THAT(output_of({"shrink", "match.case.toml", "--exec", vault_command("")}),
                HasSubstr("3 input rows"));
    const CaseResult result = run_shrunk("");
    EXPECT_EQ(result.checked, 1U);
    ASSERT_EQ(result.failures.size(), 1U);
    EXPECT_THAT(result.failures[0].message, HasSubstr("state.gold"));
}

TEST_F(CliSearch, ShrinksADesyncToAReplayOfTheOtherBuild) {
    const std::string report = output_of(
        {"shrink", "match.replay", "--exec", vault_command("desync"), "--against", vault_command("")});
    EXPECT_THAT(report, HasSubstr("desync at tick 3, in system `lock`: state.gold"));
    const Replay replay(read_case("match.min.case.toml").replay);
    EXPECT_TRUE(verify(replay, vault_game()).ok());
    EXPECT_TRUE(verify(replay, vault_game("desync")).first_difference);
}

TEST_F(CliSearch, RefusesWhatItCannotDo) {
    const std::string sound = vault_command("");
    EXPECT_THAT(refusal_of({"shrink", "match.replay", "--exec", sound}), HasSubstr("does not fail"));
    EXPECT_THAT(refusal_of({"shrink", "match.replay", "--exec", sound, "-o", "match.toml"}),
                HasSubstr("match.replay is an input"));
    EXPECT_THAT(refusal_of({"fuzz"}), HasSubstr("--exec"));
    EXPECT_THAT(refusal_of({"fuzz", "--exec", vault_command("refuse"), "--runs", "2"}),
                HasSubstr("closed today"));
    record("tally.replay");
    EXPECT_THAT(refusal_of({"fuzz", "--exec", sound, "--corpus", "tally.replay"}), HasSubstr("'tally'"));
}

}  // namespace
}  // namespace lockstep::test
