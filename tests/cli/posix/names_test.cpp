#include <nlohmann/json.hpp>

#include <lockstep/sim/struct_game.hpp>

#include "cli/process.hpp"

namespace lockstep::test {
namespace {

/// It would be an option, a formula, a command, markup, a terminal escape and a line of its own.
constexpr const char* odd_name =
    "-=@+'\"\\$(touch ran)`touch ran`<x>&]]>\x1b[2J\r\nFORGED\xc2\x9b\xe2\x80\xae\xef\xbf\xbf\xff";

/// Its field, its text, its system and its exception all have that name.
struct OddState {
    explicit OddState(const Setup& /*setup*/) {}

    void step(const TickInput& /*input*/) {
        begin_system(odd_name);
        if (fault == "throw" && steps == 5) throw Error(odd_name);
        steps += fault == "drift" ? 2 : 1;
    }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp(odd_name, steps) &
            boost::serialization::make_nvp("text", text);
    }

    std::string fault;
    std::string text = odd_name;
    std::int32_t steps = 0;
};

Game odd_game(const std::string& fault) {
    const GameInfo info{.name = odd_name,
                        .version = odd_name,
                        .controls = {{"push"}},
                        .levels = {odd_name},
                        .settings = {odd_name}};
    return {info, [fault](const Setup& setup) {
                auto simulation = std::make_unique<StructSimulation<OddState>>(setup);
                simulation->state().fault = fault;
                return simulation;
            }};
}

class CliNames : public CliProcess {
protected:
    CliNames() { environment_.serve_command = "'" LOCKSTEP_REPLAYCLI "' serve"; }
    void TearDown() override { EXPECT_FALSE(std::filesystem::exists("ran")); }

    static void expect_plain(const std::string& text) {
        for (const char* raw : {"\x1b", "\r", "\nFORGED", "\xc2\x9b", "\xe2\x80\xae", "\xff"})
            EXPECT_THAT(text, Not(HasSubstr(raw)));
    }

    /// Runs a command with `--json` and then without, and returns the second run's results.
    std::string sweep(int status, const Words& words) {
        SCOPED_TRACE(testing::PrintToString(words));
        Words with_json = words;
        with_json.insert(with_json.begin() + 1, "--json");
        const Outcome json = call(with_json);
        std::istringstream lines(json.out);
        for (std::string line; std::getline(lines, line);) EXPECT_TRUE(nlohmann::json::accept(line)) << line;
        const Outcome text = call(words);
        for (const Outcome& outcome : {json, text}) {
            EXPECT_EQ(outcome.status, status) << outcome.err;
            EXPECT_THAT(outcome.out + outcome.err, HasSubstr("FORGED"));
            expect_plain(outcome.out + outcome.err);
        }
        return text.out;
    }

    /// The words that bash makes of the rest of the line that has `command`, each in brackets.
    std::string pasted(const std::string& report, const std::string& command) const {
        const std::size_t at = report.find(command);
        if (at == std::string::npos) return "no " + command + " in " + report;
        write_file("pasted", "printf '[%s]' " + report.substr(at, report.find('\n', at) - at));
        return shell("bash pasted").out;
    }

    const std::string name_ = odd_name;
    const std::string file_ = name_ + ".replay";
};

TEST_F(CliNames, ThoseOfAGameAndItsReplayStayText) {
    // The real tool does not have this game.
    environment_.serve_command.clear();
    games_ = {odd_game("")};
    sweep(0, {"games"});
    expect_plain(output_of({"help", "record"}));
    sweep(0, {"record", "--ticks", "10", "--states", "--name=" + name_, "--marker=1=" + name_,
              "--output=" + file_, "--", name_});
    sweep(2, {"record", "--set=" + name_, "-o", "b", "--", name_});
    sweep(2, {"record", "--level=x" + name_, "-o", "b", "--", name_});
    for (const char* command : {"info", "dump", "verify"}) sweep(0, {command, "--", file_});
    sweep(0, {"trim", "--from", "3", "--output=b" + file_, "--", file_});
    sweep(0, {"profile", "--trace", "trace", "--", file_});
    EXPECT_TRUE(nlohmann::json::accept(read_file("trace")));
    expect_plain(read_file("trace"));
    sweep(2, {"case", "--", file_});

    games_ = {odd_game("drift")};
    sweep(1, {"verify", "--", file_});
    EXPECT_THAT(sweep(1, {"bisect", "--", file_}), HasSubstr("   A 1   B 2"));
    games_ = {odd_game("throw")};
    sweep(1, {"verify", "--", file_});
    EXPECT_THAT(pasted(sweep(1, {"bisect", "--", file_}), "replaycli verify"),
                HasSubstr("[./" + file_ + "][--break-at]"));
}

TEST_F(CliNames, AGameThatAFileNamesReachesNoShell) {
    games_ = {odd_game("")};
    output_of({"record", "--ticks", "10", "-o", "a.replay", "--", name_});
    games_ = {tally_game()};
    for (const char* command : {"verify", "bisect", "audit", "test", "shrink", "case", "profile"})
        sweep(2, {command, "a.replay"});
}

TEST_F(CliNames, AMissingFileIsAnObjectWithJson) {
    for (const char* command :
         {"info", "hashes", "dump", "verify", "bisect", "audit", "shrink", "case", "profile"}) {
        sweep(2, {command, "--", file_});
        EXPECT_THAT(call({command, "--json", "missing"}).out,
                    testing::AllOf(HasSubstr(R"("ok":false,)"), HasSubstr(R"("error":")")));
    }
}

TEST_F(CliNames, ThoseOfCasesStayTextInJUnitAndInSuggestedCommands) {
    const std::string game = environment_.serve_command + " minimal";
    const std::string failing = name_ + ".case.toml";
    write_file(failing, "game = 'minimal'\nticks = 2\nexpect = [{ field = 'tick', is = 0 }]\n");
    write_file("bad.case.toml", R"("\u001b[2J\r\nFORGED\u009b\u202e<x>\u0000" = 1)");
    const std::string report = sweep(
        2, {"test", "--exec", game, "--junit", "junit", "--failures=-kept", "--", failing, "bad.case.toml"});
    EXPECT_THAT(pasted(report, "replaycli view"), HasSubstr("[./-kept/" + failing + ".failed][--tick]"));
    const std::string junit = read_file("junit");
    expect_plain(junit);
    EXPECT_THAT(junit, HasSubstr(R"(&lt;x&gt;&amp;]]&gt;\u001b[2J\u000d\u000aFORGED\u009b\u202e\uffff\xff)"));
    EXPECT_THAT(junit, Not(testing::AnyOf(HasSubstr("<x>"), HasSubstr("'\"\\"), testing::Contains('\0'))));
    sweep(0, {"test", "--list", "--", failing});
    sweep(0, {"shrink", "--exec", game, "--", failing});
}

TEST_F(CliNames, AFolderOfFuzzedFailuresStaysOneWord) {
    const std::string report =
        sweep(1, {"fuzz", "--exec", environment_.serve_command + " desyncs", "--level", "wall-clock",
                  "--runs", "1", "--ticks", "200", "--check", "twin", "--output=" + name_});
    EXPECT_THAT(pasted(report, "replaycli shrink"), HasSubstr("[shrink][./" + name_ + "/audit-"));
}

TEST_F(CliNames, ACsvHoldsNoNameThatCouldBeAFormula) {
    write_file(name_, "tick,push,\"=1+1\x1b[2J\nFORGED\"\n0,\"@\x1b[2JFORGED\",0\n");
    sweep(2, {"record", "tally", "--inputs=" + name_, "-o", "a"});
    for (const char* control : {"=1+1", "+a", "-a", "@a", "a,b"}) {
        games_[0].info.controls[0].name = control;
        EXPECT_THAT(refusal_of({"record", "tally", "-o", "a"}), HasSubstr(control));
    }
}

}  // namespace
}  // namespace lockstep::test
