#include "script/camp.hpp"

namespace lockstep::camp {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(ScriptMemory, NothingButStateRemembers) {
    const std::pair<const char*, const char*> cases[] = {
        {"function on_tick() count = 1 end", "cannot set the global 'count'"},
        {"count = 0 function on_tick() count = 1 end", "cannot set the global 'count'"},
        {"function on_tick() state = {} end", "cannot set the global 'state'"},
        {"local n = 0 function on_tick() n = n + 1 end", "changed 'n'"},
        {"local n function on_tick() (function() n = 1 end)() end", "changed 'n'"},
        {"local f = (function() local n = 0 return function() n = n + 1 end end)() function on_tick() f() "
         "end",
         "changed 'n'"},
        {"local step = pairs({1, 2}) function on_tick() step() end", "changed 'an iterator'"},
        {"local T = {{1}} function on_tick() T[1][1] = 2 end", "is constant"},
        {"local T = {} function on_tick() table.insert(T, 1) end", "is constant"},
        {"local T = {2, 1} function on_tick() table.sort(T) end", "is constant"},
        {"function on_tick() math.x = 1 end", "is constant"},
        {"function on_tick() string.len = nil end", "is constant"},
        {"function on_tick() on.Died = on_tick end", "is constant"},
        {"state.x = 1", "top level cannot touch"},
        {"state = {}", "top level cannot touch"},
        {"spawn('raider')", "top level cannot touch"},
        {"local n = random(1, 2)", "top level cannot touch"},
        {"function start() state.a = {f = start} end", "state.a.f is a function"},
        {"function start() state.a = state end", "holds itself"},
    };
    for (const auto& [script, cause] : cases) EXPECT_THAT(error_in(script), HasSubstr(cause)) << script;
}

TEST(ScriptMemory, ConstantTablesReadAsUsual) {
    EXPECT_EQ(
        error_in(
            "local T = {4, 5, k = 6} function start() local n = #T "
            "for _, v in pairs(T) do n = n + v end for _, v in ipairs(T) do n = n + v end "
            "assert(n == 26) state.copy = T end function on_tick() state.copy.k = 1 assert(T.k == 6) end"),
        "no error");
}

TEST(ScriptBudget, EveryKindOfWorkIsBounded) {
    const std::pair<const char*, const char*> cases[] = {
        {"while true do end", "1000000 instructions"},
        {"string.rep('', 1 << 60)", "1000000 instructions"},
        {"local s = ('a'):rep(4000) for i = 1, 10 do s:find(s) end", "1000000 instructions"},
        {"local t = {} for i = 1, 3000 do table.insert(t, 1, i) end", "1000000 instructions"},
        {"string.rep('a', 1 << 40)", "4096 bytes"},
        {"local s = 'a' while true do s = s .. s end", "4096 bytes"},
        {"string.find('aaa', '.-.-b')", "no patterns"},
        {"local function f() return 1 + f() end f()", "200 deep"},
        {"local function f(...) return f(1, ...) end f()", "250 values"},
        {"table.unpack({}, 1, 100000)", "250 values"},
        {"local s = ('a'):rep(4000) for i = 1, 70 do state[i] = s end", "262144 bytes"},
        {"local t = state for i = 1, 16 do t.a = {} t = t.a end", "more than 16 deep"},
        {"local t = {} for i = 1, 17 do t['n' .. i] = i end show('x', nil, t)", "at most 16 numbers"},
        {"for i = 1, 15000 do after(1, 'start') end", "262144 bytes"},
    };
    for (const auto& [body, cause] : cases) EXPECT_THAT(error_in_start(body), HasSubstr(cause)) << body;
    EXPECT_THAT(error_in("while true do end"), HasSubstr("instructions"));
}

TEST(ScriptBudget, LimitsOfATickStartAgainOnTheNext) {
    const ScriptOptions two{.limits = {.spawns_per_tick = 2, .events_per_tick = 2}};
    const auto each_tick = [&](const std::string& count, const std::string& call) {
        return error_in("function on_tick() for i = 1, " + count + " do " + call + " end end", two);
    };
    EXPECT_EQ(each_tick("2", "spawn('raider') show('x')"), "no error");
    EXPECT_THAT(each_tick("3", "spawn('raider')"), HasSubstr("2 spawns"));
    EXPECT_THAT(each_tick("3", "send(nil, 'Hit')"), HasSubstr("2 events"));
    EXPECT_THAT(error_in("function start() for i = 1, 50 do after(1, 'f') end end function f() end",
                         {.limits = {.instructions_per_tick = 3000}}),
                HasSubstr("one tick"));
}

TEST(ScriptBudget, RunsOutAtTheSamePointWhateverRanBefore) {
    const std::string script = "function on_tick() for i = 1, tick() * 7 do end end";
    const ScriptOptions options{.limits = {.instructions = 1500}};
    const std::string straight = test::error_of([&] { run(*make(script, options), 300); });
    ASSERT_THAT(straight, HasSubstr("1500 instructions"));
    Bytes bytes;
    make(script, options)->save(bytes);
    EXPECT_EQ(straight, test::error_of([&] {
                  for (int tick = 0; tick < 300; ++tick) {
                      const auto world = make(script, options);
                      world->restore(bytes);
                      run(*world, 1);
                      world->save(bytes);
                  }
              }));
}

TEST(ScriptBudget, TheAllocatorCapEndsTheRun) {
    EXPECT_THAT(error_in_start("local t = {} for i = 1, 100000 do t[i] = {} end",
                               {.limits = {.memory_bytes = 200'000}}),
                HasSubstr("200000 bytes of memory"));
}

TEST(ScriptErrors, GiveScriptLineAndTick) {
    EXPECT_EQ(error_in("function on_tick()\n if tick() == 3 then\n error('no') end end"),
              "camp.lua:3: at tick 3: no");
    EXPECT_THAT(error_in("\xEF\xBB\xBF--\r\nfunction on_tick()\r\n local x = nil + 1 end"),
                StartsWith("camp.lua:3: at tick 0: attempt"));
    EXPECT_THAT(error_in("\n\nif if"), StartsWith("camp.lua:3: "));
    EXPECT_THAT(error_in("\nlocal x = 1.5"), StartsWith("camp.lua:2: "));
    EXPECT_THAT(error_in("\nfunction on.Dead() end"),
                StartsWith("camp.lua:2: at tick 0: there is no event 'Dead'"));
}

TEST(ScriptErrors, LeaveNothingBehindAfterARestore) {
    bool fail = true;
    const auto world = make("local n = 0 function on_tick() if fails() then n = 1 end assert(n == 0) end",
                            {.functions = {{"fails", [&](World&, auto) { return ScriptValue(fail); }}}});
    Bytes bytes;
    world->save(bytes);
    EXPECT_THROW(run(*world, 1), Error);
    fail = false;
    world->restore(bytes);
    EXPECT_NO_THROW(run(*world, 1));
}

}  // namespace
}  // namespace lockstep::camp
