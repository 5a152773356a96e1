#include <nlohmann/json.hpp>
#include <outpost/game.hpp>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

class CliQuery : public Tool {
protected:
    void SetUp() override {
        write_file("push.csv", "tick,player,push,twice\n10,0,1,0\n13,0,0,0\n50,0,-1,0\n51,0,0,0\n");
        record("a.replay", {"--inputs", "push.csv"});
    }

    std::vector<nlohmann::json> rows_of(Words words) {
        words.insert(words.end(), {"--json"});
        std::istringstream lines(output_of(words));
        std::vector<nlohmann::json> rows;
        for (std::string line; std::getline(lines, line);) rows.push_back(nlohmann::json::parse(line));
        return rows;
    }

    void record_arena() {
        games_ = {outpost::game()};
        output_of({"record", "outpost", "--level", "arena", "--players", "2", "--ticks", "400", "--keyframes",
                   "4", "-o", "arena.replay"});
    }
};

TEST_F(CliQuery, PrintsARowForEachChangeInEachFormat) {
    EXPECT_EQ(output_of({"query", "a.replay", "--field", "state.total", "--csv"}),
              "tick,field,value\n0,state.total,0\n11,state.total,1\n12,state.total,2\n13,state.total,3\n51,"
              "state.total,2\n");
    EXPECT_EQ(
        output_of({"query", "a.replay", "--field", "state.total", "--from", "12", "--to", "12", "--json"}),
        "{\"tick\":12,\"field\":\"state.total\",\"value\":2}\n");
    EXPECT_EQ(output_of({"query", "a.replay", "--field", "state.total", "--min", "3"}),
              "tick    time      field        value\n13      0:00.86   state.total  3\n");
}

TEST_F(CliQuery, FindsTheTicksOnWhichAllConditionsHold) {
    const std::string two = R"(field = "state.total", is = 2)";
    EXPECT_EQ(output_of({"query", "a.replay", "--when", two, "--csv"}),
              "from,to,ticks,found\n12,12,1,state.total is 2\n51,100,50,state.total is 2\n");
    EXPECT_EQ(output_of({"query", "a.replay", "--when", two, "--when", "field = 'tick', max = 51", "--field",
                         "tick", "--csv"}),
              "tick,field,value\n12,tick,12\n51,tick,51\n");
}

TEST_F(CliQuery, RowsEndWhereThePlayIsNotTheRecordedOne) {
    games_ = {tally_game({.drift_at = 30})};
    const Outcome outcome = call({"query", "a.replay", "--field", "state.total", "--csv"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, testing::EndsWith("13,state.total,3\n"));
    EXPECT_THAT(outcome.err, HasSubstr("differs at tick 30"));
}

TEST_F(CliQuery, MistakesAreNamed) {
    EXPECT_THAT(refusal_of({"query", "a.replay"}), HasSubstr("ask something"));
    EXPECT_THAT(refusal_of({"query", "a.replay", "--field", "state.totl"}),
                HasSubstr("did you mean 'total'"));
    EXPECT_THAT(refusal_of({"query", "a.replay", "--field", "state.total", "--is", "many"}),
                HasSubstr("cannot be compared"));
    EXPECT_THAT(refusal_of({"query", "a.replay", "--when", "field = 'tick', is = 1, by = 3"}),
                HasSubstr("'by'"));
    record_arena();
    for (const Words& typo :
         {Words{"--event", "Dide"}, {"--field", "Health.damage", "--resource", "ramires"}}) {
        Words words{"query", "arena.replay"};
        words.insert(words.end(), typo.begin(), typo.end());
        EXPECT_EQ(call(words).status, 2);
        EXPECT_THAT(err_.str(), HasSubstr("did you mean"));
    }
}

TEST_F(CliQuery, StoredStatesNeedNoGame) {
    record("states.replay", {"--inputs", "push.csv", "--states"});
    const std::string with_game = output_of({"query", "a.replay", "--field", "state.total"});
    games_.clear();
    EXPECT_EQ(output_of({"query", "states.replay", "--field", "state.total"}), with_game);
    EXPECT_THAT(refusal_of({"query", "a.replay", "--field", "state.total"}), HasSubstr("needs the game"));
}

TEST_F(CliQuery, SumsUpAFolderAndGoesOnPastABadFile) {
    std::filesystem::create_directory("all");
    std::filesystem::copy("a.replay", "all/=a.replay");
    record("all/b.replay", {"--inputs", "push.csv", "--level", "flat"});
    write_file("rest.csv", "tick,player,push,twice\n0,0,0,0\n");
    record("all/c.replay", {"--inputs", "rest.csv"});
    EXPECT_THAT(output_of({"query", "all", "--field", "state.total", "--stats", "--csv"}),
                HasSubstr("state.total,,3,1.3333,0,2,2,,\n"));
    EXPECT_THAT(output_of({"query", "all", "--when", "field = 'state.total', is = 3", "--stats", "--csv"}),
                HasSubstr("first tick held,,2,13,13,13,13,,\nticks held,,3,25.3333,0,38,38,,\n"));

    std::filesystem::current_path("all");
    write_file("bad.replay", "no");
    const Outcome outcome =
        call({"query", "=a.replay", "bad.replay", "c.replay", "--field", "state.total", "--last", "--csv"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out,
              "file,tick,field,value\n'=a.replay,100,state.total,2\nc.replay,100,state.total,0\n");
}

TEST_F(CliQuery, TheRowsOfAllEntitiesAddUpToEveryState) {
    record_arena();
    const std::vector<nlohmann::json> rows = rows_of({"query", "arena.replay", "--field", "Health.damage"});
    EXPECT_EQ(rows_of({"query", "arena.replay", "--field", "entities[*].Health.damage"}), rows);
    std::map<Entity, std::int64_t> told;
    auto row = rows.begin();
    for (Player player(Replay("arena.replay"), outpost::game()); player.tick() < 400; player.step()) {
        for (; row != rows.end() && row->at("tick") == player.tick(); ++row) {
            const Entity id{row->at("entity"), row->at("generation")};
            EXPECT_TRUE(!told.contains(id) || row->at("value") != told[id]) << *row;
            if (row->at("value").is_null()) told.erase(id);
            if (!row->at("value").is_null()) told[id] = row->at("value");
        }
        std::map<Entity, std::int64_t> real;
        const Snapshot state = player.simulation().snapshot();
        for (const EntityFields& entity : state.fields().find("entities")->entities()) {
            if (const Value* health = find_field(entity.elements, "Health"))
                real[entity.id] = health->find("damage")->integer();
        }
        ASSERT_EQ(told, real) << "on tick " << player.tick();
    }
    EXPECT_GT(rows.size(), 100U);
}

TEST_F(CliQuery, EventsNameEntitiesThatAreGoneAndStartAtAKeyframe) {
    record_arena();
    std::vector<nlohmann::json> rows =
        rows_of({"query", "arena.replay", "--event", "Died", "--event", "shot"});
    for (const nlohmann::json& row : rows) EXPECT_TRUE(row.at("kind").is_string()) << row;
    std::erase_if(
        rows, [](const nlohmann::json& row) { return row.at("tick") < 120 || row.at("kind") != "ramirez"; });
    EXPECT_GT(rows.size(), 10U);
    EXPECT_EQ(rows_of({"query", "arena.replay", "--event", "Died", "--event", "shot", "--from", "120",
                       "--resource", "ramirez"}),
              rows);
}

/// Its one field has another name on odd ticks, and the same size.
struct Chameleon {
    explicit Chameleon(const lockstep::Setup& /*setup*/) {}
    void step(const TickInput& /*input*/) { odd = !odd; }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("odd", odd);
        archive& boost::serialization::make_nvp(odd ? "green" : "red", shade);
    }

    bool odd = false;
    std::int32_t shade = 5;
};

TEST_F(CliQuery, AMatchThatEndsWithoutTheFieldIsCounted) {
    record_arena();
    const std::vector<nlohmann::json> rows =
        rows_of({"query", "arena.replay", "--field", "Health.damage", "--id", "8"});
    const auto gone =
        std::ranges::find_if(rows, [](const nlohmann::json& row) { return row["value"].is_null(); });
    ASSERT_NE(gone, rows.end());
    EXPECT_THAT(output_of({"query", "arena.replay", "--field", "Health.damage", "--id", "8", "--to",
                           (*gone)["tick"].dump(), "--stats", "--csv"}),
                HasSubstr("Health.damage,,1,,,,,1,(gone)\n"));
}

TEST_F(CliQuery, AFieldListThatDependsOnTheValueIsReadOnEveryTick) {
    games_ = {{{.name = "chameleon"}, [](const lockstep::Setup& setup) {
                   return std::make_unique<StructSimulation<Chameleon>>(setup);
               }}};
    output_of({"record", "chameleon", "--ticks", "2", "-o", "c.replay"});
    EXPECT_EQ(output_of({"query", "c.replay", "--field", "state.red", "--csv"}),
              "tick,field,value\n0,state.red,5\n1,state.red,\n2,state.red,5\n");
}

}  // namespace
}  // namespace lockstep::test
