#include <sstream>

#include <gmock/gmock.h>
#include <outpost/game.hpp>

#include <lockstep/cli/run.hpp>
#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/system.hpp>
#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/scene.hpp>

#include "support/errors.hpp"
#include "support/faults.hpp"
#include "support/temp_dir.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace lockstep {
namespace {

using testing::HasSubstr;

std::string faulty(const std::string& fault) {
    return platform::command_line({LOCKSTEP_FAULTY_SIM}) + ' ' + fault;
}
const std::string outpost_sim = platform::quote_word(LOCKSTEP_OUTPOST_SIM);

/// Empty if Python is not installed.
std::string python_server() {
    return platform::find_program("python3").empty()
               ? ""
               : "python3 " + platform::quote_word(LOCKSTEP_PYTHON_SERVER);
}

class Remote : public testing::Test {
#ifndef _WIN32
public:
    ~Remote() override { EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left"; }
#endif

protected:
    int tool(const std::vector<std::string>& words) {
        said_.str("");
        return cli::run(words, {}, {said_, said_});
    }
    void record(const std::string& command) {
        ASSERT_EQ(tool({"record", "--exec", command, "--ticks", "1000", "-o", file_}), 0) << said_.str();
    }
    static Hash hash_after_a_step(const Game& game) {
        const auto simulation = game.start({});
        simulation->step(TickInput(1, game.info.controls));
        return simulation->hash();
    }

    test::TempDir folder_;
    std::string file_ = (folder_ / "match.replay").string();
    std::ostringstream said_;
};

TEST_F(Remote, SystemsAreTimedInTheGamesProcess) {
    ASSERT_EQ(tool({"record", "--exec", outpost_sim, "--ticks", "20", "-o", file_}), 0) << said_.str();
    EXPECT_EQ(tool({"profile", file_, "--exec", outpost_sim, "--from", "5", "--json"}), 0);
    EXPECT_THAT(said_.str(), HasSubstr(R"("whole_ticks":false,"first_difference":null)"));
    EXPECT_THAT(said_.str(), HasSubstr(R"("name":"timers")"));
    EXPECT_EQ(tool({"profile", file_, "--exec", outpost_sim, "--trace", file_}), 2);
    EXPECT_THAT(said_.str(), HasSubstr("is an input of this command"));
}

TEST_F(Remote, AServerThatCannotTimeItselfGivesWholeTicks) {
    const std::string server = python_server();
    if (server.empty()) GTEST_SKIP() << "python3 is not installed";
    record(server);
    EXPECT_EQ(tool({"profile", file_, "--exec", server, "--to", "10"}), 0);
    EXPECT_THAT(said_.str(), HasSubstr("these are whole ticks"));
    EXPECT_THAT(said_.str(), HasSubstr("10 ticks in"));
}

TEST_F(Remote, EveryAbilityGivesWhatItGivesInProcess) {
    const Game game = remote_game(outpost_sim);
    GameInfo expected = outpost::game().info;
    EXPECT_NE(game.info.build, expected.build) << "two programs have two ids";
    expected.build = game.info.build;
    ASSERT_TRUE(game.info == expected);
    const auto far = game.start({});
    const auto near = outpost::game().start({});
    Bots far_bots(1, 1, game.info.controls);
    Bots near_bots(1, 1, game.info.controls);
    const Snapshot start = near->snapshot();
    for (int i = 0; i < 30; ++i) {
        far->think();
        far->step(far_bots.next(*far));
        near->step(near_bots.next(*near));
    }
    const auto observe = [&](Simulation& simulation) {
        std::vector<TracedSystem> systems;
        simulation.trace(TickInput(1, game.info.controls), {.states = true},
                         [&](TracedSystem system) { systems.push_back(std::move(system)); });
        Scene scene;
        simulation.scene(scene);
        Random random(1, "probe");
        if (simulation.abilities().probe) simulation.probe(random);
        return std::vector{hash_of(systems),
                           hash_of(scene),
                           hash_of(random),
                           hash_of(simulation.snapshot()),
                           hash_of(simulation.events()),
                           hash_of(simulation.violations())};
    };
    EXPECT_EQ(observe(*far), observe(*near));
    far->migrate(start.fields());
    EXPECT_EQ(far->hash(), game.start({})->hash());
    EXPECT_THROW(far->restore(Bytes{1, 2, 3}), Error);
    far->restore(near->snapshot().state);
    EXPECT_EQ(far->tick(), 31U);
    EXPECT_EQ(far->hash(), near->hash());
}

TEST_F(Remote, AFailureInsideABatchHasItsExactTick) {
    record(faulty(""));
    for (const auto& [fault, cause] :
         {std::pair{"kill", test::crash_text}, {"exit", "status 0"}, {"throw", "out of ammo"}}) {
        EXPECT_EQ(tool({"verify", file_, "--exec", faulty(fault)}), 1);
        EXPECT_THAT(said_.str(), testing::AllOf(HasSubstr("FAILED at tick 700"), HasSubstr(cause)));
    }
    EXPECT_EQ(tool({"verify", file_, "--exec", faulty("create")}), 1);
    EXPECT_THAT(said_.str(), HasSubstr("FAILED at tick 0"));
}

TEST_F(Remote, AHangHasItsExactTick) {
    record(faulty(""));
    const RemoteOptions options{.timeout = std::chrono::seconds(1), .start_timeout = std::chrono::minutes(1)};
    const Verification result = verify(Replay(file_), remote_game(faulty("hang"), options));
    ASSERT_TRUE(result.failure);
    EXPECT_EQ(result.failure->tick, 700U);
    EXPECT_THAT(result.failure->message, HasSubstr("hung"));
}

TEST_F(Remote, PrintsAndBannersDoNoHarm) {
    record(faulty(""));
    EXPECT_EQ(
        tool({"verify", file_, "--exec", platform::shell_command("echo Welcome && " + faulty("print"))}), 0)
        << said_.str();
}

TEST_F(Remote, ACommandThatIsNotTheGameIsTrouble) {
    record(faulty(""));
    std::vector<std::string> commands{"./no-such-program", platform::shell_command("exit 0")};
    if (!platform::is_windows)
        commands.insert(commands.end(), {"yes", R"(printf '\0LOCKSTEP-SERVE\0\2\0\0\0')"});
    for (const std::string& command : commands) {
        EXPECT_EQ(tool({"verify", file_, "--exec", command}), 2);
        EXPECT_THAT(said_.str(), testing::AnyOf(HasSubstr("serves no game"), HasSubstr("no such program")));
    }
    EXPECT_EQ(tool({"verify", file_, "--exec", outpost_sim}), 2);
    EXPECT_THAT(said_.str(), HasSubstr("--exec serves 'outpost'"));
}

TEST_F(Remote, BadInputIsRefusedAndTheMatchGoesOn) {
    const Game game = remote_game(faulty(""));
    const auto simulation = game.start({});
    EXPECT_THROW(simulation->step(TickInput(2, game.info.controls)), Error);
    TickInput input(1, game.info.controls);
    input.values(0)[0] = 7;
    EXPECT_THAT(test::error_of([&] { simulation->step(input); }), HasSubstr("outside 0 to 1"));
    Random random;
    EXPECT_THAT(test::error_of([&] { simulation->bot(0, random, input); }), HasSubstr("outside 0 to 1"));
    simulation->step(TickInput(1, game.info.controls));
    EXPECT_EQ(simulation->tick(), 1U);
}

TEST_F(Remote, OnlyAReusedProcessRemembersEarlierMatches) {
    for (const bool reuse : {false, true}) {
        const Game game = remote_game(faulty("static"), {.reuse_process = reuse});
        EXPECT_EQ(game.start({})->hash(), 0U);
        EXPECT_EQ(game.start({})->hash(), reuse ? 1U : 0U);
    }
}

TEST_F(Remote, APlayerThatRanAheadCanStillGoAnywhere) {
    record(outpost_sim);
    Player player(Replay(file_), remote_game(outpost_sim));
    player.run_ahead(1000);
    EXPECT_TRUE(player.step());
    EXPECT_THROW(player.simulation().snapshot(), Error);
    EXPECT_TRUE(player.run_to(20));
    EXPECT_EQ(player.simulation().snapshot().tick, 20U);
    EXPECT_TRUE(player.seek(950));
}

TEST_F(Remote, APlayerThatRanAheadGivesViolationsToThoseWhoWantThem) {
    record(outpost_sim);
    Player player(Replay(file_), remote_game(outpost_sim));
    player.run_ahead(40, Hashing::every_tick, true);
    while (player.tick() < 40) {
        ASSERT_TRUE(player.step());
        if (player.tick() % 3 == 0) {
            EXPECT_TRUE(player.simulation().violations().empty());
        }
    }
    EXPECT_EQ(player.simulation().snapshot().tick, 40U);
    player.run_ahead(60, Hashing::every_tick, true);
    EXPECT_TRUE(player.step());
    EXPECT_TRUE(player.seek(55));
}

TEST_F(Remote, InvariantsThatAreAskedAheadKeepTheirTickAndAStepsOwnError) {
    record(faulty(""));
    const auto checked = [&](const char* fault) {
        return verify(Replay(file_), remote_game(faulty(fault)), {.invariants = true});
    };
    EXPECT_TRUE(checked("").ok());
    EXPECT_EQ(checked("invariant").broken_invariant.value().tick, 700U);
    EXPECT_THAT(checked("throw").failure.value().message, testing::HasSubstr("out of ammo"));
}

TEST_F(Remote, AFailureOutsideAStepIsNotBlamedOnAnInput) {
    record(faulty(""));
    const auto failure_of = [&](const char* fault) {
        return verify(Replay(file_), remote_game(faulty(fault)), {.invariants = true}).failure.value();
    };
    for (const char* fault : {"kill-invariant", "throw-invariant"}) {
        const GameFailure failure = failure_of(fault);
        EXPECT_THAT(failure.message, testing::HasSubstr("failed at tick 700, in an invariant: "));
        EXPECT_FALSE(failure.in_step);
    }
    EXPECT_THAT(failure_of("create").message, testing::HasSubstr("failed at tick 0, at its start: "));
    EXPECT_THAT(failure_of("kill").message, testing::HasSubstr("failed on the input of tick 700: "));
}

TEST_F(Remote, AServerThatCannotBeAskedAheadHasItsInvariantsCheckedTickByTick) {
    if (python_server().empty()) GTEST_SKIP() << "Python is not installed";
    record(faulty(""));
    const auto checked = [&](const char* fault) {
        const std::string without_request =
            "python3 " + platform::quote_word(LOCKSTEP_UNKNOWN_REQUEST) + " 36 | ";
        return verify(Replay(file_), remote_game(without_request + faulty(fault)), {.invariants = true});
    };
    EXPECT_TRUE(checked("").ok());
    EXPECT_EQ(checked("invariant").broken_invariant.value().tick, 700U);
}

TEST_F(Remote, ADisturbanceChangesAddressesAndNumbers) {
    EXPECT_THAT(test::error_of([] { hash_after_a_step(remote_game(faulty("numbers"))); }), "1234.5 0.500000");
    const auto numbers_in = [](const char* locale) {
        return test::error_of(
            [&] { hash_after_a_step(remote_game(faulty("numbers"), {.disturbance = {.locale = locale}})); });
    };
#ifndef _WIN32  // MinGW has no locale of that name, so an audit lists `locale.c` as skipped.
    EXPECT_EQ(numbers_in("de_DE.UTF-8"), "1.234,5 0,500000");
#endif
    EXPECT_EQ(numbers_in("xx_XX"), "1.234,5 0.500000");
#if !defined(__SANITIZE_ADDRESS__)  // It holds freed blocks back.
    const auto order = [](std::uint64_t seed) {
        return hash_after_a_step(remote_game(faulty("addresses"), {.disturbance = {.heap_seed = seed}}));
    };
    EXPECT_FALSE(order(1) == order(2) && order(2) == order(3));
#endif
}

TEST_F(Remote, BreakAtTrapsInTheStepThatLeadsToItsTick) {
    record(faulty(""));
    EXPECT_EQ(tool({"verify", file_, "--exec", (platform::is_windows ? "" : "ulimit -c 0; ") + faulty(""),
                    "--break-at", "300"}),
              1);
    EXPECT_THAT(said_.str(),
                HasSubstr(std::string("of tick 299: it was killed by ") + test::breakpoint_text));
    EXPECT_EQ(tool({"verify", file_, "--exec", faulty(""), "--break-at", "300:stap"}), 2);
    EXPECT_THAT(said_.str(), HasSubstr("no system 'stap'"));
}

TEST_F(Remote, AServerInAnotherLanguageWorksAndItsNonsenseHasATick) {
    const std::string server = python_server();
    if (server.empty()) GTEST_SKIP() << "python3 is not installed";
    record(server);
    EXPECT_EQ(tool({"verify", file_, "--exec", server}), 0) << said_.str();
    EXPECT_EQ(tool({"verify", file_, "--exec", server + " 612"}), 1);
    EXPECT_THAT(said_.str(), HasSubstr("of tick 612: it broke the protocol"));
}

}  // namespace
}  // namespace lockstep
