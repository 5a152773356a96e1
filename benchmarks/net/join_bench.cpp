#include <outpost/game.hpp>

#include "../../tests/net/party.hpp"
#include "support/compare.hpp"

namespace lockstep::net::test {
namespace {

/// An Outpost arena that has been played for some minutes, and what each join of it costs.
class RunningArena {
public:
    explicit RunningArena(Tick minutes)
        : party_(game_, {.server = {.header = make_header(game_.info, {.level = "arena", .players = 4}),
                                    .start_with = 1}}) {
        MatchOptions options;
        options.input = restless_hand(game_.info.controls);
        party_.join(game_, options, {});
        party_.run_to(minutes * 60 * game_.info.tick_rate);
    }

    /// From connecting until the newcomer sends input. The processor time is that of all three machines.
    void join_and_leave() {
        const Time start = party_.now;
        const auto began = std::chrono::steady_clock::now();
        Match& late = party_.join(game_, MatchOptions(), {.delay = std::chrono::milliseconds(75)});
        joined =
            party_.run_until([&] { return late.client().input_tick() > late.client().tick(); }) && joined;
        processor.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
        waited.push_back(std::chrono::duration<double>(party_.now - start).count());
        bytes.push_back(static_cast<double>(late.client().status(party_.now).traffic.bytes_received));
        late.leave();
        party_.run_until([&] { return late.closed(); });
    }

    bool joined = true;
    std::vector<double> processor;
    std::vector<double> waited;
    std::vector<double> bytes;

private:
    Game game_ = outpost::game();
    Party party_;
};

void join_in_minute_120_against_minute_1(benchmark::State& state) {
    RunningArena early(1);
    RunningArena late(120);
    for ([[maybe_unused]] auto iteration : state) {
        early.join_and_leave();
        late.join_and_leave();
    }
    if (!early.joined || !late.joined) return state.SkipWithError("a join failed");
    state.counters["ratio"] = bench::median(late.processor) / bench::median(early.processor);
    state.counters["bytes_ratio"] = bench::median(late.bytes) / bench::median(early.bytes);
    state.counters["wait_ratio"] = bench::median(late.waited) / bench::median(early.waited);
    state.counters["wait_s"] = bench::median(late.waited);
    for (const char* figure : {"ratio", "bytes_ratio", "wait_ratio"}) bench::at_most(state, figure, 2);
}
BENCHMARK(join_in_minute_120_against_minute_1)->Iterations(15)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lockstep::net::test
