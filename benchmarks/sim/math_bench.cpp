#include <cmath>
#include <numbers>

#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/random/random.hpp>

#include "sim/movers.hpp"

#ifdef LOCKSTEP_HAS_FIXMATH
#include <libfixmath/fix16.h>

#include <lockstep/sim/math/float.hpp>
#endif

namespace lockstep::bench {
namespace {

/// Times `ours(value)` and `peer(converted(value))` over random values. Converting is not timed.
template <class Draw, class Convert, class Ours, class Peer>
void compare_functions(benchmark::State& state, Draw draw, Convert converted, Ours ours, Peer peer) {
    Random random(1, "arguments");
    std::vector<decltype(draw(random))> values(state.range(0));
    std::ranges::generate(values, [&] { return draw(random); });
    std::vector<decltype(converted(values[0]))> peer_values(values.size());
    std::ranges::transform(values, peer_values.begin(), converted);
    std::vector<decltype(ours(values[0]))> results(values.size());
    std::vector<decltype(peer(peer_values[0]))> peer_results(values.size());
    compare(
        state, [&] { benchmark::DoNotOptimize(std::ranges::transform(values, results.data(), ours).out); },
        [&] {
            benchmark::DoNotOptimize(std::ranges::transform(peer_values, peer_results.data(), peer).out);
        });
}

void sin_vs_sinf(benchmark::State& state) {
    compare_functions(
        state, [](Random& random) { return random.angle(); },
        [](Angle angle) {
            return static_cast<float>(shortest_turn({}, angle)) * std::numbers::pi_v<float> / 32768;
        },
        [](Angle angle) { return sin(angle); }, [](float radians) { return std::sin(radians); });
    at_most(state, "ratio", 1);
}

void atan2_vs_atan2f(benchmark::State& state) {
    compare_functions(
        state, [](Random& random) { return direction(random.angle()) * (random.fraction() * 1000); },
        [](Vec2 point) {
            return std::pair(static_cast<float>(point.y.raw()) / 65536,
                             static_cast<float>(point.x.raw()) / 65536);
        },
        [](Vec2 point) { return atan2(point.y, point.x); },
        [](std::pair<float, float> point) { return std::atan2(point.first, point.second); });
    at_most(state, "ratio", 1);
}

/// For arguments from -10 to 10.
template <class T>
void float_function_vs_libm(benchmark::State& state, T (*ours)(T, T), T (*peer)(T, T)) {
    using Arguments = std::pair<T, T>;
    const auto draw = [](Random& random) { return static_cast<T>(random.next() * 0x1p-32 * 20 - 10); };
    compare_functions(
        state, [&](Random& random) { return Arguments{draw(random), draw(random)}; },
        [](Arguments it) { return it; }, [ours](Arguments it) { return ours(it.first, it.second); },
        [peer](Arguments it) { return peer(it.first, it.second); });
    at_most(state, "ratio", 1.5);
}

#define LOCKSTEP_VS_LIBM(name, T, call)                                                    \
    BENCHMARK_CAPTURE(                                                                     \
        float_function_vs_libm, name, +[](T x, [[maybe_unused]] T y) { return fp::call; }, \
        +[](T x, [[maybe_unused]] T y) { return std::call; })                              \
        ->Arg(100'000)                                                                     \
        ->Iterations(51)

LOCKSTEP_VS_LIBM(sin, double, sin(x));
LOCKSTEP_VS_LIBM(cos, double, cos(x));
LOCKSTEP_VS_LIBM(atan2, double, atan2(y, x));
LOCKSTEP_VS_LIBM(exp, double, exp(x));
LOCKSTEP_VS_LIBM(sinf, float, sin(x));
LOCKSTEP_VS_LIBM(cosf, float, cos(x));
LOCKSTEP_VS_LIBM(atan2f, float, atan2(y, x));
LOCKSTEP_VS_LIBM(expf, float, exp(x));

void sqrt_vs_libfixmath(benchmark::State& state) {
#ifdef LOCKSTEP_HAS_FIXMATH
    compare_functions(
        state, [](Random& random) { return random.between(0_fx, 30000_fx); },
        [](Fixed value) { return value.raw(); }, [](Fixed value) { return sqrt(value); },
        [](fix16_t value) { return fix16_sqrt(value); });
    at_least(state, "speedup", 10);
#else
    skip(state, "libfixmath is absent");
#endif
}

BENCHMARK(sin_vs_sinf)->Apply(world_sizes);
BENCHMARK(atan2_vs_atan2f)->Apply(world_sizes);
BENCHMARK(sqrt_vs_libfixmath)->Apply(world_sizes);

}  // namespace
}  // namespace lockstep::bench
