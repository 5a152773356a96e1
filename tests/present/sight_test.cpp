#include <gmock/gmock.h>

#include <lockstep/present/stage.hpp>
#include <lockstep/sim/scene_extras.hpp>

namespace lockstep::present {
namespace {

/// Player 0 sees the west cell, and player 1 the east, where a spy fires.
struct Sight : testing::Test {
    Sight() {
        scene.reset(1);
        scene.add_fog(0, {-4, -2}, 4, 2, 1).cells[0] = 0;
        scene.add_fog(1, {-4, -2}, 4, 2, 1).cells[1] = 0;
        scene.add_entity(guard, "guard", {{-2, 0, 0}}).health = 0.5_fx;
        scene.add_entity(spy, "spy", {{2, 0, 0}});
        scene.add_state("sneaking");
        scene.add_event("bang", spy, {2, 0, 0}, {{"calibre", 9}});
        scene.add_hud(1, "gold", 7);
        scene.set_avatar(1, spy);
        for (SceneEntity& entity : scene.entities) entity.seen_by = scene.who_sees(entity.pose.position.xy());
        scene.events[0].seen_by = PlayerSet::only(1);
    }

    Entity guard{0, 1}, spy{1, 1};
    Scene scene;
};

TEST_F(Sight, APlayersOwnSceneHasNoTraceOfTheRest) {
    Scene expected;
    expected.reset(1);
    expected.fog = {scene.fog[0]};
    expected.add_entity(guard, "guard", {{-2, 0, 0}}).health = 0.5_fx;
    expected.set_avatar(1, {});
    EXPECT_EQ(scene.as_seen_by(PlayerSet::only(0)), expected);
    EXPECT_EQ(decode_scene(encode_scene(scene)), scene);
}

TEST_F(Sight, AStageDrawsPicksAndSoundsOnlyWhatThePlayerSees) {
    const auto looks =
        std::make_shared<Looks>(read_looks({{"a.toml",
                                             "effect.bang = { sound = 'pop', shake = 1, particles = [{ "
                                             "seconds = 9 }] }\nsound.pop.layers = [{}]"}}));
    for (const std::uint32_t player : {0U, 1U}) {
        std::uint32_t sounds = 0;
        Stage stage(looks, {.on_sound = [&](Name, glm::vec3, float) { ++sounds; }});
        stage.set_audience(PlayerSet::only(player));
        stage.play(scene);
        stage.set_blend(1);
        const Camera camera{.target = {2, 0, 0}, .top_down = true};
        Picture picture;
        stage.draw(camera, picture, player);
        EXPECT_THAT(picture.solids, testing::Each(testing::Field(&Solid::entity, player == 0 ? guard : spy)));
        EXPECT_EQ(picture.sprites.empty(), player == 0);
        EXPECT_EQ(picture.bars.size(), 1 - player);
        EXPECT_EQ(*picture.fog, scene.fog[player]);
        EXPECT_EQ(sounds, player);
        EXPECT_EQ(stage.shake({2, 0, 0}, player) == glm::vec3(0), player == 0);
        EXPECT_EQ(stage.pick(camera, {0.5F, 0.5F}, player), player == 0 ? Entity() : spy);
        EXPECT_EQ(stage.blips(player).size(), 1U);
        EXPECT_THAT(stage.pick_all(camera, {}), testing::ElementsAre(guard, spy));
    }
}

}  // namespace
}  // namespace lockstep::present
