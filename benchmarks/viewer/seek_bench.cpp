#include <algorithm>
#include <random>

#include <outpost/game.hpp>

#include <lockstep/replay/player.hpp>
#include <lockstep/viewer/playback.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/bot_replay.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// The file has no keyframes. Playing it through is bare stepping, with no hashes and no scenes.
void seek_in_two_hours(benchmark::State& state) {
    const test::TempDir folder;
    const Game game = outpost::game();
    const Replay replay =
        bench::record_bots(folder / "arena.replay", game,
                           {.setup = {.level = "arena", .players = 4}, .hours = 2, .bot_seed = 1});
    const double through = bench::seconds_to([&] { Player(replay, game).run_to(replay.last_tick()); });

    viewer::Playback playback(replay, game);
    const auto finish = [&] { playback.advance({}, [] { return true; }); };
    const double background = bench::seconds_to(finish);

    std::mt19937 random(1);
    double total = 0;
    double worst = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const auto tick = static_cast<Tick>(random() % replay.last_tick());
        playback.seek(tick);
        const double seconds = bench::seconds_to(finish);
        if (playback.hash() != replay.hash(tick)) return state.SkipWithError("a seek reached another state");
        total += seconds;
        worst = std::max(worst, seconds);
    }
    state.counters["ratio"] = total / static_cast<double>(state.iterations()) / through;
    state.counters["worst_ratio"] = worst / through;
    state.counters["play_through_s"] = through;
    state.counters["background_s"] = background;
    state.counters["keyframe_mb"] = static_cast<double>(playback.keyframe_bytes()) / 1e6;
    bench::at_most(state, "ratio", 0.01);
    bench::at_most(state, "keyframe_mb", 256);
}

/// From an edit at a random tick of an hour until that tick is on show, against a seek to it in the same
/// replay. Each edit is undone, and the background pass makes its keyframes again, before the next is timed.
void edit_in_an_hour(benchmark::State& state) {
    const test::TempDir folder;
    const Game game = outpost::game();
    viewer::Playback playback(
        bench::record_bots(folder / "arena.replay", game, {.setup = {.level = "arena", .players = 4}}), game);
    std::mt19937 random(1);
    const auto show = [&](Tick tick) {
        playback.seek(tick);
        while (playback.seek_progress()) playback.advance({}, viewer::steps_budget(1));
    };
    std::vector<double> edits;
    std::vector<double> seeks;
    for ([[maybe_unused]] auto iteration : state) {
        playback.advance({}, [] { return true; });
        const auto tick = static_cast<Tick>(random() % (playback.last_tick() - 1));
        const auto from_afar = [&](const auto& work) {
            show(playback.last_tick() - tick);
            return bench::seconds_to(work);
        };
        const auto edit = [&] {
            playback.edit_input([&](viewer::InputTrack& track) { track.insert({tick, tick + 1}); });
            show(tick);
        };
        // Whichever comes second would find the caches warm.
        if (edits.size() % 2 == 0) seeks.push_back(from_afar([&] { show(tick); }));
        edits.push_back(from_afar(edit));
        playback.edit_input(&viewer::InputTrack::undo);
        if (seeks.size() < edits.size()) seeks.push_back(from_afar([&] { show(tick); }));
    }
    bench::report_pair(state, edits, seeks);
    bench::at_most(state, "ratio", 1);
}

BENCHMARK(edit_in_an_hour)->Iterations(30)->Unit(benchmark::kMillisecond);
BENCHMARK(seek_in_two_hours)->Iterations(500)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lockstep
