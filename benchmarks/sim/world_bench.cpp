#include <cstring>

#ifdef LOCKSTEP_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#else
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

#include <lockstep/sim/world.hpp>

#include "support/compare.hpp"

namespace lockstep::bench {
namespace {

struct Position {
    Vec3 metres;
    LOCKSTEP_FIELDS(metres)
};

struct Velocity {
    Vec3 metres_per_tick;
    LOCKSTEP_FIELDS(metres_per_tick)
};

struct Payload {
    std::array<std::int32_t, 10> words{};
    LOCKSTEP_FIELDS(words)
};

static_assert(sizeof(Position) + sizeof(Velocity) + sizeof(Payload) == 64);

Entity spawn_mover(World& world, std::int32_t number) {
    return world.spawn(Position{{number % 1000, number / 1000, 0}}, Velocity{{0.001_fx, -0.001_fx, 0}},
                       Payload{{number}});
}

std::unique_ptr<World> movers(std::int64_t count) {
    Rules rules;
    rules.element<Position>("Position");
    rules.element<Velocity>("Velocity");
    rules.element<Payload>("Payload");
    rules.start([count](World& world) {
        for (std::int32_t number = 0; number < count; ++number) spawn_mover(world, number);
    });
    rules.system("move", [](World& world) {
        world.each<Position, const Velocity>([](Position& position, const Velocity& velocity) {
            position.metres += velocity.metres_per_tick;
        });
    });
    return std::make_unique<World>(std::move(rules), Setup());
}

Bytes saved(const World& world) {
    Bytes state;
    world.save(state);
    return state;
}

void hash_vs_xxh3(benchmark::State& state) {
    const auto world = movers(state.range(0));
    const Bytes bytes = saved(*world);
    if (world->hash() != XXH3_64bits(bytes.data(), bytes.size()))
        return state.SkipWithError("the hashes differ");
    compare(
        state, [&] { benchmark::DoNotOptimize(world->hash()); },
        [&] { benchmark::DoNotOptimize(XXH3_64bits(bytes.data(), bytes.size())); });
}

void save_vs_memcpy(benchmark::State& state) {
    const auto world = movers(state.range(0));
    const Bytes from = saved(*world);
    Bytes out;
    Bytes to(from.size());
    compare(
        state, [&] { world->save(out); },
        [&] { benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), from.size())); });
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
}

void restore_vs_memcpy(benchmark::State& state) { restore_between(state, 0); }
void restore_1_percent_replaced_vs_memcpy(benchmark::State& state) { restore_between(state, 100); }
void restore_all_replaced_vs_memcpy(benchmark::State& state) { restore_between(state, 1); }

void move_vs_arrays(benchmark::State& state) {
    const auto world = movers(state.range(0));
    std::vector<Vec3> positions(state.range(0));
    const std::vector<Vec3> velocities(state.range(0), {0.001_fx, -0.001_fx, 0});
    const TickInput input;
    compare(
        state, [&] { world->step(input); },
        [&] {
            for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += velocities[i];
            benchmark::DoNotOptimize(positions.data());
        });
}

void world_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(hash_vs_xxh3)->Apply(world_sizes);
BENCHMARK(save_vs_memcpy)->Apply(world_sizes);
BENCHMARK(restore_vs_memcpy)->Apply(world_sizes);
BENCHMARK(restore_1_percent_replaced_vs_memcpy)->Apply(world_sizes);
BENCHMARK(restore_all_replaced_vs_memcpy)->Apply(world_sizes);
BENCHMARK(move_vs_arrays)->Apply(world_sizes);

}  // namespace
}  // namespace lockstep::bench
