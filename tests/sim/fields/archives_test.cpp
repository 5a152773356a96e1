#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include <lockstep/sim/fields.hpp>

#include "sample_types.hpp"
#include "support/errors.hpp"
#include "support/heap.hpp"
#include "support/property.hpp"

namespace lockstep {
namespace {

using test::Depot;
using test::error_of;
using test::full_depot;
using testing::ElementsAre;
using testing::HasSubstr;

struct PaddedPair {
    std::uint8_t small = 0;
    std::uint32_t large = 0;
    LOCKSTEP_FIELDS(small, large)
};

struct TreeNode {
    std::vector<TreeNode> children;
    LOCKSTEP_FIELDS(children)
};

TEST(Encoding, IsLittleEndianWithoutPadding) {
    EXPECT_THAT(to_bytes(PaddedPair{1, 0x05040302}), ElementsAre(1, 2, 3, 4, 5));
    EXPECT_THAT(to_bytes(test::Crate{-2, "ab"}), ElementsAre(0xfe, 0xff, 2, 0, 0, 0, 'a', 'b'));
}

TEST(Encoding, ReadsBackEveryFamily) {
    EXPECT_EQ(from_bytes<Depot>(to_bytes(full_depot())), full_depot());
    using Others = std::tuple<std::optional<Fixed>, std::optional<std::string>,
                              std::variant<std::monostate, test::Crate>>;
    const Others others{2, std::nullopt, test::Crate{1, "a"}};
    EXPECT_EQ(from_bytes<Others>(to_bytes(others)), others);
}

TEST(Hash, HashersThatOverlapOrAreAbandonedShareNothing) {
    const Bytes ones(5000, 1);
    const Bytes twos(5000, 2);
    Hasher().put_bytes(twos.data(), twos.size());
    Hasher first;
    Hasher second;
    first.put_bytes(ones.data(), ones.size());
    second.put_bytes(twos.data(), twos.size());
    EXPECT_EQ(first.finish(), hash_bytes(ones));
    EXPECT_EQ(second.finish(), hash_bytes(twos));
}

TEST(Hash, IsXxh3OfTheEncoding) {
    EXPECT_EQ(hash_bytes({}), 0x2d06800538d394c2U);  // xxHash's published digest of no bytes
    EXPECT_TRUE(test::holds(
        [](const std::vector<std::uint16_t>& sizes) {
            std::vector<Bytes> pieces;
            for (const std::uint16_t size : sizes) {
                Bytes& piece = pieces.emplace_back(size % 5000);
                std::iota(piece.begin(), piece.end(), static_cast<std::uint8_t>(size));
            }
            RC_ASSERT(hash_of(pieces) == hash_bytes(to_bytes(pieces)));
        },
        200));
}

TEST(Hash, ComparesFloatsAsBits) {
    EXPECT_NE(hash_of(0.0F), hash_of(-0.0F));
    EXPECT_EQ(hash_of(std::nan("")), hash_of(std::nan("")));
}

TEST(Reading, RefusesEveryCutAndAnythingLeftOver) {
    Bytes bytes = to_bytes(full_depot());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_FALSE(try_from_bytes<Depot>(ByteView(bytes).first(size))) << size;
    }
    bytes.push_back(0);
    EXPECT_THAT(error_of([&] { from_bytes<Depot>(bytes); }), HasSubstr("1 bytes are left over"));
}

TEST(Reading, RefusesValuesThatTheTypeCannotHave) {
    EXPECT_THAT(error_of([] { from_bytes<bool>(Bytes{2}); }), HasSubstr("holds 2"));
    EXPECT_THAT(error_of([] { from_bytes<test::Mood>(Bytes{1}); }), HasSubstr("holds 1"));
    EXPECT_THAT(error_of([] { from_bytes<std::set<std::uint8_t>>(Bytes{2, 0, 0, 0, 5, 5}); }),
                HasSubstr("repeats a key"));
}

TEST(Reading, DoesNotAllocateForALengthThatTheDataCannotHold) {
    const test::HeapWatch watch;
    EXPECT_FALSE(try_from_bytes<std::vector<Depot>>(Bytes{0xff, 0xff, 0xff, 0x7f, 0, 0}));
    EXPECT_FALSE(try_from_bytes<std::string>(Bytes{0xff, 0xff, 0xff, 0x7f, 0, 0}));
    EXPECT_LT(watch.peak_bytes(), 10'000U);
}

TEST(Reading, BoundsTheDepthOfATypeThatContainsItself) {
    Bytes endless;
    for (int i = 0; i < 100'000; ++i) endless.insert(endless.end(), {1, 0, 0, 0});
    EXPECT_THAT(error_of([&] { from_bytes<TreeNode>(endless); }), HasSubstr("nested too deep"));
}

TEST(Schema, DescribesATypeThatContainsItself) {
    const TreeNode tree{{TreeNode{{TreeNode{}}}, TreeNode{}}};
    const Schema schema = schema_of(tree);
    const Bytes bytes = to_bytes(tree);
    EXPECT_EQ(Value(schema, bytes).find("children[0].children")->items().size(), 1U);
    EXPECT_EQ(Value(schema, bytes).find("children[1].children")->items().size(), 0U);
}

TEST(Schema, DoesNotChangeAsContainersFill) { EXPECT_EQ(schema_of(Depot{}), schema_of(full_depot())); }

TEST(Schema, RefusesCyclesAndTypesThatTakeForEverToWalk) {
    Schema schema{.types = {Type{.members = {{"self", 0}}}}};
    EXPECT_THAT(error_of([&] { schema.check(); }), HasSubstr("does not come before it"));
    schema.types = {Type{}};
    for (TypeId id = 0; id < 60; ++id) schema.types.push_back({.members = {{"a", id}, {"b", id}}});
    EXPECT_THAT(error_of([&] { schema.check(); }), HasSubstr("fields of no size"));
}

TEST(Value, WalksAStateByName) {
    NameTable names;
    names.add("shed");
    const Schema schema = schema_of(full_depot(), names);
    const Bytes bytes = to_bytes(full_depot());
    const Value depot(schema, bytes);
    EXPECT_EQ(depot.find("money")->integer(), -5);
    EXPECT_EQ(depot.find("mood")->text(), "angry");
    EXPECT_EQ(depot.find("kind")->text(), "shed");
    EXPECT_EQ(depot.find("owner")->entity(), (Entity{4, 2}));
    EXPECT_EQ(depot.find("pose.position.x")->kind(), Kind::fixed);
    EXPECT_EQ(depot.find("crates[1].label")->text(), "é");
    EXPECT_EQ(depot.find("shelves[].key")->text(), "top");
    EXPECT_EQ(depot.find("shelves[top]")->kind(), Kind::record);
    for (const char* path : {"monies", "crates[2]", "crates[", "crates[-1]", "money.x", "shelves[0]"})
        EXPECT_FALSE(depot.find(path)) << path;
}

TEST(Value, SurvivesAnyDamageToItsSchemaAndBytes) {
    const Bytes clean = to_bytes(std::pair(schema_of(full_depot()), to_bytes(full_depot())));
    int refused = 0;
    for (std::size_t at = 0; at < clean.size(); ++at) {
        Bytes damaged = clean;
        damaged[at] ^= 3;
        refused += error_of([&] {
                       const auto [schema, bytes] = from_bytes<std::pair<Schema, Bytes>>(damaged);
                       Depot depot;
                       migrate_fields(Value(schema, bytes), depot);
                   }) != "no error";
    }
    EXPECT_GT(refused, 100);
}

TEST(Schema, LimitsTheDepthOfTypes) {
    Schema schema{.types = {Type{.kind = Kind::u8}}};
    const auto wrap_root = [&] { schema.types.push_back({.members = {{"inner", schema.root()}}}); };
    while (schema.types.size() < limits::nesting) wrap_root();
    EXPECT_EQ(error_of([&] { schema.check(); }), "no error");
    wrap_root();
    EXPECT_THAT(error_of([&] { schema.check(); }), HasSubstr("more than 100 deep"));
}

}  // namespace
}  // namespace lockstep
