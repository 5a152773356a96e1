#include "sim/circle_arena.hpp"
#include "support/compare.hpp"

#ifdef LOCKSTEP_HAS_BOX2D
#include "sim/box2d_arena.hpp"
#endif

namespace lockstep::bench {
namespace {

/// A ratio of 1 means the same time for each body.
void physics_step_100000_vs_10_steps_of_10000(benchmark::State& state) {
    CircleArena large(100'000);
    CircleArena small(10'000);
    compare(
        state, [&] { large.step(); },
        [&] {
            for (int step = 0; step < 10; ++step) small.step();
        });
}
BENCHMARK(physics_step_100000_vs_10_steps_of_10000)->Iterations(11);

/// A sample is two seconds of play, at the start of which one side sorts.
void physics_sorted_vs_not(benchmark::State& state) {
    CircleArena sorted(state.range(0));
    CircleArena unsorted(state.range(0));
    const auto play = [](CircleArena& arena) {
        for (Tick tick = 0; tick < 2 * default_tick_rate; ++tick) arena.step();
    };
    compare(
        state,
        [&] {
            sorted.world.sort_by_position();
            play(sorted);
        },
        [&] { play(unsorted); }, WarmUp::no);
}
BENCHMARK(physics_sorted_vs_not)->Arg(100'000)->Arg(1'000'000)->Iterations(3);

/// Every body seeks the nearest on its own layer, or on one that only a strip at the far side has.
void physics_nearest_far_vs_near(benchmark::State& state) {
    CircleArena arena(state.range(0));
    arena.world.each<Pose, Collider>(
        [](const Pose& pose, Collider& collider) { collider.layers = pose.position.x < 20 ? 2 : 1; });
    arena.world.settle();
    const Physics& physics = arena.world.service<Physics>();
    const auto seek = [&](Layers mask) {
        arena.world.each<Pose>([&](Entity id, const Pose& pose) {
            benchmark::DoNotOptimize(physics.nearest(pose.position.xy(), 1000, mask, id));
        });
    };
    compare(state, [&] { seek(2); }, [&] { seek(all_layers); });
}
BENCHMARK(physics_nearest_far_vs_near)->Arg(10'000)->Arg(100'000)->Iterations(11);

#ifdef LOCKSTEP_HAS_BOX2D

void physics_step_vs_box2d(benchmark::State& state) {
    CircleArena ours(state.range(0));
    Box2dArena peer(ours);
    compare(state, [&] { ours.step(); }, [&] { peer.step(); });
    state.counters["our_speed"] = ours.mean_speed();
    state.counters["peer_speed"] = peer.mean_speed();
    state.SetLabel("Box2D solves full rigid bodies; we do not");
    at_least(state, "speedup", 15);
}

void physics_rays_vs_box2d(benchmark::State& state) {
    const CircleArena ours(state.range(0));
    const Box2dArena peer(ours);
    compare(
        state, [&] { state.counters["our_hits"] = ours.cast_rays(); },
        [&] { state.counters["peer_hits"] = peer.cast_rays(); });
    at_least(state, "speedup", 15);
}

#else

void physics_step_vs_box2d(benchmark::State& state) { skip(state, "Box2D is absent"); }
void physics_rays_vs_box2d(benchmark::State& state) { skip(state, "Box2D is absent"); }

#endif

BENCHMARK(physics_step_vs_box2d)->Arg(10'000)->Arg(100'000)->Iterations(11);
BENCHMARK(physics_rays_vs_box2d)->Arg(10'000)->Arg(100'000)->Iterations(11);

}  // namespace
}  // namespace lockstep::bench
