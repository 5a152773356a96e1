#include <gmock/gmock.h>

#include <lockstep/sim/fields.hpp>

#include "sample_types.hpp"
#include "support/errors.hpp"

namespace lockstep {
namespace {

using test::error_of;
using testing::HasSubstr;

template <class To, class From>
To migrated(const From& from) {
    const Schema schema = schema_of(from);
    const Bytes bytes = to_bytes(from);
    To to{};
    migrate_fields(Value(schema, bytes), to);
    return to;
}

enum class LaterMood : std::int32_t { sleepy, angry };
LOCKSTEP_ENUM(LaterMood, sleepy, angry)

struct LaterCrate {
    std::int32_t added = 11;
    Fixed weight;
    LOCKSTEP_FIELDS(added, weight)
};

struct LaterDepot {
    std::deque<LaterCrate> crates;
    LaterMood mood = LaterMood::sleepy;
    std::int8_t money = 0;
    LOCKSTEP_FIELDS(crates, mood, money)
};

TEST(Migration, LosesNothingUnderTheSameSchema) {
    EXPECT_EQ(migrated<test::Depot>(test::full_depot()), test::full_depot());
}

TEST(Migration, MatchesFieldsAndEnumeratorsByName) {
    const auto later = migrated<LaterDepot>(test::full_depot());
    EXPECT_EQ(later.money, -5);
    EXPECT_EQ(later.mood, LaterMood::angry);
    EXPECT_EQ(later.crates.at(1).weight, -4);
    EXPECT_EQ(later.crates.at(1).added, 11);
}

TEST(Migration, NamesTheFieldWhoseValueWouldChange) {
    test::Depot depot = test::full_depot();
    depot.money = 128;
    EXPECT_THAT(error_of([&] { migrated<LaterDepot>(depot); }),
                HasSubstr("'money' holds a number that does not fit"));
    EXPECT_THAT(error_of([] { migrated<LaterDepot>(test::Depot{}); }), HasSubstr("'mood' holds calm"));
    EXPECT_THAT(error_of([] { migrated<std::vector<test::Crate>>(std::vector<LaterCrate>{{0, 0.5_fx}}); }),
                HasSubstr("'[0].weight' holds a number that does not fit"));
    EXPECT_THAT(error_of([] { migrated<std::string>(5); }),
                HasSubstr("is of type i32, which cannot be read as text"));
}

}  // namespace
}  // namespace lockstep
