#include "fixture.hpp"
#include "support/errors.hpp"

namespace lockstep::present::test {
namespace {

using testing::HasSubstr;

Scene zapping(Tick tick, Fixed x = 0) {
    Scene scene = robot_at(tick, x);
    scene.add_event("zap", robot, {x, 0, 0});
    return scene;
}

struct Zaps : testing::Test {
    int sounds = 0;
    float rumble = 0;
    Stage stage{robot_looks(),
                {.on_sound = [this](Name, glm::vec3, float) { ++sounds; },
                 .on_rumble = [this](std::uint32_t, float level) { rumble = level; }}};
};

TEST_F(Zaps, StartWhenThePictureReachesTheirTick) {
    stage.play(robot_at(0, 0));
    stage.play(zapping(1));
    EXPECT_TRUE(picture_at(stage, 0.9F).lights.empty());
    EXPECT_EQ(sounds, 0);
    EXPECT_EQ(rumble, 0);
    stage.play(robot_at(2, 0));
    EXPECT_EQ(picture_at(stage, 0.1F).sprites.size(), 5U);
    EXPECT_EQ(sounds, 1);
    EXPECT_GT(rumble, 0.8F);
    EXPECT_NE(stage.shake({0, 0, 0}), glm::vec3(0));
    EXPECT_EQ(stage.shake({99, 0, 0}), glm::vec3(0));
}

TEST_F(Zaps, FollowTheInterpolatedBone) {
    stage.play(zapping(0));
    Scene scene = robot_at(1, 0);
    scene.add_bone("arm", {});
    stage.play(scene);
    scene.tick = 2;
    scene.bones[0].pose.position.y = 4;
    stage.play(scene);
    EXPECT_EQ(picture_at(stage, 0.5F).lights.at(0).position, glm::vec3(2, 2, 0));
}

TEST_F(Zaps, PlayNeitherDuringASeekNorTwiceAfterARollback) {
    stage.jump(zapping(5));
    EXPECT_TRUE(picture_at(stage, 1).lights.empty());
    for (int attempt = 0; attempt < 2; ++attempt) {
        stage.play(zapping(6));
        stage.play(robot_at(7, 0));
        EXPECT_EQ(picture_at(stage, 1).lights.size(), 1U);
    }
    EXPECT_EQ(sounds, 1);
}

TEST_F(Zaps, OneThatARollbackBringsBeforeAKnownOnePlaysOnce) {
    stage.play(zapping(11));
    for (const Tick last : {12U, 13U}) {
        Scene scene = robot_at(last, 0);
        for (Tick tick = 10; tick <= last; ++tick) scene.add_events(zapping(tick));
        stage.play(scene);
    }
    stage.set_blend(1);
    EXPECT_EQ(sounds, 4);
}

TEST_F(Zaps, OfSkippedTicksAllPlay) {
    Scene scene = zapping(3);
    scene.add_events(zapping(2));
    scene.add_events(zapping(2));
    stage.play(scene);
    stage.set_blend(1);
    EXPECT_EQ(sounds, 3);
}

TEST(StateEffects, RepeatWhileTheStateLastsUnlessEffectsAreOff) {
    for (const bool effects : {true, false}) {
        Stage stage(robot_looks(), {.effects = effects});
        for (Tick tick = 0; tick < 60; ++tick) {
            Scene scene = robot_at(tick, 0);
            if (tick < 40) scene.add_state("burning");
            stage.play(scene);
            if (tick != 39 && tick != 59) continue;
            EXPECT_EQ(picture_at(stage, 1).sprites.empty(), !effects || tick == 59);
        }
    }
}

TEST(Looks, SynthesiseSoundsAtTheirPitch) {
    const std::vector<std::int16_t> samples = robot_looks()->sounds.at("zap").samples;
    ASSERT_EQ(samples.size(), 4410U);
    int rises = 0;
    for (std::size_t i = 1; i < 2050; ++i) rises += samples[i - 1] < 0 && samples[i] >= 0;
    EXPECT_EQ(rises, 20);
}

std::string error_in(const std::string& text) {
    return lockstep::test::error_of([&] { read_looks({{"a.toml", text}}); });
}

TEST(Looks, ATurnedPartReachesAsFarAsItsCorners) {
    for (const std::string degrees : {"45", "-45"}) {
        const Looks looks =
            read_looks({{"a.toml", "look.a.parts = [{ size = [2, 1, 2], turn = [0, " + degrees + ", 0] }]"}});
        EXPECT_NEAR(looks.looks.at(Name("a")).height, 1.414, 0.001);
        EXPECT_GT(looks.looks.at(Name("a")).ring, 1.414);
    }
}

TEST(Looks, StateTheirLimits) {
    const auto numbered = [](int count, const std::string& before, const std::string& after) {
        std::string text;
        for (int i = 0; i < count; ++i) text.append(before).append(std::to_string(i)).append(after);
        return text;
    };
    EXPECT_THAT(error_in(numbered(50'000, "a", ".") + "z = 1"), HasSubstr("32 parts"));
    EXPECT_THAT(error_in(numbered(33, "[[look.a.bones]]\nname = 'b", "'\n")), HasSubstr("32 bones"));
    EXPECT_THAT(error_in(numbered(17, "[[effect.a.particles]]\nspeed = ", "\n")), HasSubstr("16 kinds"));
    EXPECT_THAT(error_in(numbered(17, "[[sound.a.layers]]\nhz = 1", "\n")), HasSubstr("16 layers"));

    std::string chain = "look.l0 = {}\n";
    for (int i = 0; i < 32; ++i)
        chain += "look.l" + std::to_string(i + 1) + ".base = 'l" + std::to_string(i) + "'\n";
    EXPECT_EQ(error_in(chain), "no error");
    EXPECT_THAT(error_in(chain + "look.last.base = 'l32'"), HasSubstr("32 long"));

    const ContentFiles loud{{"a.toml", numbered(65, "sound.s", ".file = 'a.wav'\n")},
                            {"a.wav", std::string(std::size_t{1} << 20, 'x')}};
    EXPECT_THAT(lockstep::test::error_of([&] { read_looks(loud); }), HasSubstr("64 MiB"));
}

TEST(Looks, MistakesGiveTheirPlaceAndASuggestion) {
    EXPECT_THAT(error_in("[look.a]\nshaddow = 1"),
                HasSubstr("a.toml:2:1: unknown key 'shaddow'; did you mean 'shadow'?"));
    EXPECT_THAT(error_in("[look.a]\nparts = [{ shape = 'bax' }]"), HasSubstr("did you mean 'box'?"));
    EXPECT_THAT(error_in("[look.a]\nbase = 'a'"), HasSubstr("inherits from itself"));
    EXPECT_THAT(error_in("[effect.a]\nparticles = [{ count = nan }]"), HasSubstr("from 1 to 1000"));
    EXPECT_THAT(error_in("[sound.a]\nfile = 'x.wav'"), HasSubstr("there is no file 'x.wav'"));
    EXPECT_THAT(error_in("[look"), HasSubstr("a.toml:1:"));
}

}  // namespace
}  // namespace lockstep::present::test
