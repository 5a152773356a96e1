#include <gmock/gmock.h>

#include <lockstep/present/images.hpp>

namespace lockstep::present {
namespace {

TEST(Images, DifferingPixelsAreCountedAndMarkedInTheSecond) {
    const Image first{.width = 2, .height = 1, .rgb = {10, 10, 10, 20, 20, 20}};
    Image second = first;
    EXPECT_EQ(side_by_side(first, second).both.rgb,
              (Bytes{10, 10, 10, 20, 20, 20, 0, 0, 0, 10, 10, 10, 20, 20, 20}));
    second.rgb[5] = 21;
    const ImagePair pair = side_by_side(first, second);
    EXPECT_EQ(pair.differing_pixels, 1U);
    EXPECT_EQ(pair.both.rgb, (Bytes{10, 10, 10, 20, 20, 20, 0, 0, 0, 5, 5, 5, 255, 0, 255}));
    EXPECT_EQ(side_by_side(first, {.width = 1, .height = 1, .rgb = {10, 10, 10}}).differing_pixels, 1U);
}

TEST(Images, APictureIsShownInItsOwnShape) {
    const Image wide{.width = 1, .height = 1, .shown_width = 3, .shown_height = 1, .rgb = {7, 7, 7}};
    Bytes middle_row(27);
    std::fill_n(middle_row.begin() + 9, 9, 7);
    EXPECT_EQ(letterboxed(wide, 3, 3).rgb, middle_row);
}

}  // namespace
}  // namespace lockstep::present
