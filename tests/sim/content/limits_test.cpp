#include <gmock/gmock.h>

#include "sim/content/zoo.hpp"
#include "support/errors.hpp"

namespace lockstep::zoo {
namespace {

std::string refusal_of(const std::string& text) {
    return test::error_of(
        [&] { start({{"a.toml", "resource.post = {}\nlevel.one = {}"}, {"b.toml", text}}); });
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int done = 0; done < count; ++done) all += text;
    return all;
}

testing::Matcher<std::string> blames_second_file_for(const std::string& cause) {
    return testing::AllOf(testing::StartsWith("b.toml:"), testing::HasSubstr(cause));
}

TEST(ContentLimits, TooManyDefinitionsBlameTheFileThatHasMost) {
    for (const std::string sort : {"resource", "level"}) {
        std::string text = '[' + sort + "]\n";
        for (int number = 0; number < 10'000; ++number) text.append(std::to_string(number)).append(" = {}\n");
        EXPECT_EQ(refusal_of(text), "b.toml: content is limited to 10000 " + sort +
                                        "s and has 10001, of which this file defines 10000");
    }
}

TEST(ContentLimits, AllTheTomlTogetherHas32MiB) {
    EXPECT_THAT(refusal_of(std::string(std::size_t{32} << 20, ' ')), blames_second_file_for("32 MiB in all"));
}

TEST(ContentLimits, AChainHas32Bases) {
    std::string text = "resource.0 = {}\n";
    const auto extend = [&](int number) {
        text += "resource." + std::to_string(number) + ".base = '" + std::to_string(number - 1) + "'\n";
    };
    for (int number = 1; number <= 32; ++number) extend(number);
    EXPECT_EQ(refusal_of(text), "no error");
    extend(33);
    EXPECT_THAT(refusal_of(text), blames_second_file_for("32 bases in a row"));
}

TEST(ContentLimits, AValueIs32Deep) {
    const auto error_at_depth = [](int depth) {
        const std::string text = "a = " + repeated("[", depth) + repeated("]", depth);
        return test::error_of([&] { level_names({{"b.toml", text}}); });
    };
    EXPECT_EQ(error_at_depth(32), "no error");
    EXPECT_THAT(error_at_depth(33), blames_second_file_for("depth of 32"));
    EXPECT_THAT(refusal_of('[' + repeated("a.", 31) + "a]\nb = 1"), blames_second_file_for("32 deep"));
}

TEST(ContentLimits, AListOfALevelHas100000Items) {
    EXPECT_THAT(refusal_of("level.two.walls = [" + repeated("{},", 100'001) + ']'),
                blames_second_file_for("an array of 100001; write at most 100000"));
}

TEST(ContentLimits, WhatALevelHoldsLiesInTheWorld) {
    EXPECT_EQ(refusal_of("level.two.walls = [{ from = [-16000, 0], to = [0, 16000], thickness = 1000 }]"),
              "no error");
    for (const char* list :
         {"walls = [{ from = [0, 0], to = [0, 16001] }]", "walls = [{ from = [-40000, 0], to = [0, 0] }]",
          "spawn_points = [{ at = [40000, 0] }]", "place = [{ resource = 'post', at = [0, -16001] }]"})
        EXPECT_THAT(refusal_of(std::string("level.two.") + list),
                    blames_second_file_for("from -16000 to 16000"));
    for (const char* size : {"thickness = 0", "thickness = 1001", "height = -1"})
        EXPECT_THAT(refusal_of(std::string("[[level.two.walls]]\nfrom = [0, 0]\nto = [1, 0]\n") + size),
                    blames_second_file_for("to 1000"));
}

}  // namespace
}  // namespace lockstep::zoo
