#include <gmock/gmock.h>

#include <lockstep/sim/fields/plain_type.hpp>

#include "sample_types.hpp"
#include "support/errors.hpp"

namespace lockstep {
namespace {

struct Tight {
    std::int32_t a = 1;
    std::int16_t b[1] = {2};
    test::Mood mood = test::Mood::angry;
    bool on = true;
    LOCKSTEP_FIELDS(a, b, mood, on)
};

struct Reordered {
    std::int32_t a = 1, b = 2;
    LOCKSTEP_FIELDS(b, a)
};

struct Loose {
    std::int8_t a[3] = {1, 2, 3};
    Pose pose;
    bool b = true;
    LOCKSTEP_FIELDS(a, pose, b)
};

struct ForgotLast {
    std::int32_t a = 0, b = 0;
    LOCKSTEP_FIELDS(a)
};

struct ForgotWhatLooksLikePadding {
    std::int32_t a = 0;
    bool b = false, c = false;
    LOCKSTEP_FIELDS(a, b)
};

struct ForgotInside {
    ForgotLast inner;
    LOCKSTEP_FIELDS(inner)
};

struct ListedTwice {
    std::int32_t a = 0, b = 0;
    LOCKSTEP_FIELDS(a, a)
};

template <class T>
void expect_column_encoded_by_value(bool raw) {
    const PlainType type = plain_type<T>();
    EXPECT_EQ(type.raw, raw && little_endian);
    alignas(T) std::array<std::uint8_t, 50 * sizeof(T)> memory;
    memory.fill(0xcd);
    for (std::size_t at = 0; at < memory.size(); at += sizeof(T)) new (&memory[at]) T;
    Bytes bytes;
    BytesSink sink(bytes);
    type.write(sink, memory.data(), 50);
    sink.finish();
    EXPECT_EQ(bytes, to_bytes(std::array<T, 50>{}));
}

TEST(PlainType, EncodesAColumnByValueWhateverItsLayout) {
    expect_column_encoded_by_value<Tight>(true);
    expect_column_encoded_by_value<Reordered>(false);
    expect_column_encoded_by_value<Loose>(false);
}

TEST(PlainType, ChecksBoolsAndEnumsEvenWhenItCopiesRawMemory) {
    for (const std::size_t at : {6, 7}) {
        Bytes bytes = to_bytes(Tight{});
        bytes[at] = 2;
        Source source(bytes);
        Tight tight;
        EXPECT_THAT(test::error_of([&] { plain_type<Tight>().read(source, &tight, 1); }),
                    testing::HasSubstr("a bool or an enum"));
    }
}

TEST(PlainTypeDeathTest, CatchesAFieldLeftOffTheList) {
    EXPECT_DEATH(plain_type<ForgotLast>(), "ForgotLast leaves out the member at byte 4");
    EXPECT_DEATH(plain_type<ForgotWhatLooksLikePadding>(), "leaves out a member: it names 2 of 3");
    EXPECT_DEATH(plain_type<ForgotInside>(), "ForgotLast leaves out");
    EXPECT_DEATH(plain_type<ListedTwice>(), "names a member twice");
}

}  // namespace
}  // namespace lockstep
