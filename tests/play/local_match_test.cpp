#include <gmock/gmock.h>
#include <outpost/game.hpp>
#include <outpost/players.hpp>

#include <lockstep/play/local_match.hpp>
#include <lockstep/play/player_views.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/fields.hpp>

#include "support/temp_dir.hpp"

namespace lockstep::play {
namespace {

using namespace std::chrono_literals;

/// Two players at one keyboard in Outpost.
struct Sitting {
    test::TempDir folder;
    Game game = outpost::game();
    Setup setup = complete_setup(game.info, {.seed = 3, .level = "arena", .players = 2});
    std::unique_ptr<Simulation> simulation = game.start(setup);
    Recorder recorder{folder / "match.replay", make_header(game.info, setup), *simulation};
    present::InputLatch latch{game.info.controls, present::default_bindings(game.info.controls, 2, 0)};

    Replay close() {
        recorder.close();
        return Replay(folder / "match.replay");
    }
};

int ticks_firing(const Replay& replay) {
    int count = 0;
    for (Tick tick = 0; tick < replay.last_tick(); ++tick)
        count += replay.input(tick).get<outpost::Pad>(0).fire ? 1 : 0;
    return count;
}

struct Watched {
    std::vector<Hash> hashes;
    std::vector<Entity> ids;
    std::size_t solids = 0, sounds = 0;
};

/// With no `slots` it is headless.
Watched watch_match(const std::vector<std::uint32_t>& slots, bool effects) {
    Sitting sitting;
    Watched result;
    present::Stage stage(std::make_shared<present::Looks>(present::read_looks(sitting.game.info.looks)),
                         {.effects = effects, .on_sound = [&](Name, glm::vec3, float) { ++result.sounds; }});
    LocalMatchOptions options{.last_tick = 60};
    std::optional<PlayerViews> views;
    if (!slots.empty()) {
        views.emplace(slots, false);
        options.on_scene = [&](const Scene& scene) { stage.play(scene); };
    }
    LocalMatch match(*sitting.simulation, sitting.recorder, sitting.latch, options);
    for (const char* key : {"space", "d", "enter", "up"}) sitting.latch.set(key, 1);
    present::Picture picture;
    while (!match.finished()) {
        // Headless, no frame is quiet, so the runs differ in thinking too.
        match.advance(views ? 20ms : 100ms);
        if (!views) continue;
        stage.set_blend(match.blend());
        views->follow(stage, 1.5F);
        for (const present::View& view : views->views()) {
            stage.draw(view.camera, picture);
            result.solids += picture.solids.size();
        }
    }
    const Replay replay = sitting.close();
    for (Tick tick = 0; tick <= replay.last_tick(); ++tick)
        result.hashes.push_back(replay.hash(tick).value());
    Scene scene;
    sitting.simulation->scene(scene);
    for (const SceneEntity& entity : scene.entities) result.ids.push_back(entity.id);
    return result;
}

TEST(LocalMatch, ViewsAndEffectsChangeNoHashAndNoEntityId) {
    const Watched headless = watch_match({}, false);
    ASSERT_EQ(headless.hashes.size(), 61U);
    for (const std::vector<std::uint32_t>& slots : {std::vector{0U}, {1U}, {0U, 1U}}) {
        for (const bool effects : {false, true}) {
            const Watched watched = watch_match(slots, effects);
            EXPECT_EQ(watched.hashes, headless.hashes);
            EXPECT_EQ(watched.ids, headless.ids);
            EXPECT_GT(watched.solids, 0U);
            EXPECT_EQ(watched.sounds > 0, effects);
        }
    }
}

TEST(LocalMatch, ATenMillisecondTapIsExactlyOnePressAtAnyFrameRate) {
    for (const int rate : {30, 60, 144}) {
        for (auto down = 60ms; down < 140ms; down += 7ms) {
            Sitting sitting;
            LocalMatch match(*sitting.simulation, sitting.recorder, sitting.latch, {.last_tick = 6});
            const auto frame = std::chrono::nanoseconds(1s) / rate;
            for (auto now = frame; !match.finished(); now += frame) {
                const auto in_frame = [&](auto moment) { return moment > now - frame && moment <= now; };
                if (in_frame(down)) sitting.latch.set("space", 1);
                if (in_frame(down + 10ms)) sitting.latch.set("space", 0);
                match.advance(frame);
            }
            EXPECT_EQ(ticks_firing(sitting.close()), 1)
                << rate << " frames a second, at " << down.count() << " ms";
        }
    }
}

TEST(LocalMatch, AFiveSecondStallCatchesUpBoundedlyAndVerifies) {
    Sitting sitting;
    LocalMatch match(*sitting.simulation, sitting.recorder, sitting.latch);
    sitting.latch.set("w", 1);
    match.advance(200ms);
    match.advance(5s);
    EXPECT_EQ(match.tick(), 3U + 5);
    EXPECT_EQ(match.dropped_ticks(), 70U);
    match.advance(200ms);
    EXPECT_EQ(match.tick(), 11U);
    EXPECT_TRUE(verify(sitting.close(), sitting.game).ok());
}

TEST(LocalMatch, APauseKeepsNeitherTimeNorTaps) {
    Sitting sitting;
    LocalMatch match(*sitting.simulation, sitting.recorder, sitting.latch);
    match.set_paused(true);
    sitting.latch.set("space", 1);
    sitting.latch.set("space", 0);
    match.advance(1s);
    match.set_paused(false);
    match.advance(200ms);
    EXPECT_EQ(match.tick(), 3U);
    EXPECT_EQ(ticks_firing(sitting.close()), 0);
}

TEST(LocalMatch, APressGivesItsCommandOnTheNextTickAloneUnlessPaused) {
    Sitting sitting;
    sitting.latch.set_commander(sitting.game.make_commander(sitting.setup));
    const present::Stage stage(std::make_shared<present::Looks>());
    const PlayerViews views({0, 1}, true);
    LocalMatch match(*sitting.simulation, sitting.recorder, sitting.latch);
    const auto press = [&](const std::string& source) {
        sitting.latch.set(source, 1);
        views.aim(sitting.latch, stage);
    };
    match.set_paused(true);
    sitting.latch.move_mouse({0.2F, 0.2F});
    press("mouse_right");
    match.set_paused(false);
    match.advance(200ms);
    press("f");
    match.advance(200ms);

    const Replay replay = sitting.close();
    for (Tick tick = 0; tick < 6; ++tick)
        ASSERT_EQ(replay.input(tick).command_count(), tick == 3 ? 1U : 0U) << tick;
    EXPECT_EQ(from_bytes<outpost::Order>(replay.input(3).command(0).bytes).kind, outpost::Task::follow);
    EXPECT_TRUE(verify(replay, sitting.game).ok());
}

}  // namespace
}  // namespace lockstep::play
