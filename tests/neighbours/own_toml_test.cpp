#include <gmock/gmock.h>
#include <toml++/toml.h>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content/files.hpp>

namespace lockstep {
namespace {

TEST(AGameWithItsOwnToml, ReadsItsOwnSettings) {
    EXPECT_EQ(toml::parse("window.width = 640")["window"]["width"].value_or(0), 640);
}

// The game's parser, with its assertions on, aborts on the first two, and nests deeper than ours.
TEST(AGameWithItsOwnToml, StillHasBadContentRefusedByOurParser) {
    const std::string deep = "list = " + std::string(40, '[') + std::string(40, ']');
    for (const std::string& text : {std::string("list = [2,}"), std::string("[=]"), deep}) {
        const ContentFiles files{{"bad.toml", text}};
        EXPECT_THAT([&] { level_names(files); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("not valid TOML")))
            << text;
    }
}

}  // namespace
}  // namespace lockstep
