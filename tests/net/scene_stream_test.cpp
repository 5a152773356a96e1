#include <random>

#include <gmock/gmock.h>
#include <outpost/game.hpp>
#include <outpost/players.hpp>

#include <lockstep/net/scene_stream.hpp>

#include "support/errors.hpp"

namespace lockstep::net {
namespace {

using lockstep::test::error_of;
using testing::HasSubstr;

Scene crowd_scene(Tick tick, std::uint32_t count) {
    Scene scene;
    scene.reset(tick);
    for (std::uint32_t i = 0; i < count; ++i) {
        scene.add_entity({i, 1}, "walker", {{static_cast<int>(i), 0, 0}});
        scene.add_bone("arm", {});
        scene.add_state("idle");
    }
    scene.add_hud(0, "score", 3, "three");
    scene.set_avatar(0, {0, 1});
    return scene;
}

/// Entities come, go, change and swap places.
Scene churned_scene(Tick tick, std::mt19937& random) {
    const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
    Scene scene;
    scene.reset(tick);
    for (const char* name : {"walker", "arm", "idle", "bang", "score"})
        scene.names.add(std::string_view(name));
    for (std::uint32_t i = 0; i < 12; ++i) {
        if (below(5) == 0) continue;
        const Fixed x = Fixed::from_raw(below(3) == 0 ? static_cast<std::int32_t>(random()) : 0);
        scene.add_entity({below(6) == 0 ? below(12) : i, 1}, "walker", {{x, 0, 0}}).teleports =
            below(9) == 0 ? 65535 : 0;
        for (std::uint32_t bones = below(4) / 2; bones > 0; --bones) scene.add_bone("arm", {{0, x, 0}});
        if (below(4) == 0) scene.add_state("idle");
    }
    for (std::uint32_t left = below(3); left > 0; --left)
        scene.add_event("bang", {left, 1}, {}, {{"score", -5}});
    for (std::uint32_t left = below(3); left > 0; --left) scene.add_hud(left, "score", below(2), "text");
    if (below(2) == 0) scene.set_avatar(below(3), {1, 1});
    return scene;
}

TEST(SceneStream, GivesBackEveryScene) {
    std::mt19937 random(7);
    SceneSender sender;
    SceneReceiver receiver;
    for (Tick tick = 0; tick < 300; ++tick) {
        const Scene scene = churned_scene(tick, random);
        ASSERT_TRUE(receiver.decode(sender.encode(scene)) == scene) << "seed 7, tick " << tick;
    }
}

TEST(SceneStream, CostsOnlyWhatChanges) {
    SceneSender sender;
    sender.encode(crowd_scene(0, 2000));
    EXPECT_LE(sender.encode(crowd_scene(1, 2000)).size(), 13U);
    Scene scene = crowd_scene(2, 2000);
    scene.entities[1500].pose.position.y = 1;
    scene.entities.erase(scene.entities.begin() + 500);
    EXPECT_LE(sender.encode(scene).size(), 32U);
}

TEST(SceneStream, SendsTheEventsOfSkippedTicksOnceAndFirst) {
    SceneSender sender;
    SceneReceiver receiver;
    Scene skipped = crowd_scene(1, 1);
    skipped.add_event("bang", {}, {}, {{"force", 9}});
    sender.skip(skipped);
    Scene scene = crowd_scene(2, 1);
    scene.add_event("echo", {}, {});
    const Scene got = receiver.decode(sender.encode(scene));
    ASSERT_EQ(got.events.size(), 2U);
    EXPECT_EQ(got.events[0].tick, 1U);
    EXPECT_EQ(got.names.text(got.data_of(got.events[0])[0].name), "force");
    EXPECT_EQ(got.names.text(got.events[1].name), "echo");
    EXPECT_TRUE(receiver.decode(sender.encode(crowd_scene(3, 1))).events.empty());
}

TEST(SceneStream, KeepsOnlySoManySkippedEvents) {
    SceneSender sender;
    Scene skipped;
    for (int i = 0; i < 1024; ++i) skipped.add_event("bang", {}, {});
    for (int i = 0; i < 5; ++i) sender.skip(skipped);
    EXPECT_EQ(SceneReceiver().decode(sender.encode({})).events.size(), 4096U);
}

TEST(SceneStream, RefusesEveryCutAndKeepsItsScene) {
    std::mt19937 random(8);
    SceneSender sender;
    SceneReceiver receiver;
    receiver.decode(sender.encode(churned_scene(0, random)));
    const Scene scene = churned_scene(1, random);
    const Bytes message = sender.encode(scene);
    for (std::size_t size = 0; size < message.size(); ++size)
        EXPECT_THROW(receiver.decode(ByteView(message).first(size)), Error) << size;
    EXPECT_TRUE(receiver.decode(message) == scene);
}

TEST(SceneStream, MakesASoundSceneOrAnErrorOfAlteredBytes) {
    std::mt19937 random(9);
    SceneSender sender;
    SceneReceiver primed;
    primed.decode(sender.encode(churned_scene(0, random)));
    const Bytes sound = sender.encode(churned_scene(1, random));
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        Bytes message = sound;
        message[random() % message.size()] = static_cast<std::uint8_t>(random());
        SceneReceiver receiver = primed;
        try {
            const Scene& scene = receiver.decode(message);
            EXPECT_NO_THROW(SceneSender().encode(scene)) << "seed 9, round " << round;
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(SceneStream, StatesItsLimitsAndNeedsTheEarlierMessages) {
    EXPECT_THAT(error_of([] { SceneReceiver().decode(Bytes{0, 0, 0xFF, 0xFF, 0x7F}); }),
                HasSubstr("the limit is"));
    Scene wordy;
    wordy.add_hud(0, "news", 0, std::string(max_scene_text_bytes + 1, 'x'));
    EXPECT_THAT(error_of([&] { SceneSender().encode(wordy); }), HasSubstr("the limit is 16777216"));
    SceneSender sender;
    sender.encode(crowd_scene(0, 3));
    EXPECT_THAT(error_of([&] { SceneReceiver().decode(sender.encode(crowd_scene(1, 3))); }),
                HasSubstr("never sent"));
}

TEST(SceneStream, PredictsAnOutpostSoldierInTheOpen) {
    const Game game = outpost::game();
    ContentFiles files = outpost::content();
    files["open.toml"] =
        "[level.open]\nspawn_points = [{ name = 'player', at = [0, 0] }, { name = 'red', at = [500, 0] }]\n";
    const auto setup = complete_setup(game.info, {.level = "open", .content = files});
    const auto simulation = game.start(setup);
    Scene guess;
    simulation->scene(guess);
    TickInput input(1, game.info.controls);
    input.set(0, outpost::Pad{.move_x = 127, .move_y = 40, .aim = 90_deg});
    const std::vector<TickInput> inputs(5, input);
    const Scene before = guess;
    predict_avatar(guess, 0, nullptr, inputs);
    predict_avatar(guess, 5, game.predictor(setup), inputs);
    EXPECT_TRUE(guess == before);

    predict_avatar(guess, 0, game.predictor(setup), inputs);
    for (const TickInput& each : inputs) simulation->step(each);
    Scene truth;
    simulation->scene(truth);
    const auto avatar = [](const Scene& scene) {
        return std::ranges::find(scene.entities, scene.avatars.at(0), &SceneEntity::id)->pose;
    };
    EXPECT_TRUE(avatar(truth).position.x > 1);
    EXPECT_NEAR(avatar(guess).position.x.raw(), avatar(truth).position.x.raw(), 64);
    EXPECT_NEAR(avatar(guess).position.y.raw(), avatar(truth).position.y.raw(), 64);
    EXPECT_TRUE(avatar(guess).rotation == avatar(truth).rotation);
}

}  // namespace
}  // namespace lockstep::net
