#include <gmock/gmock.h>

#include <lockstep/net/scene_stream.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "net/party.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

struct HiderPad {
    Axis<0, 100> step;
    LOCKSTEP_FIELDS(step)
};

/// From tick `From` on, each of two hiders is seen only by its player.
template <Tick From>
struct Hiders {
    std::array<std::int32_t, 2> places{};
    Tick ticks = 0;
    LOCKSTEP_FIELDS(places, ticks)

    explicit Hiders(const Setup& /*setup*/) {}
    void step(const TickInput& input) {
        ++ticks;
        for (std::uint32_t player = 0; player < 2; ++player)
            places[player] = input.get<HiderPad>(player).step;
    }
    void scene(Scene& out) const {
        for (std::uint32_t player = 0; player < 2; ++player) {
            SceneEntity& entity = out.add_entity({player, 1}, "hider", {{places[player], 0, 0}});
            if (ticks + 1 <= From) continue;
            entity.seen_by = PlayerSet::only(player);
            out.add_fog(player, {}, 1, 101, 1).cells[places[player]] = 0;
        }
    }
};

template <Tick From>
Party hiders_party(bool thin_only = false) {
    const Game game = make_game<Hiders<From>, HiderPad>({.name = "hiders"});
    return {game,
            {.server = {.header = make_header(game.info, {.seed = 77, .players = 2}),
                        .thin_only = thin_only,
                        .start_with = 1,
                        .last_tick = 120},
             .own = {.input = restless_hand(game.info.controls)}}};
}

TEST(ThinPlayerInFog, GetsItsOwnSceneAndNothingToSimulateFrom) {
    Party party = hiders_party<0>();
    ASSERT_TRUE(party.run_to(30));
    std::vector<Scene> scenes;
    Match& thin = party.join(
        std::nullopt,
        {.mode = Mode::thin, .on_scene = [&](const Scene& scene, SceneKind) { scenes.push_back(scene); }},
        {});
    ASSERT_TRUE(party.run_to(60));
    int inputs = 0;
    party.run_until([&] {
        if (const TickInput* input = thin.client().decided_input(thin.client().tick() - 1)) {
            ++inputs;
            EXPECT_EQ(input->values(0)[0], 0);
        }
        return thin.closed();
    });
    EXPECT_GT(inputs, 0);
    EXPECT_EQ(thin.client().header().setup.seed, 0U);
    EXPECT_EQ(thin.statistics().confirmed_tick, 120U);
    EXPECT_EQ(thin.statistics().confirmed_hash, 0U);
    EXPECT_GT(scenes.size(), 60U);
    for (const Scene& scene : scenes) {
        EXPECT_THAT(scene.entities, testing::ElementsAre(testing::Field(&SceneEntity::id, Entity{1, 1})));
        EXPECT_THAT(scene.fog, testing::ElementsAre(testing::Field(&Fog::player, 1)));
    }
}

TEST(ThinPlayerInFog, CannotRecordAndIsDroppedIfHidingBeginsLater) {
    const lockstep::test::TempDir folder;
    const auto ending_of = [](Party party, MatchOptions options) {
        const Match& match = party.join(std::nullopt, std::move(options), {});
        party.run_out();
        return match.ending().value_or(Ending()).text;
    };
    EXPECT_THAT(ending_of(hiders_party<0>(), {.mode = Mode::thin, .record_to = folder / "a"}),
                testing::HasSubstr("cannot record"));
    EXPECT_THAT(ending_of(hiders_party<40>(), {.mode = Mode::thin}), testing::HasSubstr("begun to hide"));
    EXPECT_THAT(ending_of(hiders_party<0>(true), {.role = Role::spectator, .mode = Mode::thin}),
                testing::HasSubstr("only thin players"));
}

TEST(ThinPlayerInFog, FogCostsOnlyItsChanges) {
    SceneSender sender;
    SceneReceiver receiver;
    Scene scene;
    scene.add_fog(3, {-9, 2}, 2, 200, 200);
    scene.add_entity({1, 1}, "hider", {}).health = 0.25_fx;
    for (const std::size_t cell : {0, 777, 39'999}) {
        scene.fog[0].cells[cell] = 7;
        const Bytes message = sender.encode(scene);
        EXPECT_EQ(receiver.decode(message), scene);
        EXPECT_LT(message.size(), 80U);
    }
}

}  // namespace
}  // namespace lockstep::net::test
