#include <lockstep/replay/delta.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/replay/trim.hpp>

#include "replay/bisect/duel_game.hpp"

namespace lockstep::test {
namespace {

using StoredStates = DuelTest;

std::vector<Snapshot> duel_states(Tick ticks) {
    const auto simulation = duel_game().start(walk_setup());
    std::vector<Snapshot> states{simulation->snapshot()};
    for (Tick tick = 0; tick < ticks; ++tick) {
        simulation->step(walk_input(tick));
        states.push_back(simulation->snapshot());
    }
    return states;
}

TEST_F(StoredStates, ComeBackInAnyOrderFromAClosedFileOrAJournal) {
    const std::vector<Snapshot> states = duel_states(600);
    for (const bool close : {true, false}) {
        const Replay replay = record({.ticks = 600, .options = {.states = true}, .close = close});
        EXPECT_GT(replay.sizes().states, 0U);
        StateCursor cursor(replay);
        for (const Tick tick : {0, 1, 1, 600, 255, 256, 257, 254, 511, 513, 3})
            EXPECT_EQ(cursor.at(tick), states[tick]) << tick;
        EXPECT_FALSE(cursor.at(601));
        EXPECT_FALSE(cursor.at(5000));
    }
}

TEST_F(StoredStates, SurviveATrimThatNeedsNoGame) {
    const std::vector<Snapshot> states = duel_states(600);
    trim(record({.ticks = 600, .options = {.states = true}}), folder_ / "part", {.from = 300, .to = 520});
    const Replay part(folder_ / "part");
    StateCursor cursor(part);
    for (Tick tick = 300; tick <= 520; ++tick) ASSERT_EQ(cursor.at(tick), states[tick]) << tick;
    EXPECT_FALSE(cursor.at(299));
    EXPECT_FALSE(cursor.at(521));
    EXPECT_TRUE(verify(part, duel_game()).ok());
}

TEST_F(StoredStates, MayChangeSchemaAndSkipTicks) {
    Snapshot first = duel_states(0)[0];
    Snapshot other = walk_game().start(walk_setup())->snapshot();
    other.tick = 2;
    Recorder recorder(folder_ / "own", walk_header(), Hash{0});
    recorder.add_state(first);
    for (Tick tick = 0; tick < 2; ++tick) {
        recorder.add_input(walk_input(tick));
        recorder.add_hash(tick);
    }
    recorder.add_state(other);
    recorder.close();
    StateCursor cursor{Replay(folder_ / "own")};
    EXPECT_EQ(cursor.at(2), other);
    EXPECT_FALSE(cursor.at(1));
    EXPECT_EQ(cursor.at(0), first);
}

TEST(StateDelta, IsSmallForALargeStateThatShiftsAndRefusesAnotherBase) {
    Bytes base(4 << 20);
    for (std::uint32_t i = 0; i < base.size(); ++i) base[i] = static_cast<std::uint8_t>(hash_of(i));
    Bytes next = base;
    next.insert(next.begin() + 1000, 7, 1);
    const Bytes delta = DeltaEncoder().encode(base, next);
    EXPECT_LT(delta.size(), base.size() / 100);
    EXPECT_TRUE(apply_delta(base, delta) == next);
    EXPECT_THROW(apply_delta(Bytes(base.size()), delta), Error);
}

}  // namespace
}  // namespace lockstep::test
