#include <cstring>

#include "sim/movers.hpp"
#include "support/xxh3.hpp"

namespace lockstep::bench {
namespace {

/// A million entities are reported without a target.
void world_ratio_at_most(benchmark::State& state, double limit) {
    if (state.range(0) <= 100'000) at_most(state, "ratio", limit);
}

void hash_vs_xxh3(benchmark::State& state) {
    const auto world = movers(state.range(0));
    const Bytes bytes = saved(*world);
    if (world->hash() != XXH3_64bits(bytes.data(), bytes.size()))
        return state.SkipWithError("the hashes differ");
    compare(
        state, [&] { benchmark::DoNotOptimize(world->hash()); },
        [&] { benchmark::DoNotOptimize(XXH3_64bits(bytes.data(), bytes.size())); });
    world_ratio_at_most(state, 1.15);
}

void save_vs_memcpy(benchmark::State& state) {
    const auto world = movers(state.range(0));
    const Bytes from = saved(*world);
    Bytes out;
    Bytes to(from.size());
    compare(
        state, [&] { world->save(out); },
        [&] { benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), from.size())); });
    world_ratio_at_most(state, 1.25);
}

/// Restores two states by turns, against two copies. Between them, one entity in `period` was replaced.
void restore_between(benchmark::State& state, std::uint32_t period) {
    const auto world = movers(state.range(0));
    const Bytes before = saved(*world);
    world->each<>([&](Entity id) {
        if (period == 0 || id.index % period != 0) return;
        world->destroy(id);
        spawn_mover(*world, 0);
    });
    world->step({});
    const Bytes after = saved(*world);
    Bytes to(after.size());
    compare(
        state,
        [&] {
            for (const Bytes* from : {&before, &after}) world->restore(*from);
        },
        [&] {
            for (const Bytes* from : {&before, &after})
                benchmark::DoNotOptimize(std::memcpy(to.data(), from->data(), from->size()));
        });
    if (period != 1) world_ratio_at_most(state, 1.25);
}

void restore_vs_memcpy(benchmark::State& state) { restore_between(state, 0); }
void restore_1_percent_replaced_vs_memcpy(benchmark::State& state) { restore_between(state, 100); }
void restore_all_replaced_vs_memcpy(benchmark::State& state) { restore_between(state, 1); }

void move_vs_arrays(benchmark::State& state) {
    const auto world = movers(state.range(0));
    std::vector<Vec3> positions(state.range(0));
    const std::vector<Vec3> velocities(state.range(0), drift.metres_per_tick);
    const TickInput input;
    compare(
        state, [&] { world->step(input); },
        [&] {
            for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += velocities[i];
            benchmark::DoNotOptimize(positions.data());
        });
}

BENCHMARK(hash_vs_xxh3)->Apply(world_sizes)->Arg(1'000'000);
BENCHMARK(save_vs_memcpy)->Apply(world_sizes)->Arg(1'000'000);
BENCHMARK(restore_vs_memcpy)->Apply(world_sizes)->Arg(1'000'000);
BENCHMARK(restore_1_percent_replaced_vs_memcpy)->Apply(world_sizes);
BENCHMARK(restore_all_replaced_vs_memcpy)->Apply(world_sizes);
BENCHMARK(move_vs_arrays)->Apply(world_sizes)->Arg(1'000'000);

}  // namespace
}  // namespace lockstep::bench
