#include <filesystem>
#include <fstream>

#include "../../tests/sim/navigation/walkers.hpp"
#include "support/compare.hpp"

namespace lockstep::test {
namespace {

/// A map of the Moving AI benchmarks, with tiles so large that a door of one lets two small units pass.
struct TileMap {
    static constexpr int tile = 3;

    explicit TileMap(const std::filesystem::path& file) {
        std::ifstream in(file);
        std::string line;
        while (std::getline(in, line) && !line.starts_with("map")) continue;
        for (; in >> line; ++rows) {
            columns = static_cast<int>(line.size());
            for (int x = 0; x < columns; ++x) {
                const Vec2 middle{x * tile, rows * tile};
                line[static_cast<std::size_t>(x)] == '.' ? floor.push_back(middle)
                                                         : walls.push_back({middle, middle, tile});
            }
        }
        const Vec2 low{-tile / 2_fx, -tile / 2_fx};
        const Vec2 high = low + Vec2{columns * tile, rows * tile};
        for (const Vec2 corner : {Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
            for (const Vec2 end : {low, high}) walls.push_back({corner, end, 0});
        }
    }

    int columns = 0;
    int rows = 0;
    std::vector<Wall> walls;
    std::vector<Vec2> floor;
};

/// Five hundred from each end, a fifth of them large, to the middle of the other end.
void muster(Walkers& walkers, const TileMap& map, bool avoiding) {
    for (const bool upward : {true, false}) {
        const auto tile_at = [&](std::size_t index) {
            return map.floor[upward ? index : map.floor.size() - 1 - index];
        };
        const Vec2 goal = tile_at(map.floor.size() - static_cast<std::size_t>(map.columns) * 3 / 2);
        for (std::size_t i = 0; i < 500; ++i) {
            const Vec2 corner{i % 2 == 0 ? 0.75_fx : -0.75_fx, i / 2 % 2 == 0 ? 0.75_fx : -0.75_fx};
            const Entity id =
                walkers.add(tile_at(i / 4) + corner, goal, Collider{.size = {i % 5 == 0 ? 0.7_fx : 0.35_fx}})
                    .id;
            if (avoiding) walkers.world.add(id, Avoidance{});
        }
    }
    walkers.world.settle();
}

/// The two matches take turns, and the ratio is of their time for each unit that is still on its way.
void a_thousand_cross_a_map(benchmark::State& state, const char* name) {
    const auto file = std::filesystem::path(LOCKSTEP_SOURCE_DIR) / "../shared/maps" / name;
    if (!std::filesystem::exists(file)) return bench::skip(state, "the map is absent");
    const TileMap map(file);
    for ([[maybe_unused]] auto iteration : state) {
        std::array<Walkers, 2> matches{Walkers(map.walls), Walkers(map.walls)};
        std::array<double, 2> seconds{};
        std::array<double, 2> unit_ticks{};
        muster(matches[0], map, true);
        muster(matches[1], map, false);
        while (!matches[0].units.empty() && matches[0].world.tick() < 15 * 600) {
            for (std::size_t side = 0; side < 2; ++side) {
                unit_ticks[side] += static_cast<double>(matches[side].units.size());
                seconds[side] += bench::seconds_to([&] { matches[side].run(1, 1.5_fx); });
            }
        }
        state.counters["not_arrived"] = static_cast<double>(matches[0].units.size());
        state.counters["not_arrived_without"] = static_cast<double>(matches[1].units.size());
        state.counters["match_s"] = matches[0].world.tick() / 15.0;
        state.counters["us_a_unit"] = 1e6 * seconds[0] / unit_ticks[0];
        state.counters["ratio"] = seconds[0] / unit_ticks[0] / (seconds[1] / unit_ticks[1]);
    }
    bench::at_most(state, "not_arrived", 0);
    bench::at_most(state, "ratio", 2);
}
BENCHMARK_CAPTURE(a_thousand_cross_a_map, room, "room-32-32-4.map")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(a_thousand_cross_a_map, maze, "maze-32-32-2.map")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(a_thousand_cross_a_map, random, "random-32-32-10.map")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace lockstep::test
