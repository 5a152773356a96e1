#include <outpost/game.hpp>

#include <lockstep/viewer/state_tree.hpp>

#include "support/errors.hpp"
#include "walkers.hpp"

namespace lockstep::viewer {
namespace {

using Looking = PlaybackFixture;
using testing::HasSubstr;

const TreeRow& row_called(const StateTree& tree, const std::string& label) {
    const auto row = std::ranges::find(tree.rows(), label, &TreeRow::label);
    if (row == tree.rows().end()) throw Error("there is no row " + label);
    return *row;
}

struct Granary {
    std::vector<std::int32_t> sacks = std::vector<std::int32_t>(100'000);
    LOCKSTEP_FIELDS(sacks)
};

TEST(TreeOfState, ALongListFoldsIntoRanges) {
    Granary granary;
    granary.sacks[54'321] = 7;
    const Snapshot state{0, schema_of(granary), to_bytes(granary)};
    const Scene scene;
    StateTree tree;
    tree.read({state, scene, Entity{0, 1}});
    EXPECT_EQ(tree.rows().size(), 1U) << "with no entities in the state, any entity shows all of it";
    for (const char* label : {"sacks", "50000 to 59999", "54300 to 54399"}) {
        tree.toggle(row_called(tree, label));
        tree.read({state, scene});
    }
    EXPECT_EQ(tree.rows().size(), 211U);
    EXPECT_EQ(row_called(tree, "[54321]").text, "7");
    tree.read({.state = state, .scene = scene, .filter = "[9999"});
    EXPECT_EQ(tree.rows().size(), 11U);
}

TEST_F(Looking, AnEntityHasItsConstantsBesideItsState) {
    Playback playback(record(outpost::game(), 20), outpost::game());
    go(playback, 10);
    StateTree tree;
    tree.read({.state = *playback.snapshot(),
               .scene = playback.scene(),
               .entity = playback.scene().avatars.at(0),
               .constants = &playback.constants(),
               .filter = ".damage"});
    EXPECT_EQ(row_called(tree, "Health.damage").field.path, "Health.damage");
    EXPECT_GT(std::stoi(row_called(tree, "Weapon.damage").text), 0);
    EXPECT_EQ(row_called(tree, "Weapon.damage").field.path, "");
}

TEST_F(Looking, WhatDiffersComesFirstAndBothSidesArePlotted) {
    const Replay replay = record(walkers(), 60);
    Playback playback(replay, walkers(), {.second = Source{replay, walkers({.strays_at = 20})}});
    const auto own = playback.plot({{}, "x[1]"});
    const auto ghost = playback.plot({{}, "x[1]"}, Side::second);
    playback.seek(30);
    run(playback);
    EXPECT_EQ(own->changes.size(), 1U);
    EXPECT_EQ(ghost->changes.back().tick, 20U);

    StateTree tree;
    tree.read({*playback.snapshot(), playback.scene(), {}, playback.differing_fields()});
    EXPECT_EQ(tree.rows().at(1).label, "x[1]");
    EXPECT_EQ(tree.rows().at(1).other_text, "1");
    EXPECT_TRUE(row_called(tree, "x").differs);
    EXPECT_FALSE(row_called(tree, "tick").differs);
}

TEST_F(Looking, TheNextAndThePreviousChangeAreExactFromAnywhere) {
    const Game game = walkers({.strays_at = 333});
    Playback playback(record(game, 900), game);
    const auto change_from = [&](Tick tick, bool backwards) {
        go(playback, tick);
        playback.find_change({{}, "x[1]"}, backwards);
        while (playback.finding_change() || playback.seek_progress()) playback.advance({}, steps_budget(7));
        return playback.take_remark() ? std::nullopt : std::optional(playback.tick());
    };
    for (const Tick tick : {0, 332}) EXPECT_EQ(change_from(tick, false), 333U);
    for (const Tick tick : {334, 365, 366, 367, 900}) EXPECT_EQ(change_from(tick, true), 333U);
    for (const Tick tick : {333, 900}) EXPECT_EQ(change_from(tick, false), std::nullopt);
    for (const Tick tick : {0, 1, 333}) EXPECT_EQ(change_from(tick, true), std::nullopt);
}

TEST_F(Looking, ASearchFindsWhereAConditionHoldsEvenWithNoGame) {
    const Replay replay = record(walkers(), 200, {.states = true, .scenes = true});
    for (const std::optional<Game>& game : {std::optional(walkers()), std::optional<Game>()}) {
        Playback playback(replay, game);
        const auto span = playback.search(R"(field = "tick", min = 20, max = 29)");
        const auto bells = playback.search(R"(event = "bell")");
        const auto mistyped = playback.search(R"(field = "tik", is = 1)");
        run(playback);
        const auto ticks_of = [](const Series& series) {
            std::vector<Tick> ticks(series.changes.size());
            std::ranges::transform(series.changes, ticks.begin(), &Series::Change::tick);
            return ticks;
        };
        EXPECT_THAT(ticks_of(*span), testing::ElementsAre(0, 20, 30));
        EXPECT_THAT(ticks_of(*bells), testing::ElementsAre(0, 50, 51, 150, 151));
        EXPECT_THAT(mistyped->failure, HasSubstr("did you mean 'tick'"));
        EXPECT_THAT(test::error_of([&] { playback.search("field = "); }), HasSubstr("not valid TOML"));
    }
}

}  // namespace
}  // namespace lockstep::viewer
