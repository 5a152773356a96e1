#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

using CliUsage = Tool;

TEST_F(CliUsage, EveryCommandHasHelpWithExamples) {
    const std::string overview = output_of({"--help"});
    EXPECT_EQ(output_of({"help"}), overview);
    EXPECT_EQ(refusal_of({}), overview);
    for (const std::string name : {"games", "record", "info", "hashes", "inputs", "dump", "verify", "trim"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + name + " "));
        const std::string manual = output_of({"help", name});
        EXPECT_THAT(manual, HasSubstr("Examples:\n  replaycli " + name));
        EXPECT_EQ(output_of({name, "--help"}), manual);
    }
    EXPECT_THAT(output_of({"record", "-h"}), HasSubstr("replaycli record tally "));
}

TEST_F(CliUsage, VersionNamesTheBuild) { EXPECT_THAT(output_of({"--version"}), HasSubstr(build_identity())); }

TEST_F(CliUsage, UnknownWordsGetASuggestion) {
    EXPECT_THAT(refusal_of({"verfy"}), HasSubstr("did you mean 'verify'?"));
    EXPECT_THAT(refusal_of({"record", "taly", "-o", "a"}), HasSubstr("did you mean 'tally'?"));
    EXPECT_THAT(refusal_of({"record", "tally", "--level", "steap", "-o", "a"}), HasSubstr("'steep'?"));
    EXPECT_THAT(refusal_of({"record", "tally", "--tick=5", "-o", "a"}), HasSubstr("did you mean '--ticks'?"));
}

TEST_F(CliUsage, MissingAndSurplusArgumentsAreNamed) {
    EXPECT_THAT(refusal_of({"verify"}), HasSubstr("missing FILE"));
    EXPECT_THAT(refusal_of({"record", "tally"}), HasSubstr("'--output' is required"));
    EXPECT_THAT(refusal_of({"info", "a", "b"}), HasSubstr("too many positional options"));
    EXPECT_THAT(refusal_of({"record", "tally", "-o", "--json"}), HasSubstr("--output"));
    EXPECT_THAT(refusal_of({"dump", "a", "--tick", "1", "--tick", "2"}), HasSubstr("more than once"));
    EXPECT_THAT(refusal_of({"record", "tally", "-o", ""}), HasSubstr("--output needs a value"));
    EXPECT_EQ(output_of({"games", "--json", "--json"}), output_of({"games", "--json"}));
}

TEST_F(CliUsage, NumbersAreParsedStrictly) {
    for (const char* seed : {"-1", "+1", "1.5", "1e3", "0x10", " 1", "7x", "18446744073709551616"}) {
        EXPECT_THAT(refusal_of({"record", "tally", "--seed", seed, "-o", "a"}), HasSubstr("--seed needs"));
    }
    record("a", {"--seed", "18446744073709551615"});
    EXPECT_THAT(output_of({"info", "a", "--json"}), HasSubstr(R"("seed":18446744073709551615,)"));
}

TEST_F(CliUsage, GamesListsNamesAndLevels) {
    EXPECT_THAT(output_of({"games"}), HasSubstr("push -5..5"));
    EXPECT_THAT(output_of({"games", "--json"}),
                testing::StartsWith(R"({"name":"tally","levels":["flat","steep"],)"));
}

TEST_F(CliUsage, ResultsThatCannotBeWrittenAreTrouble) {
    out_.setstate(std::ios::badbit);
    EXPECT_THAT(refusal_of({"games"}), HasSubstr("cannot write to standard output"));
}

TEST_F(CliUsage, TextFromFilesCannotSteerTheTerminal) {
    record("é 試合", {"--name", "Zoë 名\x1b[2J\nforged\xc2\x9b\xff", "--marker", "5=a\rb\xe2\x80\xa8"});
    const std::string text = output_of({"info", "é 試合"});
    EXPECT_THAT(text, testing::StartsWith("é 試合\n"));
    EXPECT_THAT(text, HasSubstr("Zoë 名\\u001b[2J\\u000aforged\\u009b\\xff\n"));
    EXPECT_THAT(text, HasSubstr("a\\u000db\\u2028\n"));
    EXPECT_THAT(output_of({"info", "é 試合", "--json"}),
                HasSubstr("Zoë 名\\u001b[2J\\nforged\\u009b\xef\xbf\xbd\""));
    EXPECT_THAT(refusal_of({"info", "no\x1b\nsuch"}), HasSubstr("no\\u001b\\u000asuch"));
}

TEST_F(CliUsage, LongWorkShowsABarOnlyOnATerminal) {
    record("a");
    EXPECT_EQ(call({"verify", "a"}).err, "");
    environment_.now = [now = std::chrono::steady_clock::time_point{}]() mutable {
        return now += std::chrono::seconds(10);
    };
    const std::string log = call({"verify", "a"}).err;
    EXPECT_THAT(log, HasSubstr("of 100 ticks\n"));
    EXPECT_THAT(log, Not(HasSubstr("\r")));

    environment_.terminal = true;
    const std::string bar = call({"verify", "a"}).err;
    EXPECT_THAT(bar, HasSubstr("\rverifying ["));
    EXPECT_THAT(bar, testing::EndsWith(" \r"));
    EXPECT_EQ(call({"verify", "a", "--quiet"}).err, "");
}

}  // namespace
}  // namespace lockstep::test
