// Physics as part of a game, with its tick rate and its content.

#include <gmock/gmock.h>

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/physics.hpp>

#include "support/errors.hpp"

namespace lockstep::test {
namespace {

struct RinkPad {};

/// Where a puck of these elements is after one second.
double puck_after_a_second(std::uint32_t tick_rate, const std::string& elements,
                           PhysicsOptions options = {}) {
    Rules rules;
    add_content(rules);
    add_physics(rules, std::move(options));
    const std::string content =
        "[level.rink]\nplace = [{ resource = 'puck' }]\n[resource.puck]\nPose = {}\n" + elements;
    const Game game = make_game<RinkPad>(
        {.name = "rink", .tick_rate = tick_rate, .content = {{"rink.toml", content}}}, std::move(rules));
    const auto match = game.start(complete_setup(game.info, {}));
    for (std::uint32_t tick = 0; tick < tick_rate; ++tick) match->step(TickInput(1, game.info.controls));
    double x = 0;
    dynamic_cast<const World&>(*match).each<Pose>(
        [&](const Pose& pose) { x = pose.position.x.raw() / 65536.0; });
    return x;
}

TEST(PhysicsInAGame, TakesTheGamesTickRate) {
    const std::string puck = "Collider = {}\nBody.velocity = [6, 0]\n";
    for (const std::uint32_t rate : {15, 60}) EXPECT_NEAR(puck_after_a_second(rate, puck), 6, 0.01) << rate;
    EXPECT_THAT(error_of([&] { puck_after_a_second(60, puck, {.tick_rate = 15}); }),
                testing::HasSubstr("the game's is 60"));
}

TEST(PhysicsInAGame, RefusesContentThatItWouldClamp) {
    for (const char* elements : {"Collider.size = [0.001, 1]", "Collider.size = [5000, 1]",
                                 "Collider = { shape = 'box', size = [1, 0] }", "Body.velocity = [900, 900]",
                                 "Body.mass = 0", "Body.restitution = 2"}) {
        EXPECT_THAT(error_of([&] { puck_after_a_second(15, elements); }), testing::StartsWith("rink.toml:5:"))
            << elements;
    }
}

}  // namespace
}  // namespace lockstep::test
