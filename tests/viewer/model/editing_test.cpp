#include <random>

#include <outpost/game.hpp>

#include <lockstep/replay/verify.hpp>

#include "support/errors.hpp"
#include "support/property.hpp"
#include "walkers.hpp"

namespace lockstep::viewer {
namespace {

using EditingInput = PlaybackFixture;
using testing::HasSubstr;

std::vector<TickInput> inputs_of(const InputTrack& track) {
    InputTrack::Cursor cursor(track);
    std::vector<TickInput> inputs;
    for (Tick tick = 0; tick < track.input_end(); ++tick) inputs.push_back(cursor.at(tick));
    return inputs;
}

std::vector<Hash> fresh_hashes(const Game& game, const std::vector<TickInput>& inputs) {
    const auto simulation = game.start({});
    std::vector<Hash> hashes{simulation->hash()};
    for (const TickInput& input : inputs) {
        simulation->step(input);
        hashes.push_back(simulation->hash());
    }
    return hashes;
}

/// The same edits on a plain list, with whole copies for undo.
struct PlainTrack {
    std::vector<TickInput> inputs;
    std::vector<std::vector<TickInput>> undo;
    std::vector<std::vector<TickInput>> redo;

    void edit_both(InputTrack& track, std::mt19937_64& random) {
        const std::vector<TickInput> before = inputs;
        const auto from = static_cast<Tick>(random() % inputs.size());
        const TickRange ticks{from, std::min<Tick>(from + 1 + static_cast<Tick>(random() % 20),
                                                   static_cast<Tick>(inputs.size()))};
        const auto value = static_cast<std::int32_t>(random() % 2);
        const std::uint64_t action = random() % 7;
        if (action < 2) return take_back(track, action == 0);
        if (action < 4) {
            track.paint(ticks, 0, 0, value);
            for (Tick tick = ticks.from; tick < ticks.to; ++tick) inputs[tick].values(0)[0] = value;
        } else if (action == 4) {
            track.insert(ticks);
            inputs.insert(inputs.begin() + from, ticks.to - from,
                          TickInput(1, track.replay().header().controls));
        } else if (action == 5 && ticks.to - from < inputs.size()) {
            track.erase(ticks);
            inputs.erase(inputs.begin() + from, inputs.begin() + ticks.to);
        } else {
            track.extend();
            inputs.push_back(TickInput(inputs.back()));
            inputs.back().clear_commands();
        }
        if (inputs == before) return;
        undo.push_back(before);
        redo.clear();
    }

    void take_back(InputTrack& track, bool undoing) {
        undoing ? track.undo() : track.redo();
        auto& from = undoing ? undo : redo;
        if (from.empty()) return;
        (undoing ? redo : undo).push_back(std::exchange(inputs, from.back()));
        from.pop_back();
    }
};

TEST_F(EditingInput, AnyEditsAndSeeksGiveWhatAFreshRunGives) {
    for (const Game& game :
         {walkers(), walkers({.restores = false}), walkers({.forgets = true}), outpost::game()}) {
        const Replay replay =
            record(game, 120, {.keyframe_interval_ticks = 25}, game.info.name == "outpost" ? 1 : 3);
        const auto property = [&](std::uint64_t seed) {
            std::mt19937_64 random(seed);
            Playback playback(replay, game);
            const std::shared_ptr<const Series> plot = playback.plot({{}, "x[0]"});
            PlainTrack plain{inputs_of(playback.input_track())};
            for (int round = 0; round < 16; ++round) {
                playback.edit_input([&](InputTrack& track) { plain.edit_both(track, random); });
                if (random() % 2 == 0) playback.seek(static_cast<Tick>(random() % 150));
                playback.advance({}, steps_budget(random() % 200));
                if (round % 4 != 3) continue;
                while (playback.busy()) run(playback);
                RC_ASSERT(inputs_of(playback.input_track()) == plain.inputs);
                RC_ASSERT(playback.hash() == fresh_hashes(game, plain.inputs).at(playback.tick()));
                RC_ASSERT(!playback.timeline().mismatches.first());
            }
            double x = 0;
            for (Tick tick = 0; game.info.name == "walkers" && tick < plain.inputs.size(); ++tick) {
                RC_ASSERT(plot->at(tick)->number == x);
                x += plain.inputs[tick].values(0)[0];
            }
            if (!playback.input_track().edited_from()) return;
            for (const auto saving = playback.rerecord(folder_ / "edited.replay"); !saving->done();)
                saving->work();
            const Replay saved(folder_ / "edited.replay");
            RC_ASSERT(saved.last_tick() == plain.inputs.size());
            RC_ASSERT(saved.hash(saved.last_tick()) == fresh_hashes(game, plain.inputs).back());
        };
        EXPECT_TRUE(test::holds(property, game.info.name == "outpost" ? 4 : 40));
    }
}

TEST_F(EditingInput, AnEditCostsNoMoreStepsThanASeek) {
    const WalkerFaults counted;
    Playback playback(record(walkers(), 5000), walkers(counted));
    run(playback);
    *counted.steps = 0;
    playback.edit_input([](InputTrack& track) { track.insert({4000, 4001}); });
    go(playback, 4001);
    EXPECT_LE(*counted.steps, 16U);
}

TEST_F(EditingInput, AStrokeIsOneStepAndUndoingAllLeavesTheRecording) {
    Playback playback(record(walkers(), 60), walkers());
    playback.edit_input([](InputTrack& track) {
        for (const Tick tick : {30, 20, 21}) track.paint({tick, tick + 5}, 0, 0, tick % 2 == 0 ? 9 : -9, 1);
    });
    EXPECT_THAT(playback.input_track().edited_from(), testing::Optional(testing::Le(21U)));
    EXPECT_THAT(test::error_of([&] { playback.rerecord(playback.replay().path()); }),
                HasSubstr("that is its replay"));
    playback.edit_input(&InputTrack::undo);
    EXPECT_FALSE(playback.input_track().edited_from());
    EXPECT_FALSE(playback.input_track().can_undo());
}

TEST_F(EditingInput, WhatCannotBeDoneChangesNothing) {
    Playback playback(record(outpost::game(), 30), outpost::game());
    const auto refusal = [&](const std::function<void(InputTrack&)>& edit) {
        return test::error_of([&] { playback.edit_input(edit); });
    };
    EXPECT_THAT(refusal([](InputTrack& track) { track.paint({0, 5}, 0, 0, 9999); }), HasSubstr("9999"));
    EXPECT_THAT(refusal([](InputTrack& track) { track.erase({0, 30}); }), HasSubstr("at least one tick"));
    EXPECT_THAT(refusal([](InputTrack& track) { track.erase({30, 31}); }), HasSubstr("only from tick 0"));
    EXPECT_THAT(refusal([](InputTrack& track) { track.set_commands(3, 0, "ordr{}"); }), HasSubstr("order"));
    EXPECT_FALSE(playback.input_track().edited_from());

    playback.edit_input([](InputTrack& track) { track.set_commands(3, 0, "order{goal={x=1 y=2}}"); });
    run(playback);
    EXPECT_THAT(playback.timeline().lanes.at("command order").ticks, testing::Contains(3U));
}

TEST_F(EditingInput, ABranchTakesTheEditsBeforeIt) {
    Playback playback(record(walkers(), 60), walkers());
    playback.edit_input([](InputTrack& track) { track.erase({10, 20}); });
    go(playback, 30);
    const std::optional<Hash> shown = playback.hash();
    playback.take_control().save(folder_ / "branch.replay");
    const Replay saved(folder_ / "branch.replay");
    EXPECT_EQ(saved.hash(30), shown);
    EXPECT_TRUE(verify(saved, walkers()).ok());
}

TEST_F(EditingInput, ABookmarkAfterAnEditWaitsUntilThatIsUndone) {
    const Replay replay = record(walkers(), 60);
    Playback playback(replay, walkers());
    playback.edit_input([](InputTrack& input) { input.insert({10, 11}); });
    const Marker late{40, bookmark_name, "late"};
    playback.replace_marker(std::nullopt, late);
    EXPECT_THAT(playback.unstored_markers(), testing::ElementsAre(late));
    EXPECT_THAT(Replay(replay.path()).markers(), testing::Not(testing::Contains(late)));
    playback.edit_input(&InputTrack::undo);
    EXPECT_THAT(playback.unstored_markers(), testing::IsEmpty());
    EXPECT_THAT(Replay(replay.path()).markers(), testing::Contains(late));
}

TEST_F(EditingInput, AStoredBookmarkAfterAnEditIsChangedAndDeletedInTheFile) {
    const Replay replay = record(walkers(), 60);
    Playback playback(replay, walkers());
    const Marker first{40, bookmark_name, "first"};
    const Marker renamed{40, bookmark_name, "renamed"};
    const Marker doomed{50, bookmark_name, "doomed"};
    for (const Marker& marker : {first, doomed}) playback.replace_marker(std::nullopt, marker);
    playback.edit_input([](InputTrack& input) { input.insert({10, 11}); });
    playback.replace_marker(first, renamed);
    playback.replace_marker(doomed, std::nullopt);
    playback.edit_input(&InputTrack::undo);
    EXPECT_THAT(Replay(replay.path()).markers(), testing::ElementsAre(Marker{0, "start", ""}, renamed));
}

TEST_F(EditingInput, AnEditedTickKnowsWhatItWasWhereverItMoves) {
    InputTrack track(record(walkers(), 60), std::nullopt);
    InputTrack::Cursor cursor(track);
    const TickInput recorded = cursor.at(20);
    track.paint({20, 21}, 0, 0, recorded.values(0)[0] == 0 ? 1 : 0);
    track.insert({5, 6});
    EXPECT_EQ(cursor.before_edits(5), nullptr);
    EXPECT_NE(cursor.at(21), recorded);
    EXPECT_EQ(*cursor.before_edits(21), recorded);
}

TEST_F(EditingInput, BookmarksGoIntoTheFileAndTwoViewersLoseNone) {
    const Replay replay =
        record(walkers(), 60, {.keyframe_interval_ticks = 20, .states = true, .scenes = true});
    Playback one(replay, walkers());
    Playback other(replay, walkers());
    const Marker first{40, bookmark_name, ""};
    const Marker noted{40, bookmark_name, "here"};
    const Marker second{60, bookmark_name, "end"};
    one.replace_marker(std::nullopt, first);
    other.replace_marker(std::nullopt, second);
    one.replace_marker(first, noted);
    const Replay marked(replay.path());
    EXPECT_THAT(marked.markers(), testing::ElementsAre(Marker{0, "start", ""}, noted, second));
    EXPECT_EQ(marked.sizes().states + marked.sizes().scenes, replay.sizes().states + replay.sizes().scenes);
    EXPECT_TRUE(verify(marked, walkers()).ok());

    std::filesystem::permissions(replay.path(), std::filesystem::perms::owner_read);
    EXPECT_THAT(test::error_of([&] { one.replace_marker(noted, std::nullopt); }), HasSubstr("read-only"));
    std::filesystem::permissions(replay.path(), std::filesystem::perms::owner_all);
    EXPECT_EQ(one.timeline().markers.back(), noted);
}

}  // namespace
}  // namespace lockstep::viewer
