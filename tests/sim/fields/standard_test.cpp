#include <bitset>
#include <memory>
#include <queue>
#include <random>
#include <stack>

#include <gmock/gmock.h>

#include <lockstep/sim/fields.hpp>

namespace lockstep::test {
namespace {

template <class Engine>
void expect_engine_to_carry_on(Hash on_every_library) {
    Engine engine;
    engine.discard(700);
    EXPECT_EQ(hash_of(engine), on_every_library);
    for (const unsigned long long more : {0U, 1U, 547U}) {
        engine.discard(more);
        auto loaded = from_bytes<Engine>(to_bytes(engine));
        EXPECT_EQ(hash_of(loaded), hash_of(engine));
        Engine ahead = engine;
        for (int i = 0; i < 1500; ++i) ASSERT_EQ(loaded(), ahead()) << i;
    }
}

TEST(StandardFields, ALoadedEngineGivesTheSameNumbers) {
    expect_engine_to_carry_on<std::mt19937>(0x9b5eca4ef10cc8ee);
    expect_engine_to_carry_on<std::mt19937_64>(0x4a4e5d69b3c25761);
    expect_engine_to_carry_on<std::minstd_rand>(0x24a3b29d7d39aaf8);
    expect_engine_to_carry_on<std::ranlux24>(0x61b4d36b66d6a1e6);
    expect_engine_to_carry_on<std::ranlux48_base>(0xe4443a66fd34a8c);
    expect_engine_to_carry_on<std::knuth_b>(0x92300f6f90776ce6);
}

struct Chain {
    std::int32_t number = 0;
    std::unique_ptr<Chain> next;
    LOCKSTEP_FIELDS(number, next)
};

struct Holders {
    std::bitset<70> seen;
    std::queue<std::int16_t> waiting;
    std::stack<std::string> undo;
    Chain chain;
    LOCKSTEP_FIELDS(seen, waiting, undo, chain)
};

TEST(StandardFields, BitsetsAdaptorsAndOwnersLoadBothWays) {
    Holders held;
    held.seen.set(69);
    held.waiting.push(4);
    held.waiting.push(5);
    held.undo.emplace("move");
    held.chain.next = std::make_unique<Chain>(Chain{7});
    const Bytes bytes = to_bytes(held);
    const Schema schema = schema_of(held);
    const Value value(schema, bytes);
    EXPECT_EQ(value.find("waiting[1]")->integer(), 5);
    EXPECT_EQ(value.find("chain.next.number")->integer(), 7);

    Holders by_name;
    migrate_fields(value, by_name);
    EXPECT_EQ(to_bytes(by_name), bytes);
    const auto loaded = from_bytes<Holders>(bytes);
    EXPECT_EQ(std::tuple(loaded.seen, loaded.waiting, loaded.undo, loaded.chain.next->number),
              std::tuple(held.seen, held.waiting, held.undo, 7));
}

TEST(StandardFields, AChainTooLongForTheStackIsRefused) {
    Bytes endless;
    for (int i = 0; i < 200'000; ++i) endless.insert(endless.end(), {0, 0, 0, 0, 1});
    EXPECT_FALSE(try_from_bytes<Chain>(endless));
}

struct OwnEngine : std::minstd_rand {
    std::uint8_t only = 9;
};

template <class Archive>
void serialize(Archive& archive, OwnEngine& engine, unsigned /*version*/) {
    archive & engine.only;
}

TEST(StandardFields, AFieldListOfTheUsersComesFirst) { EXPECT_EQ(to_bytes(OwnEngine()), Bytes{9}); }

}  // namespace
}  // namespace lockstep::test
