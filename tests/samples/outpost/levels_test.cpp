#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/navigation.hpp>

#include "match.hpp"
#include "support/errors.hpp"
#include "support/heap.hpp"

namespace outpost {
namespace {

Bots bots_for(const lockstep::Setup& setup) { return {setup.seed, setup.players, controls_of<Pad>()}; }

std::vector<lockstep::Setup> small_matches() {
    return {
#ifdef LOCKSTEP_WITH_LUA
        {.seed = 1, .level = "mission", .players = 2},
#endif
        {.seed = 2, .level = "arena", .players = 8},
        {.seed = 3, .level = "battle", .overrides = {{"units", "40"}}}};
}

TEST(OutpostLevels, ASaveAtAnyTickGoesOnAlikeInAnotherWorld) {
    for (const lockstep::Setup& setup : small_matches()) {
        const auto match = game().start(setup);
        auto copy = game().start(setup);
        Bots bots = bots_for(setup);
        Bytes state;
        for (Tick tick = 0; tick < 600; ++tick) {
            match->save(state);
            if (tick % 20 == 0) copy = game().start(setup);
            copy->restore(state);
            const TickInput& input = bots.next(*match);
            match->step(input);
            copy->step(input);
            ASSERT_EQ(copy->hash(), match->hash()) << setup.level << ", tick " << tick;
        }
    }
}

TEST(OutpostLevels, EarlyThinkingScenesAndQueriesChangeNothing) {
    for (const lockstep::Setup& setup : small_matches()) {
        const Match plain(setup);
        const Match busy(setup);
        Bots bots = bots_for(setup);
        for (std::int32_t tick = 0; tick < 200; ++tick) {
            const TickInput& input = bots.next(busy.world());
            for (std::int32_t i = 0; i < 5; ++i) {
                busy.world().service<Navigation>().flow_direction({-20, i}, {tick % 20, 2 * i});
                busy.world().service<Physics>().cast_ray({.from = {-20, i}, .to = {20, tick % 20}});
            }
            busy.world().think();
            ASSERT_EQ(busy.scene(), plain.scene());
            plain.world().step(input);
            busy.world().step(input);
            ASSERT_EQ(busy.world().hash(), plain.world().hash()) << setup.level << ", tick " << tick;
        }
    }
}

TEST(OutpostArena, ATickDoesNotAllocateOnceTheWorldHasBeenThatLarge) {
    if (!test::HeapWatch::available) GTEST_SKIP() << "the sanitizer owns the heap";
    const lockstep::Setup setup{.level = "arena", .players = 4};
    const auto match = game().start(setup);
    const Snapshot start = match->snapshot();
    Bots bots = bots_for(setup);
    std::vector<TickInput> inputs;
    for (int tick = 0; tick < 600; ++tick) match->step(inputs.emplace_back(bots.next(*match)));
    const auto replay = [&] {
        match->restore(start.state);
        const test::HeapWatch watch;
        for (const TickInput& input : inputs) match->step(input);
        return watch.allocations();
    };
    replay();
    EXPECT_EQ(replay(), 0U);
}

TEST(OutpostBattle, MustersItsUnitsWhoFightToADecision) {
    EXPECT_EQ(Match({.level = "battle"}).world().count<Soldier>(), 1001U);
    Match match({.level = "battle", .overrides = {{"units", "61"}}});
    EXPECT_EQ(match.world().count<Soldier>(), 62U);
    match.wait(1500);
    EXPECT_NE(match.world().global<Outcome>().result, "");
    EXPECT_THAT(test::error_of([] { Match({.level = "battle", .overrides = {{"units", "1"}}}); }),
                testing::HasSubstr("from 2 to 1000000"));
}

TEST(OutpostContent, RefusesValuesThatMakeNoSense) {
    for (const auto& [key, value] :
         std::map<std::string, std::string>{{"soldier.Body.mass", "0"},
                                            {"soldier.Collider.size", "[-1, 0]"},
                                            {"soldier.Soldier.speed", "-5"},
                                            {"soldier.Health.points", "0"},
                                            {"level.arena.place[0].at", "[30000, 0]"}}) {
        EXPECT_THAT(test::error_of([&] { Match({.level = "arena", .overrides = {{key, value}}}); }),
                    testing::ContainsRegex("from .* to "))
            << key;
    }
    EXPECT_THAT(
        test::error_of([] { Match({.level = "arena", .overrides = {{"level.arena.spawn_points", "[]"}}}); }),
        testing::HasSubstr("needs a spawn point"));
}

#ifdef LOCKSTEP_WITH_LUA
TEST(OutpostMission, AMistakeInAChangedScriptIsAnError) {
    const auto error_in = [](const std::string& line) {
        ContentFiles files = content();
        files["mission.lua"] = "function start() " + line + " end";
        return test::error_of([&] { Match({.content = files}); });
    };
    EXPECT_THAT(error_in("spawn('guard', { at = position(find('flagg')) })"),
                testing::HasSubstr("the entity is nil"));
    EXPECT_THAT(error_in("spawn('guard', { name = 'gate' })"), testing::HasSubstr("already called 'gate'"));
    EXPECT_THAT(error_in("set(find('gate'), 'Origin.resource', 'x')"),
                testing::HasSubstr("cannot be changed"));
}
#endif

TEST(OutpostBattle, OnlyALargeOneIsSortedByPosition) {
    const auto is_in_spawning_order = [](const char* units) {
        const Game battle = game();
        const auto setup = complete_setup(battle.info, {.level = "battle", .overrides = {{"units", units}}});
        const auto match = battle.start(setup);
        match->step(TickInput(setup.players, battle.info.controls));
        std::vector<Entity> ids;
        dynamic_cast<const World&>(*match).each<Duty>([&](Entity id, const Duty&) { ids.push_back(id); });
        return std::ranges::is_sorted(ids);
    };
    EXPECT_TRUE(is_in_spawning_order("19999"));
    EXPECT_FALSE(is_in_spawning_order("20000"));
}

}  // namespace
}  // namespace outpost
