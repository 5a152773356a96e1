#include <gmock/gmock.h>

#include <lockstep/sim/base/name.hpp>

#include "support/errors.hpp"

namespace lockstep {
namespace {

TEST(Name, IsTheFnv1aDigestOfItsText) {
    EXPECT_EQ(Name("a").id(), 0xe40c292cU);
    EXPECT_EQ(Name("foobar").id(), 0xbf9cf968U);
    EXPECT_FALSE(Name(""));
}

TEST(NameTable, FindsTheTextOfWhatWasAdded) {
    NameTable names;
    EXPECT_EQ(names.text(names.add("soldier")), "soldier");
    EXPECT_EQ(names.text("tank"), "");
}

TEST(NameTable, RefusesTwoTextsWithOneId) {
    NameTable names;
    names.add("costarring");
    EXPECT_THAT(test::error_of([&] { names.add("liquid"); }),
                testing::HasSubstr("'costarring' and 'liquid'"));
}

}  // namespace
}  // namespace lockstep
