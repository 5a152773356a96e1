#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/shell_output.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::test {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// Runs the real tool from a shell, in a folder of its own with `all/a.replay` of 100 ticks.
class TestCommand : public testing::Test {
protected:
    void SetUp() override {
        expect_status(
            0, "mkdir all fast && echo 'speed = 2' >fast/speed.toml && record all/a.replay --ticks 100");
    }

    /// All that `script` prints. In it, `record FILE` and `check` are the tool's commands for the walker,
    /// with the fault in `$fault`.
    std::string expect_status(int expected, const std::string& script) const {
        write_file(folder_ / "script", R"(exec 2>&1; cd "${0%/*}" || exit 99
            unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
            export HOME=$PWD PATH=")" LOCKSTEP_BIN_DIR R"(:$PATH"
            record() { replaycli record --exec "exec walker-sim $fault" -o "$@" >/dev/null; }
            check() { replaycli test --exec "exec walker-sim $fault" "$@"; }
        )" + script);
        int status = 0;
        std::string text = shell_output("sh '" + (folder_ / "script").string() + "'", status);
        EXPECT_EQ(status, expected) << script << '\n' << text;
        return text;
    }

    void write(const std::string& file, const std::string& text) const { write_file(folder_ / file, text); }
    std::string read(const std::string& file) const { return read_file(folder_ / file); }

    /// A case on `a.replay` that wants the walker no further than `most`.
    void write_case(int most) const {
        write("all/a.case.toml",
              "game = 'walker'\nreplay = 'a.replay'\nexpect = [{ field = 'state.x', max = " +
                  std::to_string(most) + ", always = true }]\n");
    }

private:
    TempDir folder_;
};

}  // namespace lockstep::test
