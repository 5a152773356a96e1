#include "script/camp.hpp"

namespace lockstep::camp {
namespace {

using testing::HasSubstr;

TEST(ScriptLanguage, PairsAndNextGoInTheOrderOfKeys) {
    const std::string table = "local t, s = {z=1, [3]=1, a=1, [true]=1, [-1]=1, B=1, [fixed('.5')]=1}, '' ";
    const std::string order = "true -1 3 0.5 B a z ";
    EXPECT_EQ(value_of(table + "for k in pairs(t) do s = s .. tostring(k) .. ' ' end return s"), order);
    EXPECT_EQ(value_of(table + "for k in next, t do s = s .. tostring(k) .. ' ' t[k] = nil end return s"),
              order);
    EXPECT_THAT(error_in_start("pairs({[{}] = 1})"), HasSubstr("has no order"));
}

TEST(ScriptLanguage, AWholeFixedNumberEqualsItsInteger) {
    for (const char* truth :
         {"4 / 2 == 2", "2 == 4 / 2", "not (4 / 2 ~= 2)", "5 / 2 ~= 2", "5 / 2 == fixed('2.5')",
          "4 / 2 ~= '2'", "({10, 20})[4 / 2] == 20", "({[4 / 2] = 7})[2] == 7", "nil == nil", "1 < 2 == true",
          "1 | 2 == 3", "-2 == -4 / 2", "(1 == 1) == (2 == 2)", "'a' .. 'b' == 'ab'"}) {
        EXPECT_EQ(value_of(std::string("return ") + truth), "true") << truth;
    }
}

TEST(ScriptLanguage, ATopLevelTableTakesAComparisonAsItsKey) {
    const auto world = make(
        "local WORD = { [true] = 'one', [false] = 'many' } "
        "function start() local n = 1 hud('out', WORD[n == 1] .. WORD[n > 1]) end");
    EXPECT_EQ(scene_of(*world).hud.at(0).text, "onemany");
}

TEST(ScriptLanguage, AStateThatIsOneSlipFromAnotherIsAnError) {
    const std::string alert = "local e = find('guard') set_state(e, 'alert') set_state(e, 'alert', false) ";
    EXPECT_THAT(error_in_start(alert + "in_state(e, 'alret')"),
                HasSubstr("camp.lua:1: the game has no state 'alret'; did you mean 'alert'"));
    EXPECT_EQ(error_in_start(alert + "in_state(e, 'asleep') in_state(e, 'alert2')"), "no error");
}

TEST(ScriptLanguage, SortKeepsTiesInOrder) {
    EXPECT_EQ(value_of("local t = {} for i = 1, 13 do t[i] = i end "
                       "table.sort(t, function(a, b) return a % 3 < b % 3 end) return table.concat(t, ' ')"),
              "3 6 9 12 1 4 7 10 13 2 5 8 11");
    EXPECT_EQ(value_of("local t = {'b', 'a', 'B'} table.sort(t) return table.concat(t)"), "Bab");
}

TEST(ScriptLanguage, LengthDependsOnContentsAlone) {
    // Lua itself gives 4 for the first table and 1 for the second.
    EXPECT_EQ(value_of("local a, b = {1, nil, nil, 4}, {1} b[4] = 4 return #a .. #b"), "11");
}

TEST(ScriptLanguage, TextHoldsNoAddress) {
    EXPECT_EQ(value_of("return tostring({}) .. tostring(pairs) .. ('%s'):format({})"), "tablefunctiontable");
    EXPECT_THAT(error_in_start("string.format('%p', {})"), HasSubstr("knows only"));
}

TEST(ScriptLanguage, GuardedOperatorsKeepTheirMeaning) {
    EXPECT_EQ(value_of("return 1 + 2 .. 'a' .. 3 * 2"), "3a6");
    EXPECT_EQ(value_of("return -#'abc' + #{1, 2} * 2"), "1");
    EXPECT_EQ(value_of("return 1 | 6 & 3 ~ 8 << 1 >> 2"), "7");
    EXPECT_EQ(value_of("return ~5 ~ ~0"), "5");
    EXPECT_EQ(value_of("return 2 * 6 / 4 / 2 * 3"), "4.5");
    EXPECT_EQ(value_of("return 1 + 1 < 3 and 'B' < 'a' and 'b' >= 'a' .. 'z' and not (2 <= 1)"), "true");
    EXPECT_EQ(value_of("local a <const> = '#^/' --[[ 1.5 ^ ]] return a .. [=[..]]]=]"), "#^/..]]");
    EXPECT_EQ(value_of("local s = 0 for i = math.max(1, 5), #{1, 2}, -1 do s = s + i end return s"), "14");
    EXPECT_EQ(value_of("local function f(...) return select('#', ...) .. select(-1, ...) end return f(7, 8)"),
              "28");
}

TEST(ScriptLanguage, OperatorsWorkWhileTheStackGrows) {
    EXPECT_EQ(
        value_of("local function f(n, s) if n == 0 then return s end return (f(n - 1, s .. n % 2 .. '')) end "
                 "return #f(150, '')"),
        "150");
}

TEST(ScriptLanguage, FixedNumbersComputeAndCompare) {
    EXPECT_EQ(value_of("return -fixed('1.5') * 3 + fixed('0.5') * fixed('0.5') - 1"), "-5.25");
    EXPECT_EQ(value_of("return fixed('-1.5') % 1 .. ' ' .. fixed('-1.5') // 1"), "0.5 -2");
    EXPECT_EQ(value_of("return fixed('1.5') == 3 / 2 and 1 < fixed('1.5') and fixed(2) >= 2"), "true");
    EXPECT_EQ(value_of("return math.floor(7 / 2) .. math.ceil(7 / 2) .. math.sqrt(9) .. math.abs(-2)"),
              "3432");
    EXPECT_THAT(error_in_start("local x = fixed(30000) * 2"), HasSubstr("must be from -32768"));
    EXPECT_THAT(error_in_start("local x = 1 / 0"), HasSubstr("division by zero"));
}

TEST(ScriptLanguage, StringsAndTablesHaveTheUsualFunctions) {
    EXPECT_EQ(
        value_of("return ('Hello'):sub(2, -2):upper() .. ('ab'):rep(2, '-') .. ('a.b'):find('.', 1, true)"),
        "ELLab-ab2");
    EXPECT_EQ(value_of("return ('%02d:%s%%'):format(7, 1 / 4) .. string.char(('A'):byte() + 1)"),
              "07:0.25%B");
    EXPECT_EQ(value_of("local t = {1, 2} table.insert(t, 3) table.insert(t, 1, 0) "
                       "return table.remove(t, 2) .. table.concat({table.unpack(t)})"),
              "1023");
}

TEST(ScriptLanguage, NoFloatCanBeMade) {
    for (const std::string value : {"1.5", "1e3", ".5", "0x1p4", "9223372036854775808", "2 ^ 2"})
        EXPECT_THAT(error_in_start("state.x = " + value), HasSubstr("no floats")) << value;
    for (const std::string body : {"for i = '1', 2 do end", "for i = 1, 2, '1' do end", "local x = '1.0' | 0",
                                   "local x = 1 & '1' .. '0'", "local x = ~'1'"})
        EXPECT_THAT(error_in_start(body), HasSubstr("expected an integer")) << body;
    EXPECT_THAT(error_in_start("local x = '1.5' + 1"), HasSubstr("arithmetic on a string"));
    EXPECT_THAT(error_in_start("for i = 1), 2, ('1' do end"), HasSubstr("unexpected ')'"));
    EXPECT_EQ(value_of("return type(tonumber('1.5'))"), "fixed");
}

TEST(ScriptLanguage, WhatCouldEscapeOrVaryIsAbsent) {
    for (const std::string name :
         {"io",           "os",           "load",         "dofile",         "require",
          "debug",        "print",        "coroutine",    "pcall",          "xpcall",
          "setmetatable", "getmetatable", "rawset",       "collectgarbage", "_G",
          "string.dump",  "string.gsub",  "string.match", "math.random",    "math.sin",
          "math.huge"})
        EXPECT_EQ(value_of("return type(" + name + ")"), "nil") << name;
    EXPECT_THAT(error_in("\x1bLuaT"), HasSubstr("binary chunk"));
    EXPECT_THAT(error_in("local e = _ENV"), HasSubstr("reserved"));
}

}  // namespace
}  // namespace lockstep::camp
