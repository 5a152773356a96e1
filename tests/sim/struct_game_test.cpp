#include <gmock/gmock.h>

#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "support/errors.hpp"

namespace lockstep {
namespace {

using test::error_of;
using testing::HasSubstr;

struct TallyPad {
    Axis<-3, 3> add;
    bool twice = false;
    LOCKSTEP_FIELDS(add, twice)
};

struct Tally {
    std::int32_t sum = 0;
    std::vector<std::int32_t> history;
    LOCKSTEP_FIELDS(sum, history)

    explicit Tally(const Setup& /*setup*/) {}
    void step(const TickInput& input) {
        const auto pad = input.get<TallyPad>(0);
        sum += pad.add * (pad.twice ? 2 : 1);
        history.push_back(sum);
    }
};

struct LaterTally {
    std::int32_t bonus = 7;
    std::int64_t sum = 0;
    LOCKSTEP_FIELDS(bonus, sum)

    explicit LaterTally(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) { ++bonus; }
    void scene(Scene& out) const { out.add_hud(0, "sum", sum); }
    static void bot(std::uint32_t player, Random& /*random*/, TickInput& input) {
        input.set(player, TallyPad{2, true});
    }
};

struct OpaqueTally {
    static constexpr bool has_fields = false;
    explicit OpaqueTally(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) {}
    static Hash hash() { return 5; }
};

template <class State>
std::unique_ptr<Simulation> tally_after(Tick ticks, std::uint64_t seed = 1) {
    const Game game = make_game<State, TallyPad>({.name = "tally"});
    auto simulation = game.start({});
    Bots bots(seed, 1, game.info.controls);
    while (simulation->tick() < ticks) simulation->step(bots.next(*simulation));
    return simulation;
}

TEST(StructGame, TheSameInputGivesTheSameHash) {
    EXPECT_EQ(tally_after<Tally>(50)->hash(), tally_after<Tally>(50)->hash());
    EXPECT_NE(tally_after<Tally>(50)->hash(), tally_after<Tally>(50, 2)->hash());
}

TEST(StructGame, TheHashIsThatOfTheSavedBytes) {
    const auto simulation = tally_after<Tally>(2000);
    EXPECT_EQ(simulation->hash(), hash_bytes(simulation->snapshot().state));
}

TEST(StructGame, AGamesOwnHashIsUsedAsItIs) { EXPECT_EQ(tally_after<OpaqueTally>(2)->hash(), 5U); }

TEST(StructGame, ASnapshotLoadsIntoAnotherMatch) {
    const auto source = tally_after<Tally>(40);
    const auto copy = tally_after<Tally>(90, 2);
    copy->load(source->snapshot());
    EXPECT_EQ(copy->tick(), 40U);
    EXPECT_EQ(copy->hash(), source->hash());
}

TEST(StructGame, ASnapshotOfAnotherSchemaLoadsByNameAndNewFieldsStartAfresh) {
    const Snapshot old = tally_after<Tally>(40)->snapshot();
    const auto later = tally_after<LaterTally>(3);
    later->load(old);
    const Snapshot now = later->snapshot();
    EXPECT_EQ(now.tick, 40U);
    EXPECT_EQ(now.fields().find("state.sum")->integer(), old.fields().find("state.sum")->integer());
    EXPECT_EQ(now.fields().find("state.bonus")->integer(), 7);
}

TEST(StructGame, ABadSnapshotLeavesTheStateAsItWas) {
    Snapshot cut = tally_after<Tally>(40)->snapshot();
    cut.state.pop_back();
    const auto simulation = tally_after<Tally>(9);
    const Hash before = simulation->hash();
    EXPECT_THAT(error_of([&] { simulation->load(cut); }), HasSubstr("does not fit"));
    EXPECT_EQ(simulation->hash(), before);
}

TEST(StructGame, AbilitiesFollowWhatTheStructHas) {
    EXPECT_EQ(tally_after<Tally>(0)->abilities(), (Abilities{.fields = true, .restore = true}));
    EXPECT_EQ(tally_after<OpaqueTally>(0)->abilities(), Abilities{});
    EXPECT_THAT(error_of([] { tally_after<OpaqueTally>(0)->snapshot(); }),
                HasSubstr("does not list its fields"));

    Scene scene;
    tally_after<LaterTally>(4)->scene(scene);
    EXPECT_EQ(scene.tick, 4U);
    EXPECT_EQ(scene.names.text(scene.hud.at(0).name), "sum");
}

TEST(Bots, UseTheGamesOwnBotWhenItHasOne) {
    Bots bots(0, 1, controls_of<TallyPad>());
    EXPECT_THAT(bots.next(*tally_after<LaterTally>(0)).values(0), testing::ElementsAre(2, 1));
}

TEST(CompleteSetup, FillsInDefaultsAndNamesTheChoices) {
    const GameInfo info{
        .name = "tally", .max_players = 2, .levels = {"easy", "harder"}, .settings = {"speed"}};
    EXPECT_EQ(complete_setup(info, {}).level, "easy");
    EXPECT_THAT(error_of([&] { complete_setup(info, {.level = "hardr"}); }),
                HasSubstr("did you mean 'harder'?"));
    EXPECT_THAT(error_of([&] { complete_setup(info, {.level = "x"}); }),
                HasSubstr("the choices are easy, harder"));
    EXPECT_THAT(error_of([&] { complete_setup(info, {.players = 3}); }),
                HasSubstr("takes 1 to 2 players, not 3"));
    EXPECT_THAT(error_of([&] { complete_setup(info, {.overrides = {{"sped", "1"}}}); }),
                HasSubstr("no setting 'sped'"));
    EXPECT_THAT(error_of([] { complete_setup({.max_players = 99}, {.players = 65}); }),
                HasSubstr("1 to 64 players"));
    EXPECT_THAT(error_of([] { complete_setup({.tick_rate = 1001}, {}); }),
                HasSubstr("tick rate of 1 to 1000"));
}

}  // namespace
}  // namespace lockstep
