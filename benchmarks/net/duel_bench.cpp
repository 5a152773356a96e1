#include <cmath>

#include "../../tests/net/duel.hpp"
#include "support/target.hpp"

namespace lockstep::net::test {
namespace {

/// GekkoNet's figures for the same duel. Time is simulated, so they hold on any machine.
struct Peer {
    int round_trip_ms;
    std::uint32_t loss_percent;
    double press_to_screen_ms;
    double steps_a_frame;
};

/// Two minutes at each of eight phases between the two machines' frames. A figure is the mean over those, but
/// the gap in depth and the bytes are the worst.
void duel_beside_gekkonet(benchmark::State& state, const Peer& peer) {
    constexpr int phases = 8;
    const std::array<std::string, 2> names{"host", "guest"};
    for ([[maybe_unused]] auto iteration : state) {
        for (int phase = 0; phase < phases; ++phase) {
            Duel duel({.delay = Time(peer.round_trip_ms * 500), .loss_percent = peer.loss_percent},
                      Duel::frame * (2 * phase + 1) / (2 * phases), static_cast<std::uint64_t>(phase));
            const std::array<DuelFigures, 2> figures = duel.measure(7200);
            const auto add = [&](const std::string& name, double value) {
                state.counters[name].value += value / phases;
            };
            const auto worst = [&](const std::string& name, double value) {
                state.counters[name] = std::max<double>(state.counters[name], value);
            };
            for (std::size_t side = 0; side < 2; ++side) {
                add(names[side] + "_press_ms", figures[side].press_to_screen_ms);
                add(names[side] + "_steps", figures[side].steps_a_frame);
                add(names[side] + "_depth", figures[side].mean_rollback_depth);
                worst(names[side] + "_bytes_per_s", figures[side].bytes_sent_a_second);
                worst("uneven_percent", 100 * figures[side].uneven_frames);
            }
            worst("depth_gap", std::abs(figures[0].mean_rollback_depth - figures[1].mean_rollback_depth));
        }
    }
    for (const std::string& name : names) {
        bench::at_most(state, name + "_press_ms", 1.05 * peer.press_to_screen_ms);
        bench::at_most(state, name + "_steps", 1.1 * peer.steps_a_frame);
        if (peer.round_trip_ms == 80) bench::at_most(state, name + "_bytes_per_s", 4610);
    }
    bench::at_most(state, "depth_gap", 1);
}
BENCHMARK_CAPTURE(duel_beside_gekkonet, 2_ms, Peer{2, 0, 16.6, 1.06})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(duel_beside_gekkonet, 80_ms, Peer{80, 0, 56.3, 1.33})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(duel_beside_gekkonet, 150_ms_lossy, Peer{150, 5, 92.6, 1.59})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace lockstep::net::test
