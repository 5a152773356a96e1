// What commands may write over, and what they take from a folder.

#include "suite/shell.hpp"

namespace lockstep::test {
namespace {

using Files = TestCommand;

TEST_F(Files, AnOutputReplacesOnlyItsOwnKindUnlessForced) {
    expect_status(2, "fault=throw; record crash.replay --seed 13");
    const std::vector<std::pair<std::string, std::string>> outputs{
        {"record mine", "int main() {}\n"},
        {"replaycli trim all/a.replay -o mine", "notes\n"},
        {"check all --junit mine", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<project/>\n"},
        {"check all --junit mine",
         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"other\">\n</testsuites>\n"},
        {"replaycli profile all/a.replay --exec walker-sim --trace mine", "{\"name\": \"package\"}\n"},
        {"replaycli shrink crash.replay.unfinished --exec 'walker-sim throw' -o mine", "game = 'walker'\n"},
    };
    for (const auto& [command, text] : outputs) {
        write("mine", text);
        EXPECT_THAT(expect_status(2, command), HasSubstr("--force"));
        EXPECT_EQ(read("mine"), text) << command;
        expect_status(0, command + " --force");
        expect_status(0, command);
    }
}

TEST_F(Files, ARecordingOfAFailureReplacesNoStranger) {
    expect_status(
        1, "mkdir -p out/all && echo mine >out/all/a.replay.new; fault=hurry; check all --failures out");
    EXPECT_EQ(read("out/all/a.replay.new"), "mine\n");
}

TEST_F(Files, ARunThatCannotStartLeavesNoOldReport) {
    expect_status(0, "check all --junit out.xml; check missing --junit out.xml; test ! -e out.xml");
}

TEST_F(Files, ShrinkKeepsACaseThatWasEdited) {
    const std::string shrink =
        "replaycli shrink crash.replay.unfinished --exec 'walker-sim throw' -o min.case.toml";
    expect_status(
        0, "fault=throw; record crash.replay --seed 13; " + shrink + " && echo '# mine' >>min.case.toml");
    EXPECT_THAT(expect_status(2, shrink), HasSubstr("has been edited"));
    EXPECT_THAT(read("min.case.toml"), HasSubstr("# mine"));
}

TEST_F(Files, AnInputOrAReadOnlyFileIsKept) {
    const std::string before = read("all/a.replay");
    EXPECT_THAT(expect_status(2, "ln -s all/a.replay link && replaycli trim all/a.replay --to 5 -o link"),
                HasSubstr("is an input"));
    EXPECT_THAT(expect_status(2, "chmod a-w all/a.replay && record all/a.replay"), HasSubstr("is read-only"));
    EXPECT_THAT(expect_status(2, "fault=hurry; check all --update"), HasSubstr("is read-only"));
    expect_status(0, "check all --update");
    EXPECT_EQ(read("all/a.replay"), before);
}

TEST_F(Files, ASecondWriterIsRefusedAndACrashFreesTheFile) {
    const std::string text = expect_status(0, R"(
        replaycli record --exec 'exec walker-sim hang' --seed 13 -o busy.replay & first=$!
        until [ -s busy.replay ] || ! kill -0 $first; do sleep 0.05; done
        record ./busy.replay --force; second=$?
        kill $first; wait
        [ $second = 2 ] && record busy.replay)");
    EXPECT_THAT(text, HasSubstr("another process is writing it"));
}

TEST_F(Files, OnlyTheGamesKindsOfContentGetIntoAReplay) {
    write("fast/deploy.env", "TOKEN=hunter2\n");
    write("fast/old.replay", read("all/a.replay"));
    EXPECT_THAT(expect_status(0, "record b.replay --content fast"),
                HasSubstr("left out deploy.env, old.replay"));
    EXPECT_THAT(expect_status(0, "check all --content fast --update"), HasSubstr("left out deploy.env"));
    for (const std::string file : {"b.replay", "all/a.replay"})
        EXPECT_THAT(expect_status(0, "replaycli info " + file), HasSubstr("1 file, 10 bytes"));
}

TEST_F(Files, MisnamedContentIsAnError) {
    for (const std::string name : {"tune.toml.txt", "tune.tml", "tune.toml (1)"}) {
        write("fast/" + name, "");
        EXPECT_THAT(expect_status(2, "record b.replay --content fast; was=$?; rm fast/tune.*; exit $was"),
                    HasSubstr("did you mean 'tune.toml'?"))
            << name;
    }
}

TEST_F(Files, AMisspeltLookIsAnErrorAndANewOneIsNot) {
    const std::string record = "replaycli record outpost --ticks 1 -o m.replay ";
    EXPECT_THAT(expect_status(2, record + "--set guard.Visual.look=soldeir"),
                HasSubstr("did you mean 'soldier'?"));
    expect_status(0, record + "--set guard.Visual.look=dragon");
    write("fast/speed.toml", "[look.soldeir]\n");
    EXPECT_THAT(expect_status(2, record + "--scenes --looks fast"),
                HasSubstr("speed.toml:1:7: the game has no look 'soldeir'"));
    write("fast/speed.toml", "[look.dragon]\nhide_in = ['opne']\n");
    EXPECT_THAT(expect_status(2, record + "--scenes --looks fast"), HasSubstr("did you mean 'open'?"));
    write("fast/speed.toml", "[look.dragon]\nhide_in = ['asleep']\n");
    expect_status(0, record + "--scenes --looks fast");
}

}  // namespace
}  // namespace lockstep::test
