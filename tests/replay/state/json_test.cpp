#include <limits>
#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <lockstep/replay/state/json.hpp>

#include "fixture.hpp"

namespace lockstep {
namespace {

std::string state_json(const Snapshot& snapshot, JsonOptions options = {}) {
    std::ostringstream out;
    write_json(out, snapshot.fields(), options);
    return out.str();
}

TEST(StateJson, EveryKindHasItsForm) {
    const std::string json = state_json(test::snapshot_from(test::EveryKind{}));
    EXPECT_THAT(
        json,
        testing::StartsWith(
            R"({"alive":true,"small":-3,"large":18446744073709551615,"single":0.1,"wide":-0.0,"speed":1.5,)"
            R"("facing":90,"look":"barrel","target":{"index":118,"generation":2},"stance":"prone",)"
            R"("title":"a\"b","pair":[1,2],"list":[7],"scores":[{"key":"red","value":1}],"timer":null,)"));
    const nlohmann::json order = nlohmann::json::parse(json).at("order");
    EXPECT_TRUE(order.is_object() && order.size() == 1 && order.front() == 4);
    EXPECT_EQ(state_json(test::snapshot_from(Entity{})), "null");
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(state_json(test::snapshot_from(std::vector{Limits::quiet_NaN(), -Limits::infinity()})),
              R"(["NaN","-Infinity"])");
}

TEST(StateJson, EntitiesComeInIterationOrder) {
    EXPECT_EQ(state_json(test::world_from({{{{9, 1}}, {{"Weapon", 3}}}, {{{2, 5}}, {}}})),
              R"([{"id":9,"generation":1,"Weapon":{"value":3}},{"id":2,"generation":5}])");
}

TEST(StateJson, IndentsAllButEmptyContainers) {
    const std::vector<std::vector<std::int32_t>> lists{{}, {1, 2}};
    EXPECT_EQ(state_json(test::snapshot_from(lists), {.indent = 2}), "[\n  [],\n  [\n    1,\n    2\n  ]\n]");
}

TEST(StateJson, AnyBytesGiveValidJsonAndStayDistinct) {
    std::vector<std::string> texts{"\ufffdff", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe0\x80\x80",
                                   "\U0001f600"};
    for (int byte = 0; byte < 256; ++byte) {
        for (const char* lead : {"", "\xc2", "\xe2\x80"})
            texts.push_back(lead + std::string(1, static_cast<char>(byte)));
    }
    const std::string json = state_json(test::snapshot_from(texts));
    EXPECT_EQ(nlohmann::json::parse(json).get<std::set<std::string>>().size(), texts.size());
    for (const char* control : {"\x1b", "\x7f", "\xc2\x9b"}) EXPECT_EQ(json.find(control), std::string::npos);
}

}  // namespace
}  // namespace lockstep
