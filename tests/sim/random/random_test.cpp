#include <array>
#include <map>
#include <set>
#include <type_traits>
#include <vector>

#include <gtest/gtest.h>

#include <lockstep/sim/random/random.hpp>

namespace lockstep {
namespace {

static_assert(std::is_trivially_copyable_v<Random> && std::has_unique_object_representations_v<Random>);

struct ScriptedWords : Draws<ScriptedWords> {
    std::vector<std::uint32_t> words;
    std::size_t used = 0;

    std::uint32_t generate() { return words.at(used++); }
    static Name stream() { return {}; }
    static Entity entity() { return {}; }
};

/// Expects exactly `outcomes` different results, each within five standard deviations of its share.
template <class Draw>
void expect_even_spread(std::size_t outcomes, Draw draw) {
    std::map<decltype(draw()), int> counts;
    for (std::size_t i = 0; i < outcomes * 10000; ++i) ++counts[draw()];
    EXPECT_EQ(counts.size(), outcomes);
    for (const auto& entry : counts) EXPECT_NEAR(entry.second, 10000, 500);
}

TEST(Philox, GivesTheKnownAnswersOfRandom123) {
    EXPECT_EQ(philox({}, {}), (PhiloxBlock{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
    EXPECT_EQ(philox({~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}),
              (PhiloxBlock{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
    EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
              (PhiloxBlock{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(Random, OutputsArePinned) {
    Random random(7, "loot");
    EXPECT_EQ(random.next(), 86965395U);
    EXPECT_EQ(random.between(1, 100), 23);
    EXPECT_EQ(random.angle().raw(), 10518);
    std::array deck{0, 1, 2, 3, 4};
    random.shuffle(deck);
    EXPECT_EQ(deck, (std::array{3, 0, 2, 4, 1}));
    EXPECT_EQ(keyed_draw(stream_key(7, "loot"), 1, {2, 3}, 4), 3758270900U);
}

TEST(Random, EveryArgumentChangesTheNumbers) {
    const StreamKey key = stream_key(7, "a");
    const std::set words{
        Random(7, "a").next(),         Random(8, "a").next(),         Random(7 + (1ULL << 32), "a").next(),
        Random(7, "b").next(),         Random(7, "a", 1).next(),      keyed_draw(key, 0, {0, 0}, 0),
        keyed_draw(key, 1, {0, 0}, 0), keyed_draw(key, 0, {1, 0}, 0), keyed_draw(key, 0, {0, 1}, 0),
        keyed_draw(key, 0, {0, 0}, 1)};
    EXPECT_EQ(words.size(), 10U);
}

TEST(Random, DiffersFromAKeyedDrawOnTheSameCounter) {
    for (std::uint64_t seed = 0; seed < 64; ++seed) {
        EXPECT_NE(Random(seed, "").next(), keyed_draw(stream_key(seed, Name()), 0, {}, 0));
    }
}

TEST(Random, ACopyCarriesOnTheSame) {
    Random random(7, "loot");
    random.next();
    Random copy = random;
    EXPECT_EQ(copy, random);
    const std::uint32_t word = random.next();
    EXPECT_NE(copy, random);
    EXPECT_EQ(copy.next(), word);
    EXPECT_EQ(copy.draws(), 2U);
}

TEST(Draws, RangesAreUnbiased) {
    Random random(1, "bias");
    // Of three quarters of all words, a bare remainder favours the first third and a bare product every
    // third.
    expect_even_spread(3, [&] { return random.below(3U << 30) >> 30; });
    expect_even_spread(3, [&] { return random.below(3U << 30) % 3; });
    expect_even_spread(5, [&] { return random.between(-2, 2); });
    expect_even_spread(3, [&] { return random.between(1, 1 + Fixed::from_raw(2)); });
    expect_even_spread(2, [&] { return random.between(INT32_MIN, INT32_MAX) < 0; });
    expect_even_spread(4, [&] { return floor_to_int(random.fraction() * 4); });
    expect_even_spread(4, [&] { return random.angle().raw() >> 14; });
}

TEST(Draws, EveryOrderAndElementIsEquallyLikely) {
    Random random(1, "cards");
    expect_even_spread(6, [&] {
        std::array cards{1, 2, 3};
        random.shuffle(cards);
        return cards;
    });
    const std::set choices{4, 5, 6};
    expect_even_spread(3, [&] { return random.pick(choices); });
}

TEST(Draws, ReachBothEndsAndRedrawASurplusWord) {
    ScriptedWords source{{}, {0, 1, ~0U, ~0U}};
    EXPECT_EQ(source.between(-1, 1), -1);
    EXPECT_EQ(source.used, 2U);
    EXPECT_EQ(source.between(-1, 1), 1);
    EXPECT_EQ(source.fraction().raw(), 65535);
}

TEST(Draws, ChanceIsExact) {
    ScriptedWords source{{}, {0, ~0U, 0x3fffffff, 0x40000000}};
    EXPECT_FALSE(source.chance(0));
    EXPECT_TRUE(source.chance(1));
    EXPECT_TRUE(source.chance(0.25_fx));
    EXPECT_FALSE(source.chance(0.25_fx));
}

TEST(Draws, AnEmptyRangeShufflesButCannotBeDrawnFrom) {
    Random random;
    std::vector<int> none;
    random.shuffle(none);
    EXPECT_EQ(random.draws(), 0U);
    EXPECT_DEATH(random.pick(none), "empty range");
    EXPECT_DEATH(random.below(0), "no value");
    EXPECT_DEATH(random.between(2, 1), "low <= high");
}

}  // namespace
}  // namespace lockstep
