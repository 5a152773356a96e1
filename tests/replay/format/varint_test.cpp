#include <gmock/gmock.h>

#include <lockstep/sim/fields/varint.hpp>

#include "support/errors.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

template <class Unsigned>
std::string varint_error(const Bytes& bytes, Unsigned most = std::numeric_limits<Unsigned>::max()) {
    Source source(bytes);
    return error_of([&] { get_varint(source, most); });
}

TEST(Varint, TakesSevenBitsAByteLowestFirst) {
    constexpr std::uint64_t largest = (std::uint64_t{1} << 56) - 1;
    Bytes bytes;
    put_varint(bytes, 300);
    EXPECT_THAT(bytes, testing::ElementsAre(0xac, 2));
    put_varint(bytes, UINT32_MAX);
    put_varint(bytes, largest);
    Source source(bytes);
    EXPECT_EQ(get_varint(source, 300U), 300U);
    EXPECT_EQ(get_varint<std::uint32_t>(source), UINT32_MAX);
    EXPECT_EQ(get_varint(source), largest);
    EXPECT_EQ(source.remaining(), 0U);
}

TEST(Varint, RefusesANumberThatIsTooLargeTooLongOrCut) {
    EXPECT_THAT(varint_error({0xac, 2}, 299U), HasSubstr("out of bounds"));
    EXPECT_THAT(varint_error<std::uint32_t>({0x80, 0x80, 0x80, 0x80, 0x10}), HasSubstr("out of bounds"));
    EXPECT_THAT(varint_error<std::uint32_t>(Bytes(5, 0x80)), HasSubstr("too long"));
    EXPECT_THAT(varint_error<std::uint64_t>(Bytes(8, 0x80)), HasSubstr("too long"));
    EXPECT_THAT(varint_error<std::uint64_t>(Bytes(7, 0x80)), HasSubstr("ends early"));
}

}  // namespace
}  // namespace lockstep::test
