#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

using PowerShell = Tool;

TEST_F(PowerShell, ItsCsvFilesReadLikeACleanOne) {
    const auto inputs_of = [&](const std::string& csv) {
        write_file("in.csv", csv);
        output_of({"record", "tally", "--inputs", "in.csv", "-o", "a.replay"});
        return output_of({"inputs", "a.replay"});
    };
    const std::string clean = inputs_of("tick,push,twice\n0,1,0\n5,0,1\n");
    const std::string rows =
        "\"tick\",\"push\",\"twice\"\r\n\"0\",\"1\",\"False\"\r\n\"5\",\"0\",\"True\"\r\n";
    const std::string exported = "#TYPE System.Management.Automation.PSCustomObject\r\n" + rows;
    std::string redirected = "\xFF\xFE";
    for (const char letter : exported) redirected += {letter, '\0'};
    for (const std::string& csv : {rows, exported, "\xEF\xBB\xBF" + exported, redirected})
        EXPECT_EQ(inputs_of(csv), clean);
}

}  // namespace
}  // namespace lockstep::test
