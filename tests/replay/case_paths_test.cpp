#include <map>

#include <gmock/gmock.h>

#include <lockstep/replay/cases/match.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "support/errors.hpp"

namespace lockstep::test {
namespace {

struct SatchelPad {
    bool open = false;
    LOCKSTEP_FIELDS(open)
};

/// Each step adds keys that sort before the others.
struct Satchel {
    std::map<std::string, std::int32_t> cards{{"king", 13}, {"x\"].y", 5}};
    std::map<std::int32_t, std::vector<std::int32_t>> slots{{1, {10, 11}}};
    LOCKSTEP_FIELDS(cards, slots)

    explicit Satchel(const Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) {
        cards["ace"] = 1;
        slots[-1] = {20};
    }
};

bool satchel_has(const std::string& expectation) {
    const Case test =
        parse_case("game = 'satchel'\nticks = 2\nexpect = [{ " + expectation + " }]", "a.case.toml");
    return run_case(test, make_game<Satchel, SatchelPad>({.name = "satchel"})).ok();
}

TEST(CasePaths, AMistypedKeyIsAnError) {
    EXPECT_THAT(error_of([] { satchel_has("field = 'state.cards[knig]', is = 13"); }),
                testing::HasSubstr("did you mean 'king'?"));
    EXPECT_FALSE(satchel_has("field = 'state.cards[queen]', is = 12"));
}

TEST(CasePaths, AMapIsIndexedByKeyAsInADiff) {
    for (const char* holds :
         {R"(field = 'state.cards["king"]', is = 13, always = true)",
          R"(field = 'state.cards[ace]', is = 1, at = 1)", R"(field = 'state.cards["x\"].y"]', is = 5)",
          R"(field = 'state.cards[*]', max = 13, always = true)",
          R"(field = 'state.slots[1][1]', is = 11, always = true)",
          R"(field = 'state.slots[-1][0]', is = 20)"}) {
        EXPECT_TRUE(satchel_has(holds)) << holds;
    }
    for (const char* fails :
         {R"(field = 'state.cards["ace"]', is = 1, at = 0)", "field = 'state.cards[0]', is = 1",
          "field = 'state.cards[*]', min = 2, always = true"}) {
        EXPECT_FALSE(satchel_has(fails)) << fails;
    }
}

TEST(CasePaths, AKeyInTheWrongPlaceIsAnError) {
    const auto error = [](const std::string& path) {
        return error_of([&] { satchel_has("is = 1, field = '" + path + "'"); });
    };
    EXPECT_THAT(error("state.cards.king"), testing::HasSubstr("write state.cards[king]"));
    EXPECT_THAT(error("state.slots[1][top]"), testing::HasSubstr("state.slots[1] is not a map"));
    EXPECT_THAT(error("state.cards[\"king]"), testing::HasSubstr("is not a path"));
    EXPECT_THAT(error("state.cards[]"), testing::HasSubstr("is not a path"));
}

}  // namespace
}  // namespace lockstep::test
