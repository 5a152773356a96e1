#include <filesystem>

#include <outpost/game.hpp>

#include <lockstep/replay/csv/reader.hpp>

#include "../../tests/net/table.hpp"
#include "support/target.hpp"

namespace lockstep::net::test {
namespace {

/// Eight players for ten simulated minutes, at a round trip of 150 ms with 10% loss each way. Each counter is
/// that of the worst client. The second four players have the first four's input, a minute later.
void eight_humans_on_a_poor_network(benchmark::State& state, bool predicting) {
    const auto csv = std::filesystem::path(LOCKSTEP_SOURCE_DIR) / "../shared/inputs/human-4players.csv";
    if (!std::filesystem::exists(csv)) return bench::skip(state, "the recorded human input is absent");
    const ReplayHeader header = make_header(outpost::game().info, {.level = "arena", .players = 8});
    InputCsvReader reader(csv, header.controls);
    std::vector<TickInput> human(reader.ticks());
    for (TickInput& input : human) input = reader.next();

    constexpr Tick warm_up = 30;
    constexpr Tick ticks = 9000;
    for ([[maybe_unused]] auto iteration : state) {
        Table table({.header = header, .secret = {}}, 1);
        table.frame = 4ms;
        for (int i = 0; i < 8; ++i) {
            table.join({.delay = 68ms, .jitter = 10ms, .loss_percent = 10}, {.predicts = predicting}).press =
                [&](Tick tick, std::uint32_t slot, TickInput& input) {
                    const TickInput& row = human[(tick + slot / 4 * 900) % human.size()];
                    std::ranges::copy(row.values(slot % 4), input.values(0).begin());
                };
        }
        table.run_to(warm_up);
        const Time start = table.now;
        std::map<PeerId, Traffic> before;
        for (const Guest& guest : table.guests) before[guest.id] = guest.client.status(start).traffic;
        const auto note = [&](const char* name, auto value) {
            state.counters[name] = std::max<double>(state.counters[name], static_cast<double>(value));
        };
        for (Tick tick = warm_up + 1; tick <= warm_up + ticks; ++tick) {
            table.run_to(tick);
            for (const Guest& guest : table.guests)
                note("most_delay_ticks", guest.client.status(table.now).input_delay);
        }
        const double seconds = std::chrono::duration<double>(table.now - start).count();
        for (const Guest& guest : table.guests) {
            const ClientStatus status = guest.client.status(table.now);
            note("round_trip_ms", status.round_trip / 1ms);
            note("stalled_percent", 100.0 * static_cast<double>(status.stalled_ticks) / ticks);
            note("up_bytes_per_s",
                 static_cast<double>(status.traffic.bytes_sent - before[guest.id].bytes_sent) / seconds);
            note("down_bytes_per_s",
                 static_cast<double>(status.traffic.bytes_received - before[guest.id].bytes_received) /
                     seconds);
        }
    }
    bench::at_most(state, "stalled_percent", 1);
    bench::at_most(state, "most_delay_ticks", 5);
    bench::at_most(state, "up_bytes_per_s", 3000);
    bench::at_most(state, "down_bytes_per_s", 3000);
}
BENCHMARK_CAPTURE(eight_humans_on_a_poor_network, waiting, false)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(eight_humans_on_a_poor_network, predicting, true)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace lockstep::net::test
