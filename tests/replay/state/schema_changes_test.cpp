#include <gmock/gmock.h>

#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep {
namespace {

struct OldKart {
    std::int32_t lap = 0, place = 0, boost = 0;
    std::vector<std::int8_t> items;
    LOCKSTEP_FIELDS(lap, place, boost, items)
};

struct NewKart {
    std::int32_t place = 0, lap = 0, fuel = 0;
    std::vector<std::int16_t> items;
    LOCKSTEP_FIELDS(place, lap, fuel, items)
};

TEST(SchemaChanges, NameEachFieldThatMovedWentCameOrChangedType) {
    EXPECT_THAT(
        schema_changes(schema_of(OldKart{}), schema_of(NewKart{})),
        testing::ElementsAre("place has moved", "boost is gone", "items[] was i8 and is i16", "fuel is new"));
    EXPECT_TRUE(schema_changes(schema_of(OldKart{}), schema_of(OldKart{})).empty());
}

}  // namespace
}  // namespace lockstep
