#include <lockstep/sim/world/outcome.hpp>

#include "script/camp.hpp"

namespace lockstep::camp {
namespace {

using testing::HasSubstr;

constexpr const char* raid = R"(
local WAVES = { 2, 3 }
function start()
    state.kills, state.seen, state.odd = 0, {}, { ["it's ]"] = { [true] = 1 / 3, [fixed(2)] = "'" }, {} }
    after(3, "wave", { number = 1 })
end
function wave(argument)
    for i = 1, WAVES[argument.number] do
        local e = spawn("raider", { at = spawn_point("north"), name = "raider " .. argument.number .. i,
                                    Unit = { health = random(3, 9) } })
        state.seen[e] = tick()
    end
    if argument.number < #WAVES then after(10, "wave", { number = argument.number + 1 }) end
end
function on_tick()
    assert(state.odd["it's ]"][true] == 1 / 3 and state.odd["it's ]"][fixed(2)] == "'" and #state.odd[1] == 0)
    for e in pairs(state.seen) do send(e, "Hit", { points = random(0, 2) }) end
end
function on.Died(entity)
    state.seen[entity], state.last, state.kills = nil, tag(entity), state.kills + 1
    destroy(entity)
    hud("last", state.last)
    if state.kills == 5 then finish("won") end
end
)";

TEST(Mission, ResumesInAFreshWorldFromEveryTick) {
    const auto straight = make(raid);
    Bytes bytes;
    for (int tick = 0; tick < 60; ++tick) {
        straight->save(bytes);
        const auto fresh = make(raid);
        fresh->restore(bytes);
        run(*straight, 1);
        run(*fresh, 1);
        ASSERT_EQ(fresh->hash(), straight->hash()) << "tick " << tick;
        ASSERT_EQ(scene_of(*fresh).hud, scene_of(*straight).hud);
    }
    EXPECT_EQ(straight->global<Outcome>().result, "won");
    EXPECT_THAT(scene_of(*straight).hud.back().text, HasSubstr("raider "));
}

TEST(Mission, StateIsReadableByKey) {
    const auto world = make("function start() state.squad = {{name = 'Ana', speed = 3 / 2}} end");
    Bytes bytes;
    world->save(bytes);
    const Schema schema = world->schema();
    std::string text;
    for (const Value& entry : Value(schema, bytes).find("globals.script.values")->items())
        text += std::string(entry.find("key")->text()) + "=" + std::string(entry.find("value")->text()) + " ";
    EXPECT_EQ(text, "state.squad[1].name='Ana' state.squad[1].speed=1.5 ");
}

TEST(Mission, DamagedStateIsAnError) {
    const auto world = make("function start() state.x = 'abc' end function on_tick() local x = state.x end");
    Bytes bytes;
    world->save(bytes);
    const std::string_view planted = "'abc'";
    *std::search(bytes.begin(), bytes.end(), planted.begin(), planted.end()) = '?';
    world->restore(bytes);
    EXPECT_THAT(test::error_of([&] { run(*world, 1); }), HasSubstr("damaged"));
}

TEST(Mission, TimersRunByTickThenInTheOrderSet) {
    const auto world = make(
        "function start() after(2, 'f', 'b') after(1, 'f', 'a') after(2, 'f', 'c') end "
        "function f(s) state.log = (state.log or '') .. s .. tick() hud('log', state.log) end");
    run(*world, 3);
    EXPECT_EQ(scene_of(*world).hud.at(0).text, "a1b2c2");
}

TEST(Mission, SpawnsWithOverrides) {
    const auto world = make(R"(function start()
        spawn("raider", { at = spawn_point("north"), name = "boss",
                          Unit = { goal = position(find("guard")), aim = 90, foe = find("guard"), slots = {[2] = 9} } })
        spawn("soldier", { at = {5, 6}, heading = 180, name = "other" })
    end)");
    const Entity boss = find_tagged(*world, "boss");
    const Unit& unit = *world->get<Unit>(boss);
    EXPECT_EQ(unit.health, 5);
    EXPECT_EQ(unit.team, Team::blue);
    EXPECT_EQ(unit.goal, (Vec2{3, 4}));
    EXPECT_EQ(unit.aim, Angle::from_degrees(90));
    EXPECT_EQ(unit.foe, find_tagged(*world, "guard"));
    EXPECT_EQ(unit.slots[1], 9);
    EXPECT_EQ(*world->get<Pose>(boss), (Pose{{1, 20, 0}, Quat::from_heading(Angle::from_degrees(90))}));
    EXPECT_EQ(*world->get<Pose>(find_tagged(*world, "other")),
              (Pose{{5, 6, 0}, Quat::from_heading(Angle::from_degrees(180))}));
}

TEST(Mission, ReadsAndWritesEntities) {
    EXPECT_EQ(error_in_start(R"(
        local e = find("guard")
        assert(alive(e) and has(e, "Unit") and resource(e) == "soldier" and is_a(e, "soldier") and not is_a(e, "raider"))
        set(e, "Unit", { health = -3, team = "blue", motto = "on" .. "ward", goal = {1, 2} })
        set(e, "Unit.alert", true)
        local unit = get(e, "Unit")
        assert(unit.health == -3 and unit.team == "blue" and unit.motto == "onward" and unit.alert and not unit.foe)
        assert(get(e, "Unit.goal.y") == fixed(2) and get(find("nobody"), "Unit") == nil)
        set_state(e, "hit") assert(in_state(e, "hit"))
        set_state(e, "hit", false) assert(not in_state(e, "hit"))
        assert(#entities("Unit") == 1 and entities("Unit")[1] == e and players() == 1 and not outcome())
    )"),
              "no error");
}

TEST(Mission, MistakesNameTheirCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"spawn('raidr')", "did you mean 'raider'"},
        {"spawn_point('nort')", "did you mean 'north'"},
        {"get(nil, 'Unit.helth')", "did you mean 'health'"},
        {"set(find('guard'), 'Unit.team', 'blu')", "did you mean 'blue'"},
        {"set(find('guard'), 'Unit.health', 101)", "outside the bounds"},
        {"set(find('guard'), 'Unit.slots', {256})", "0 to 255"},
        {"send(nil, 'Hit', {points = 40000})", "Hit.points: 40000 is outside the range -32768 to 32767"},
        {"set(spawn('raider'), 'Unit.alert', true)", "not alive"},
        {"set(find('guard'), 'Unit.slots', {1, 10})", "Unit.slots[2]: 10 is outside the bounds"},
        {"spawn('raider', {at = {0, -16001}})", "within 16000 m"},
        {"spawn('raider', {Origin = {resource = 'soldier'}})", "comes from the resource"},
        {"spawn('raider', {name = 'guard'})", "already called 'guard'"},
        {"for i = 1, 2 do spawn('raider', {name = 'twin'}) end", "already called 'twin'"},
        {"after(1, 'nothing')", "no global function"},
        {"random(2, 1)", "low <= high"},
    };
    for (const auto& [body, cause] : cases) EXPECT_THAT(error_in_start(body), HasSubstr(cause)) << body;
}

TEST(Mission, ANameIsFreeAgainOnceItsEntityIsGone) {
    EXPECT_EQ(error_in("function on_tick() destroy(spawn('raider', {name = 'brief'})) end"), "no error");
}

TEST(Mission, AMistypedCallbackIsAnError) {
    EXPECT_EQ(error_in("\nfunction on_Died() end"),
              "camp.lua:2: at tick 0: nothing calls 'on_Died'; did you mean 'on.Died'?");
    EXPECT_THAT(error_in("function onTick() end"), HasSubstr("did you mean 'on_tick'?"));
    EXPECT_THAT(error_in("function on_start() end"), HasSubstr("did you mean 'start'?"));
    for (const char* script :
         {"function spare() end function start() end", "function wave() end", "local function stars() end",
          "function stars() end function on_tick() after(1, 'stars') end"})
        EXPECT_EQ(error_in(script), "no error") << script;
}

TEST(Mission, ShowsCosmeticEvents) {
    const auto world = make("function on_tick() show('flare', find('guard'), {size = 2}) end");
    run(*world, 1);
    const Scene scene = scene_of(*world);
    EXPECT_EQ(scene.names.text(scene.events.at(0).name), "flare");
    EXPECT_EQ(scene.events.at(0).position, (Vec3{3, 4, 0}));
    EXPECT_EQ(scene.data.at(0), (SceneDatum{"size", 2}));
}

TEST(Mission, CallsTheGamesOwnFunctions) {
    const ScriptFunction twice = [](World&, std::span<const ScriptValue> arguments) -> ScriptValue {
        if (arguments.empty()) throw Error("twice needs a number");
        return std::get<std::int64_t>(arguments[0]) * 2;
    };
    const ScriptOptions options{.functions = {{"twice", twice}}};
    EXPECT_EQ(error_in_start("assert(twice(4) == 8)", options), "no error");
    EXPECT_EQ(error_in_start("twice()", options), "camp.lua:1: at tick 0: twice needs a number");
}

TEST(Mission, ALevelWithoutAScriptStartsNoInterpreter) {
    const ScriptOptions no_memory{.limits = {.memory_bytes = 0}};
    EXPECT_NO_THROW(run(*make("", no_memory, "quiet"), 2));
    EXPECT_THAT(error_in("", no_memory), HasSubstr("not enough memory"));
}

}  // namespace
}  // namespace lockstep::camp
