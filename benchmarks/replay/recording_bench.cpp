#include <chrono>
#include <filesystem>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/fields.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// Records human play with no game behind it, which is the worst case for the share that closing takes.
void record_human_input(benchmark::State& state, const char* name) {
    using Clock = std::chrono::steady_clock;
    const auto csv = std::filesystem::path(LOCKSTEP_SOURCE_DIR) / "../shared/inputs" / name;
    if (!std::filesystem::exists(csv)) return bench::skip(state, "the recorded human input is absent");

    ReplayHeader header{.controls = {{"move_x", ControlKind::axis, -127, 127},
                                     {"move_y", ControlKind::axis, -127, 127},
                                     {"aim", ControlKind::dial, 0, 65535},
                                     {"fire"},
                                     {"use"}}};
    InputCsvReader reader(csv, header.controls);
    header.setup.players = reader.players();
    std::vector<TickInput> inputs(reader.ticks());
    for (TickInput& input : inputs) input = reader.next();

    const test::TempDir folder;
    std::chrono::duration<double> recording{};
    std::chrono::duration<double> closing{};
    for ([[maybe_unused]] auto iteration : state) {
        const Clock::time_point start = Clock::now();
        Recorder recorder(folder / "match.replay", header, 0);
        for (const TickInput& input : inputs) {
            recorder.add_input(input);
            recorder.add_hash(hash_of(recorder.tick()));
        }
        const Clock::time_point recorded = Clock::now();
        recorder.close();
        recording += recorded - start;
        closing += Clock::now() - recorded;
    }
    const double minutes = reader.ticks() / (60.0 * header.tick_rate);
    state.counters["input_bytes_a_minute"] =
        static_cast<double>(Replay(folder / "match.replay").sizes().inputs) / minutes;
    state.counters["close_over_record"] = closing / recording;
    // What `zstd -19` needs for the same input, packed.
    if (reader.players() == 1) bench::at_most(state, "input_bytes_a_minute", 1812);
    state.SetItemsProcessed(state.iterations() * reader.ticks());
}

BENCHMARK_CAPTURE(record_human_input, one_player, "human-4.csv")->Iterations(11);
BENCHMARK_CAPTURE(record_human_input, four_players, "human-4players.csv")->Iterations(11);

}  // namespace
}  // namespace lockstep
