#include <gmock/gmock.h>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::detail {
namespace {

using namespace std::string_view_literals;

TEST(ToUtf8, TheMarkDecidesTheEncodingAndIsDropped) {
    EXPECT_EQ(to_utf8("\uFEFFé\U0001F600", "a"), "é\U0001F600");
    EXPECT_EQ(to_utf8("\xFF\xFE\xE9\0\x3D\xD8\0\xDE"sv, "a"), "é\U0001F600");
    EXPECT_EQ(to_utf8("\xFE\xFF\0\xE9\xD8\x3D\xDE\0"sv, "a"), "é\U0001F600");
}

TEST(ToUtf8, BytesWithoutAMarkStayAsTheyAre) {
    for (const std::string_view bytes : {""sv, "caf\xE9"sv, "x\0y\0"sv})
        EXPECT_EQ(to_utf8(bytes, "a"), bytes);
}

TEST(ToUtf8, BrokenUtf16IsAnErrorOfItsFile) {
    for (const std::string_view bytes : {"\xFF\xFEx"sv, "\xFF\xFE\x3D\xD8"sv}) {
        EXPECT_THAT([&] { to_utf8(bytes, "a.csv"); },
                    testing::ThrowsMessage<Error>(testing::StartsWith("a.csv: ")));
    }
}

}  // namespace
}  // namespace lockstep::detail
