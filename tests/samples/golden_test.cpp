#include <filesystem>

#include <gtest/gtest.h>
#include <minimal/game.hpp>
#include <outpost/game.hpp>

#include <lockstep/replay/verify.hpp>

namespace lockstep {
namespace {

/// Verifies every stored replay of `game`, and returns the ticks checked.
std::uint32_t verify_golden(const Game& game) {
    std::uint32_t ticks = 0;
    for (const auto& entry : std::filesystem::directory_iterator(LOCKSTEP_GOLDEN_DIR)) {
        if (entry.path().extension() != ".replay") continue;
        const Replay replay(entry.path());
        if (replay.header().game != game.info.name) continue;
#ifndef LOCKSTEP_WITH_LUA
        if (replay.header().setup.level == "mission") continue;
#endif
        const Verification result = verify(replay, game);
        EXPECT_TRUE(result.ok() && replay.complete()) << entry.path() << " stops at tick " << result.ticks;
        ticks += result.ticks;
    }
    return ticks;
}

TEST(GoldenReplays, PinMinimal) { EXPECT_GE(verify_golden(minimal::game()), 900U); }

TEST(GoldenReplays, PinOutpost) { EXPECT_GE(verify_golden(outpost::game()), 900U); }

}  // namespace
}  // namespace lockstep
