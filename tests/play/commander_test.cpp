#include <set>

#include <frontier/game.hpp>
#include <gmock/gmock.h>

#include <lockstep/play/local_match.hpp>
#include <lockstep/play/player_views.hpp>
#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/replay.hpp>

#include "support/temp_dir.hpp"

namespace lockstep::play {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

/// Frontier's yard as a window would run it, with a hand on the mouse.
struct FrontierHand : testing::Test {
    FrontierHand() {
        latch.set_commander(game.make_commander(setup));
        simulation->scene(scene);
        stage.jump(scene);
        frame();
    }

    const present::View& view() const { return views.views()[0]; }

    void frame(float seconds = 0) {
        views.aim(latch, stage);
        for (const Bytes& command : latch.take_commands(0, 0, scene))
            orders.push_back(lockstep::detail::command_text(command, game.info.commands));
        stage.set_blend(1);
        views.steer(latch, stage, seconds);
        views.follow(stage, 16.0F / 9);
        board = latch.dashboard(0, view(), stage, scene);
    }

    void point_at(glm::vec2 ground) {
        latch.move_mouse(view().camera.to_screen({ground, 0.4F}).value_or(glm::vec2(0)));
    }

    void tap(const std::string& source) {
        latch.set(source, 1);
        latch.set(source, 0);
        frame();
    }

    void drag(glm::vec2 from, glm::vec2 to) {
        point_at(from);
        latch.set("mouse_left", 1);
        point_at(to);
        frame();
        EXPECT_TRUE(board.box);
        latch.set("mouse_left", 0);
        frame();
    }

    Game game = frontier::game();
    lockstep::Setup setup{.level = "yard", .players = 2};
    std::unique_ptr<Simulation> simulation = game.start(setup);
    Scene scene;
    present::Stage stage{std::make_shared<present::Looks>()};
    present::InputLatch latch{{}, {{}}};
    PlayerViews views{{0}, false};
    present::Dashboard board;
    std::vector<std::string> orders;
};

TEST_F(FrontierHand, ABoxSelectsShiftAddsAndTheRightButtonOrders) {
    drag({-12, -1}, {-8, -9});
    EXPECT_EQ(board.markup.selected.size(), 2U);
    latch.set("left_shift", 1);
    drag({-13, 5}, {-11, 3});
    latch.set("left_shift", 0);
    point_at({-16, 9});
    tap("mouse_right");
    EXPECT_THAT(orders, ElementsAre(StartsWith("move{units=[#2 #3 #1]"), "work{units=[#2 #3 #1] target=#4}"));
}

TEST_F(FrontierHand, AButtonActsAsItsKeyAndAGhostShowsWhereABuildingFits) {
    point_at({-12, 4});
    tap("mouse_left");
    ASSERT_EQ(board.buttons.size(), 4U);
    latch.move_mouse(board.buttons[0].corner + board.buttons[0].size / 2.0F);
    tap("mouse_left");
    point_at({-16, 0});
    tap("mouse_left");
    EXPECT_FALSE(board.markup.ghosts.at(0).allowed);
    point_at({-8, 6});
    frame();
    EXPECT_TRUE(board.markup.ghosts.at(0).allowed);
    tap("mouse_left");
    EXPECT_THAT(orders, ElementsAre(StartsWith("build{units=[#1] kind=barracks at={x=-7.9")));
    EXPECT_EQ(board.markup.selected.size(), 1U);
}

TEST_F(FrontierHand, OfAimingAndPlacingTheLaterCounts) {
    point_at({-12, 4});
    tap("mouse_left");
    point_at({-8, 6});
    for (const char* source : {"a", "q", "mouse_left", "q", "a"}) tap(source);
    EXPECT_THAT(board.markup.ghosts, testing::IsEmpty());
    tap("mouse_left");
    EXPECT_THAT(orders, ElementsAre(StartsWith("build{"), StartsWith("move{")));
}

TEST_F(FrontierHand, TheCameraPansZoomsAndFollowsTheMinimap) {
    const present::Camera before = view().camera;
    latch.turn_wheel(2);
    latch.set("right", 1);
    frame(0.1F);
    latch.set("right", 0);
    EXPECT_GT(view().camera.target.x, before.target.x + 1);
    EXPECT_LT(view().camera.span, before.span);
    latch.move_mouse(board.on_minimap({12, -6}));
    tap("mouse_left");
    EXPECT_NEAR(view().camera.target.x, 12, 0.01);
    EXPECT_NEAR(view().camera.target.y, -6, 0.01);
}

TEST_F(FrontierHand, BotsPlayOnlyTheLastSlots) {
    const test::TempDir folder;
    Recorder recorder(folder / "a.replay", make_header(game.info, setup), *simulation);
    LocalMatch match(*simulation, recorder, latch, {.last_tick = 30, .bots = 1});
    while (!match.finished()) match.advance(std::chrono::milliseconds(100));
    recorder.close();
    const Replay replay(folder / "a.replay");
    std::set<std::uint32_t> commanding;
    for (Tick tick = 0; tick < 30; ++tick) {
        const TickInput input = replay.input(tick);
        for (std::uint32_t i = 0; i < input.command_count(); ++i) commanding.insert(input.command(i).player);
    }
    EXPECT_THAT(commanding, ElementsAre(1));
}

}  // namespace
}  // namespace lockstep::play
