// Replays of a game on `World`, checked by builds that have other elements, fields and globals.

#include <gmock/gmock.h>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/regression/compare.hpp>
#include <lockstep/sim/world.hpp>

#include "support/temp_dir.hpp"

namespace lockstep::test {
namespace {

struct PondPad {};

struct Fish {
    std::int16_t weight = 0;
    LOCKSTEP_FIELDS(weight)
};

struct WiderFish {
    bool shy = true;
    std::int32_t weight = 0;
    LOCKSTEP_FIELDS(shy, weight)
};

struct Fin {
    std::int32_t beats = 0;
    LOCKSTEP_FIELDS(beats)
};

struct Scales {
    std::int32_t shine = 3;
    LOCKSTEP_FIELDS(shine)
};

struct PondBuild {
    std::string fish_name = "Fish";
    /// Every fish whose number is a multiple of this gets `Scales`; 0 for none.
    std::uint32_t scaled = 0;
    Tick overfed = 0;
    FormerFields former;
};

/// A fish comes on every tick, and is caught at some weight, so the rows are soon out of the order of their
/// ids.
template <class AnyFish>
Game pond_game(const PondBuild& build = {}) {
    Rules rules;
    if (build.scaled != 0) {
        rules.element<Scales>("Scales");
        rules.global<Scales>("water");
    }
    rules.element<AnyFish>(build.fish_name);
    rules.element<Fin>("Fin");
    rules.system("feed", [build](World& world) {
        const Entity id = world.spawn(AnyFish{});
        if (world.tick() % 3 == 0) world.add(id, Fin{});
        if (build.scaled != 0 && world.tick() % build.scaled == 0) world.add(id, Scales{});
        world.each<AnyFish>([&](Entity each, AnyFish& fish) {
            ++fish.weight;
            if (build.overfed != 0 && world.tick() + 1 == build.overfed) ++fish.weight;
            if (fish.weight >= 20) world.destroy(each);
        });
    });
    return make_game<PondPad>({.name = "pond", .former_fields = build.former}, std::move(rules));
}

class PondRegression : public testing::Test {
protected:
    Regression check(const Game& present, const RecorderOptions& options = {}) const {
        const Game game = pond_game<Fish>();
        const ReplayHeader header = make_header(game.info, {});
        const auto simulation = game.start(header.setup);
        Recorder recorder(folder_ / "pond", header, *simulation, options);
        for (Tick tick = 0; tick < 60; ++tick) recorder.step(*simulation, TickInput(1, header.controls));
        recorder.close();
        return check_replay(Replay(folder_ / "pond"), present);
    }

private:
    TempDir folder_;
};

TEST_F(PondRegression, NewFieldsElementsAndGlobalsAreComparedOnEveryTick) {
    const Regression same = check(pond_game<WiderFish>({.scaled = 1}));
    EXPECT_EQ(same.verdict, RegressionVerdict::same_play) << same.obstacle;
    EXPECT_EQ(same.compared, 60U);
    const Regression other = check(pond_game<WiderFish>({.scaled = 1, .overfed = 40}));
    EXPECT_EQ(other.verdict, RegressionVerdict::differs);
    EXPECT_EQ(other.tick, 40U);
}

TEST_F(PondRegression, ARenamedElementMustBeDeclared) {
    EXPECT_THAT(check(pond_game<Fish>({.fish_name = "Carp"})).obstacle,
                testing::HasSubstr("entities.Fish is gone"));
    const FormerFields former{.renamed = {{"entities.Fish", "Carp"}}};
    EXPECT_TRUE(check(pond_game<Fish>({.fish_name = "Carp", .former = former})).ok());
    EXPECT_EQ(check(pond_game<Fish>({.fish_name = "Carp", .overfed = 40, .former = former})).tick, 40U);
}

TEST_F(PondRegression, ATableThatIsSplitNeverPassesUnchecked) {
    for (const Tick overfed : {10, 40}) {
        EXPECT_FALSE(check(pond_game<Fish>({.scaled = 2, .overfed = overfed})).ok());
        const Regression by_states =
            check(pond_game<Fish>({.scaled = 2, .overfed = overfed}), {.states = true});
        EXPECT_EQ(by_states.verdict, RegressionVerdict::differs);
        EXPECT_EQ(by_states.tick, overfed);
    }
}

}  // namespace
}  // namespace lockstep::test
