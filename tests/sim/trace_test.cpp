#include <gmock/gmock.h>

#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "world/ant_farm.hpp"

namespace lockstep::test {
namespace {

struct Dice {
    static constexpr std::uint32_t draw_line = __LINE__ + 7;

    explicit Dice(const Setup& setup) : random(setup.seed, "dice") {}
    void step(const TickInput& /*input*/) {
        begin_system("clear");
        face = 0;
        begin_system("roll");
        face = random.between(1, 6);
    }

    Random random;
    std::int32_t face = 9;
    LOCKSTEP_FIELDS(random, face)
};

std::vector<TracedSystem> trace_of(Simulation& simulation, const TraceOptions& options = {.states = true}) {
    std::vector<TracedSystem> systems;
    simulation.trace({}, options, [&](TracedSystem system) { systems.push_back(std::move(system)); });
    return systems;
}

TEST(Trace, GivesEachSystemOfAStructWithItsStateAndDraws) {
    StructSimulation<Dice> dice({});
    const std::vector<TracedSystem> systems = trace_of(dice);
    ASSERT_EQ(systems.size(), 3U);
    EXPECT_EQ(systems[1].name, "clear");
    EXPECT_EQ(systems[1].next, "roll");
    EXPECT_EQ(systems[1].state->fields().find("state.face")->integer(), 0);
    const TracedDraw& draw = systems[2].draws.at(0);
    EXPECT_EQ(draw.stream, "dice");
    EXPECT_EQ(draw.result, dice.state().face);
    EXPECT_THAT(draw.place.file, testing::EndsWith("trace_test.cpp"));
    EXPECT_EQ(draw.place.line, Dice::draw_line);
    EXPECT_EQ(systems[2].hash, dice.hash());
}

TEST(Trace, NamesAWorldsSystemsAndChangesNothing) {
    Rules rules = ant_farm();
    rules.think("rest", [](const World& world, Plan& plan) {
        world.each<Ant>([&](Entity id, const Ant&) { plan.set(id, Ant{}); });
    });
    World traced(rules, {});
    World plain(rules, {});
    std::vector<TracedSystem> systems;
    for (int tick = 0; tick < 20; ++tick) systems = trace_of(traced);
    EXPECT_EQ(traced.hash(), run(plain, 20));

    std::vector<std::string> names;
    for (const TracedSystem& system : systems) names.emplace_back(system.name);
    EXPECT_THAT(names, testing::ElementsAre("step", "rest", "rest", "timers", "births", "work"));
    EXPECT_NE(systems[2].hash, systems[1].hash);
    EXPECT_EQ(systems[5].draws.at(0).stream, "work");
    EXPECT_TRUE(traced.alive(systems[5].draws[0].entity));
}

TEST(TraceDeathTest, BreaksBeforeTheNamedSystem) {
    StructSimulation<Dice> dice({});
#ifdef _WIN32
    const testing::ExitedWithCode at_a_breakpoint(static_cast<int>(0x80000003));
#else
    const testing::KilledBySignal at_a_breakpoint(SIGTRAP);
#endif
    EXPECT_EXIT(trace_of(dice, {.break_before = "roll"}), at_a_breakpoint, "");
}

}  // namespace
}  // namespace lockstep::test
