#include <gmock/gmock.h>

#include <lockstep/sim/world/state_roles.hpp>

#include "fixture.hpp"

namespace lockstep {
namespace {

struct DuelVerdict {
    std::string result = "won";
    LOCKSTEP_FIELDS(result)
};

template <class Verdict>
struct DuelBoard {
    std::int32_t score = 3;
    Verdict outcome{};
    LOCKSTEP_FIELDS(score, outcome)
};

template <class Verdict>
struct DuelTop {
    DuelBoard<Verdict> state;
    LOCKSTEP_FIELDS(state)
};

TEST(StateRoles, AnOutcomeIsFoundInAStructToo) {
    const Snapshot snapshot = test::snapshot_from(DuelTop<DuelVerdict>{});
    const StateRoles found(snapshot.schema);
    EXPECT_EQ(found.result_path, "state.outcome.result");
    EXPECT_EQ(found.outcome_in(snapshot.fields())->find("result")->text(), "won");
    EXPECT_THAT(found.game_paths, testing::ElementsAre("state"));
    EXPECT_FALSE(found.entities_type);
}

TEST(StateRoles, AnOutcomeNeedHaveNoResult) {
    const StateRoles found(schema_of(DuelTop<std::int32_t>{}));
    EXPECT_EQ(found.outcome_path, "state.outcome");
    EXPECT_EQ(found.result_path, "");
}

TEST(StateRoles, EntitiesWithOtherElementsHaveNone) {
    const Snapshot snapshot = test::world_from({{{{1, 1}}, {{"Weapon", 3}}}});
    const StateRoles found(snapshot.schema);
    const std::vector<EntityFields> entities = found.entities_in(snapshot.fields());
    ASSERT_EQ(entities.size(), 1U);
    EXPECT_FALSE(found.has_states);
    EXPECT_FALSE(found.outcome_in(snapshot.fields()));
    EXPECT_FALSE(entity_states(entities[0]));
    EXPECT_EQ(entity_label(entities[0]), "");
}

}  // namespace
}  // namespace lockstep
