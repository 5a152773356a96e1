#ifdef LOCKSTEP_WITH_ENET

#include <list>

#include <gmock/gmock.h>

#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/base/error.hpp>

#include "support/display.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Real processes on loopback, in a folder of their own. A line is the tool's arguments, for the shell.
class CliNetwork : public testing::Test {
protected:
    std::vector<std::string> words_of(const std::string& line) const {
        return {"env",
                "-C",
                folder_.path(),
                "-u",
                "LOCKSTEP_PASSWORD",
                "sh",
                "-c",
                "exec \"$0\" " + line,
                LOCKSTEP_REPLAYCLI};
    }
    Program& start(const std::string& line) { return programs_.emplace_back(words_of(line)); }

    /// Records into `host`.
    Program& host(const std::string& line) {
        Program& server = start("host --headless --port 0 --json -o host " + line);
        eventually([&] { return server.out().ends_with('\n') || !server.running(); });
        const std::string out = server.out();
        const std::size_t place = out.find("\"port\":");
        if (place == std::string::npos) throw std::runtime_error("the host named no port: " + server.err());
        port_ = std::to_string(std::stoi(out.substr(place + 7)));
        return server;
    }

    Program& join(const std::string& line, const std::string& address = "127.0.0.1") {
        return start("join " + address + ':' + port_ + " --headless --json " + line);
    }

    static bool says(Program& program, const std::string& text) {
        const auto said = [&] { return program.err().find(text) != std::string::npos; };
        eventually([&] { return said() || !program.running(); });
        return said();
    }

    /// Waits until a recording in progress has `ticks`.
    bool records(const std::string& file, Tick ticks) const {
        return eventually([&] {
            try {
                return Replay(folder_ / file).ticks() >= ticks;
            } catch (const Error&) {
                return false;
            }
        });
    }

    std::string output(const std::string& line) {
        Program& program = start(line);
        EXPECT_EQ(program.wait(), 0) << line << ": " << program.err();
        return program.out();
    }

    static std::string refusal(Program& program) {
        EXPECT_EQ(program.wait(), 2) << program.err();
        return program.err();
    }

    static void expect_exit(int status, const std::vector<Program*>& programs) {
        for (Program* program : programs)
            EXPECT_EQ(program->wait(), status) << program->out() << program->err();
    }

    /// The file verifies, and its hashes are a stretch of the host's.
    void expect_part_of_match(const std::string& file) {
        output("verify " + file);
        EXPECT_THAT(output("hashes host"), HasSubstr(output("hashes " + file))) << file;
    }

    TempDir folder_;
    std::string port_;

private:
    std::list<Program> programs_;
};

// Left to itself, the kernel would answer all three from 127.0.0.1.
TEST_F(CliNetwork, AHostOnEveryAddressAnswersFromTheOneThatWasDialled) {
    write_file(folder_ / "password", folder_.path().string());
    Program& server =
        host("outpost --bind 0.0.0.0 --password-file password --players 3 --ticks 30 --speed 10");
    EXPECT_THAT(refusal(start("host minimal --headless -o second --bind 127.0.0.4 --port " + port_)),
                HasSubstr("the port is in use"));
    std::vector<Program*> all{&server};
    for (const std::string address : {"127.0.0.1", "127.0.0.2", "127.0.0.3"})
        all.push_back(&join("--password-file password -o " + address, address));
    expect_exit(0, all);
    expect_part_of_match("127.0.0.3");
}

TEST_F(CliNetwork, EveryKindOfClientRecordsTheHashesOfALocalMatch) {
    const std::string header = "tick,player,move_x,move_y,aim,fire,use\n";
    write_file(folder_ / "all.csv", header +
                                        "0,0,127,0,0,1,0\n0,1,0,90,9000,0,0\n0,2,-5,5,1,0,0\n"
                                        "20,1,-127,0,300,1,0\n31,0,0,-60,40000,0,1\n45,2,99,99,7,1,0\n");
    write_file(folder_ / "one.csv", header + "0,0,0,90,9000,0,0\n20,0,-127,0,300,1,0\n");
    Program& server = host("outpost --seed 7 --players 3 --ticks 60 --speed 10");
    Program& watcher = join("--spectate --name Eve -o watcher");
    ASSERT_TRUE(says(watcher, "joined as Eve (spectator)"));
    Program& first = join("--inputs all.csv --predict -o first");
    ASSERT_TRUE(says(first, "joined as player 0"));
    Program& second = join("--inputs one.csv --exec \"'$0' serve outpost\" -o second");
    ASSERT_TRUE(says(second, "joined as player 1"));
    Program& thin = join("--inputs all.csv --thin -o thin");
    expect_exit(0, {&server, &watcher, &first, &second, &thin});

    output("record outpost --seed 7 --inputs all.csv --ticks 60 -o local");
    const std::string hashes = output("hashes local");
    for (const std::string file : {"host", "watcher", "first", "second", "thin"})
        EXPECT_EQ(output("hashes " + file), hashes) << file;
    output("verify host watcher first second thin");
    EXPECT_THAT(second.out(), HasSubstr(R"("slot":1,"ticks":60,)"));
    EXPECT_THAT(second.out(), HasSubstr(hashes.substr(hashes.size() - 17, 16)));
}

TEST_F(CliNetwork, TwoPlayersAtOneMachinePredictWithADelay) {
    write_file(folder_ / "pair.csv", "tick,player,move_x\n0,0,100\n0,1,-100\n");
    Program& server = host("outpost --players 3 --ticks 40 --speed 5");
    Program& single = join("--predict --max-prediction 3 -o single");
    ASSERT_TRUE(says(single, "joined as player 0"));
    Program& pair = join("--predict --local 2 --delay 2 --inputs pair.csv --ticket-file own -o pair");
    expect_exit(0, {&server, &single, &pair});
    EXPECT_THAT(pair.out(), HasSubstr(R"("slots":[1,2])"));
    const TickInput input = Replay(folder_ / "host").input(39);
    EXPECT_EQ(std::pair(input.values(1)[0], input.values(2)[0]), std::pair(100, -100));
    expect_part_of_match("pair");
}

TEST_F(CliNetwork, UnderADeadlineAFrozenClientHoldsNobodyUp) {
    Program& server = host("outpost --players 2 --speed 10 --deadline 0 --timeout 30");
    Program& steady = join("-o steady");
    Program& frozen = join("--timeout 30 -o frozen");
    ASSERT_TRUE(records("frozen", 10));
    frozen.signal(SIGSTOP);
    const bool went_on = records("steady", Replay(folder_ / "host").ticks() + 150);
    frozen.signal(SIGCONT);
    ASSERT_TRUE(went_on && records("frozen", Replay(folder_ / "host").ticks() + 30));
    server.signal(SIGINT);
    expect_exit(0, {&server, &steady, &frozen});
    EXPECT_THAT(server.err(), Not(HasSubstr("is gone")));
    EXPECT_THAT(frozen.out(), Not(HasSubstr(R"("replaced_inputs":0,)")));
}

TEST_F(CliNetwork, AFullDiskAtTheHostEndsItsRecordingAndNotTheMatch) {
    std::filesystem::create_symlink("/dev/full", folder_ / "host");
    Program& server = host("minimal --ticks 60 --speed 10");
    expect_exit(0, {&join("--ticks 60 -o client")});
    EXPECT_THAT(refusal(server),
                testing::AllOf(HasSubstr("the match goes on"), HasSubstr("its recording failed"),
                               HasSubstr("No space left")));
}

TEST_F(CliNetwork, AHostWhoseGameDiesTellsItsClients) {
    write_file(folder_ / "sim", "echo $$ >sim.id; exec '" LOCKSTEP_REPLAYCLI "' serve minimal");
    Program& server = host("--exec 'sh sim' --speed 10");
    Program& client = join("-o client");
    ASSERT_TRUE(records("client", 5));
    kill(std::stoi(read_file(folder_ / "sim.id")), SIGKILL);
    EXPECT_THAT(refusal(client), HasSubstr("the host has left"));
    expect_exit(2, {&server});
}

TEST_F(CliNetwork, AnEmptyPasswordOpensNoServer) {
    Program server({"env", "LOCKSTEP_PASSWORD=", LOCKSTEP_REPLAYCLI, "host", "minimal", "--headless",
                    "--port", "0", "-o", folder_ / "host"});
    EXPECT_THAT(refusal(server), HasSubstr("LOCKSTEP_PASSWORD is set and empty"));
    write_file(folder_ / "empty", "\n");
    for (const std::string option : {"--password ''", "--password-file empty"})
        EXPECT_THAT(refusal(start("host minimal --headless --port 0 -o host " + option)),
                    HasSubstr("password"));
}

TEST_F(CliNetwork, AHostWhosePlayersLeaveEarlyDoesNotPass) {
    Program& server = host("minimal --ticks 100000 --speed 10");
    expect_exit(0, {&join("--ticks 10 -o early")});
    EXPECT_THAT(refusal(server), HasSubstr("no player is left at tick"));
    expect_part_of_match("early");
}

TEST_F(CliNetwork, RefusalsSayWhyAndTheMatchGoesOn) {
    write_file(folder_ / "secret", "\xEF\xBB\xBFsesame\r\n");
    std::filesystem::copy(LOCKSTEP_OUTPOST_CONTENT, folder_ / "content",
                          std::filesystem::copy_options::recursive);
    std::ofstream(folder_ / "content/soldiers.toml", std::ios::app) << "\n[extra]\n";
    Program& server = host("outpost --ticks 20 --speed 10 --password-file secret");
    Program& guess = join("--password barley -o no");
    Program& other_content = join("--password sesame --content content -o no2");
    Program& other_game = join("--password sesame --game minimal -o no3");
    EXPECT_THAT(refusal(guess), HasSubstr("password"));
    EXPECT_THAT(guess.out(), HasSubstr("wrong_password"));
    EXPECT_THAT(refusal(other_content), HasSubstr("soldiers.toml"));
    EXPECT_THAT(refusal(other_game), HasSubstr("minimal"));
    EXPECT_THAT(refusal(start("host minimal --headless -o no --port " + port_)),
                HasSubstr("the port is in use"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "no"));

    expect_exit(0, {&join("--password sesame --name 'Zo\x1b[2J' -o yes"), &server});
    EXPECT_THAT(server.err(), HasSubstr("Zo\\u001b[2J (player 0) has joined"));
    EXPECT_THAT(server.err() + server.out() + read_file(folder_ / "host"), Not(HasSubstr("sesame")));
}

TEST_F(CliNetwork, MistakesAreFoundBeforeAnyoneWaits) {
    EXPECT_THAT(refusal(start("join nowhere --headless -o a")), HasSubstr("is not HOST:PORT"));
    EXPECT_THAT(refusal(start("join nowhere:65536 --headless -o a")), HasSubstr("from 1 to 65535"));
    const std::string serve = "host minimal --headless --port 0 ";
    EXPECT_THAT(refusal(start(serve + "-o missing/a")), HasSubstr("cannot write there"));
    EXPECT_THAT(refusal(start(serve + "--inputs a.csv -o a")), HasSubstr("takes no slot"));
    EXPECT_THAT(refusal(start(serve + "--players 2 --slots 1 -o a")), HasSubstr("--slots"));
    EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(CliNetwork, ALatePlayerComesAndGoesAndCtrlCEndsARelayedMatch) {
    Program& server = host("outpost --players 1 --slots 2 --speed 10 --relay");
    Program& early = join("-o early");
    ASSERT_TRUE(records("host", 20));
    Program& late = join("-o late");
    ASSERT_TRUE(records("late", 30));
    late.signal(SIGINT);
    expect_exit(0, {&late});
    write_file(folder_ / "glance", "earlier");
    EXPECT_THAT(refusal(join("--spectate --ticks 1 -o glance --force")),
                HasSubstr("before this client joined"));
    EXPECT_EQ(read_file(folder_ / "glance"), "earlier");
    EXPECT_FALSE(std::filesystem::exists(folder_ / "glance.unfinished"));
    server.signal(SIGINT);
    expect_exit(0, {&server, &early});
    EXPECT_GT(Replay(folder_ / "late").first_tick(), 0U);
    EXPECT_EQ(output("hashes early"), output("hashes host"));
    expect_part_of_match("late");
}

TEST_F(CliNetwork, AKilledClientTakesItsSlotAgainWithTheSameCommand) {
    Program& server = host("outpost --players 2 --speed 10");
    Program& stayer = join("-o stayer");
    ASSERT_TRUE(says(stayer, "joined as player 0"));
    Program& killed = join("-o own.replay");
    ASSERT_TRUE(records("own.replay", 20));
    killed.signal(SIGKILL);
    using std::filesystem::perms;
    EXPECT_EQ(std::filesystem::status(folder_ / "own.replay.ticket").permissions(),
              perms::owner_read | perms::owner_write);
    Program& stranger = join("-o no");
    EXPECT_THAT(refusal(stranger), HasSubstr("every slot is taken"));

    Program& back = join("-o own.replay");
    ASSERT_TRUE(says(back, "joined as player 1"));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder_ / "own.replay.previous"); }));
    ASSERT_TRUE(records("own.replay", 20));
    server.signal(SIGINT);
    expect_exit(0, {&server, &stayer, &back});
    EXPECT_THAT(back.out(), HasSubstr(R"("slot":1,)"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "own.replay.ticket"));
    EXPECT_EQ(Replay(folder_ / "own.part.replay").first_tick(), 0U);
    EXPECT_GT(Replay(folder_ / "own.replay").first_tick(), 0U);
    expect_part_of_match("own.part.replay");
    expect_part_of_match("own.replay");
}

TEST_F(CliNetwork, AMatchOfNoTicksReplacesNoFile) {
    write_file(folder_ / "host", "earlier");
    Program& server = host("outpost --players 2 --force");
    Program& idle = join("-o idle");
    ASSERT_TRUE(says(idle, "joined as player 0"));
    idle.signal(SIGSTOP);
    join("-o eager");
    ASSERT_TRUE(records("host", 0));
    server.signal(SIGINT);
    idle.signal(SIGKILL);
    EXPECT_THAT(refusal(server), HasSubstr("no tick was recorded"));
    EXPECT_THAT(server.out(), testing::AllOf(HasSubstr(R"("reason":"stopped")"), HasSubstr(R"("ok":false)")));
    EXPECT_EQ(read_file(folder_ / "host"), "earlier");
}

TEST_F(CliNetwork, AClientWhoseGameDiesStillReportsItsReplay) {
    Program& server = host("minimal --speed 10");
    write_file(folder_ / "sim", "echo $$ >sim.id; exec '" LOCKSTEP_REPLAYCLI "' serve minimal");
    Program& client = join("--exec 'sh sim' -o client");
    ASSERT_TRUE(records("client", 5));
    kill(std::stoi(read_file(folder_ / "sim.id")), SIGKILL);
    EXPECT_THAT(refusal(client), HasSubstr("the match so far is in client"));
    EXPECT_THAT(client.out(), testing::AllOf(testing::StartsWith(R"({"file":"client",)"),
                                             HasSubstr(R"("ending":null,"ok":false,"error":)")));
    server.signal(SIGINT);
    expect_exit(0, {&server});
}

TEST_F(CliNetwork, ADroppedClientConnectsAgainAndItsReplayHasNoGap) {
    Program& server = host("minimal --speed 10 --timeout 1");
    Program& client = join("-o client");
    ASSERT_TRUE(records("client", 10));
    client.signal(SIGSTOP);
    const bool dropped = says(server, "is gone");
    client.signal(SIGCONT);
    ASSERT_TRUE(dropped && says(server, "is back")) << server.err() << client.err();
    ASSERT_TRUE(records("client", Replay(folder_ / "host").ticks() + 10));
    server.signal(SIGTERM);
    expect_exit(0, {&server, &client});
    EXPECT_EQ(output("hashes client"), output("hashes host"));
}

TEST_F(CliNetwork, AServerThatDiesLeavesValidReplays) {
    Program& server = host("minimal --speed 10 --timeout 2 --grace 0");
    Program& client = join("--timeout 1 -o client");
    ASSERT_TRUE(records("client", 20) && records("host", 20));
    // Stopped, it keeps its port, so nothing else can get what the clients still send.
    server.signal(SIGSTOP);
    EXPECT_THAT(refusal(join("--timeout 1 -o no")), HasSubstr("no server answered"));
    EXPECT_THAT(refusal(client), HasSubstr("the match so far is in client"));
    server.signal(SIGKILL);
    server.wait();
    EXPECT_THAT(output("info --json client"), HasSubstr(R"("complete":true)"));
    output("verify client host");
}

TEST_F(CliNetwork, ADesyncLeavesABundleThatBisectOpens) {
    Program& server = host("desyncs --level wall-clock --ticks 200 --speed 10");
    Program& client = join("--name Ada -o client");
    expect_exit(1, {&server, &client});
    EXPECT_THAT(server.err(), HasSubstr("Ada (player 0) is wrong"));
    EXPECT_THAT(client.err(), HasSubstr("this machine is wrong"));
    EXPECT_THAT(server.out(), HasSubstr(R"("bundles":["host.desync-)"));
    EXPECT_EQ(output("hashes client"), output("hashes host"));
    Program& bisect = start("bisect host.desync-*.bundle");
    EXPECT_EQ(bisect.wait(), 1) << bisect.err();
    EXPECT_THAT(bisect.out(), HasSubstr("gold"));
}

#ifdef LOCKSTEP_WITH_SFML

TEST_F(CliNetwork, AWindowWaitsInTheLobbyThenPlaysAndPauses) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    Program& server = host("outpost --players 2 --speed 2 --timeout 30");
    Display display;
    std::vector<std::string> words = words_of("join 127.0.0.1:" + port_ + " -o window");
    // Mesa's OpenGL driver leaks a few blocks.
    words.insert(words.begin(), "LSAN_OPTIONS=detect_leaks=0");
    Program& window = display.start(words, "outpost - lobby");
    ASSERT_TRUE(says(window, "joined as player 0"));
    display.xdotool({"keydown", "d"});
    Program& bot = join("-o bot");
    ASSERT_TRUE(records("host", 20));
    ASSERT_TRUE(display.wait_for_title("tick"));
    display.xdotool({"key", "f"});
    const std::string follow = "order{kind=follow goal={x=0 y=0} target=none}";
    ASSERT_TRUE(eventually([&] { return output("inputs host").find(follow) != std::string::npos; }));
    display.xdotool({"key", "p"});
    ASSERT_TRUE(display.wait_for_title("paused"));
    display.xdotool({"key", "Escape"});
    expect_exit(0, {&window});
    server.signal(SIGINT);
    expect_exit(0, {&server, &bot});
    EXPECT_EQ(Replay(folder_ / "host").input(19).values(0)[0], 127);
    expect_part_of_match("window");
}

#endif

}  // namespace
}  // namespace lockstep::test

#endif
