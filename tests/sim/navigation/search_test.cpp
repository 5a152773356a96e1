#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

#include <gmock/gmock.h>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/navigation/search.hpp>
#include <lockstep/sim/random/random.hpp>

#include "support/heap.hpp"
#include "support/property.hpp"

namespace lockstep::test {
namespace {

double cells_as_double(Wide length) { return std::ldexp(static_cast<double>(length.raw()), -32); }

NavCell any_nav_cell(const NavGrid& grid, Random& random) {
    return {random.between(0, grid.width() - 1), random.between(0, grid.height() - 1)};
}

NavGrid speckled_grid(Random& random) {
    NavGrid grid(random.between(1, 14), random.between(1, 14), {-3, 2});
    for (auto left = random.below(grid.cell_count() / 2 + 1); left != 0; --left)
        grid.set_blocked(any_nav_cell(grid, random));
    return grid;
}

/// Infinite for a step that the rules forbid.
double nav_step_length(const NavGrid& grid, NavCell a, NavCell b) {
    const bool allowed = std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1 && grid.walkable(a) &&
                         grid.walkable(b) && grid.walkable({a.x, b.y}) && grid.walkable({b.x, a.y});
    return allowed ? std::hypot(a.x - b.x, a.y - b.y) : HUGE_VAL;
}

std::vector<double> brute_force_distances(const NavGrid& grid, NavCell goal) {
    std::vector<double> distances(grid.cell_count(), HUGE_VAL);
    if (grid.walkable(goal)) distances[grid.index_of(goal)] = 0;
    for (std::vector<double> before; before != distances;) {
        before = distances;
        for (int i = 0; i < grid.width() * grid.height() * 9; ++i) {
            const NavCell a{i / 9 % grid.width(), i / 9 / grid.width()};
            const NavCell b = grid.clamp({a.x + i % 3 - 1, a.y + i / 3 % 3 - 1});
            double& best = distances[grid.index_of(a)];
            best = std::min(best, distances[grid.index_of(b)] + nav_step_length(grid, a, b));
        }
    }
    return distances;
}

/// Rooms, a spiral, and walls that touch only at their corners. The first row is y = 0.
NavGrid maze_grid() {
    constexpr std::array<std::string_view, 12> rows{
        "................",  //
        ".######..#####..",  //
        ".#....#..#...#..",  //
        ".#.##.#..#.#.#..",  //
        ".#.#..#....#.#..",  //
        ".#.####..###.#..",  //
        ".#...........#..",  //
        ".#####.#######..",  //
        "......#.....#...",  //
        "..#....#....#.#.",  //
        "...#........#.#.",  //
        "............#.#.",
    };
    NavGrid grid(16, 12);
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x)
            grid.set_blocked({x, y}, rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#');
    }
    return grid;
}

TEST(GridSearch, FindsTheKnownShortestPathsOfAMaze) {
    struct Scenario {
        NavCell start;
        NavCell goal;
        int straight_steps;
        int diagonal_steps;
    };
    const NavGrid grid = maze_grid();
    PathFinder finder;
    FlowField field;
    for (const auto& [start, goal, straight, diagonal] : {
             Scenario{{0, 0}, {15, 0}, 15, 0},
             Scenario{{7, 0}, {8, 6}, 5, 1},
             Scenario{{0, 0}, {4, 4}, 28, 0},
             Scenario{{5, 8}, {6, 7}, 28, 0},
             Scenario{{2, 10}, {3, 9}, 6, 0},
             Scenario{{11, 8}, {13, 8}, 38, 4},
             Scenario{{10, 4}, {12, 4}, 6, 0},
             Scenario{{0, 11}, {15, 11}, 35, 1},
         }) {
        SCOPED_TRACE("to " + std::to_string(goal.x) + ", " + std::to_string(goal.y));
        field.aim(grid, goal);
        const std::optional<Wide> length = finder.find(grid, start, goal);
        EXPECT_NEAR(cells_as_double(length.value_or(-1)), straight + diagonal * std::numbers::sqrt2, 1e-6);
        EXPECT_EQ(field.distance(start), length);
    }
}

TEST(GridSearch, AgreesWithBruteForceOnRandomGrids) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "grids");
    PathFinder finder;
    FlowField field;
    for (int round = 0; round < 200; ++round) {
        const NavGrid grid = speckled_grid(random);
        const NavCell goal = any_nav_cell(grid, random);
        const std::vector<double> distances = brute_force_distances(grid, goal);
        field.aim(grid, goal);
        for (int query = 0; query < 10; ++query) {
            const NavCell start = any_nav_cell(grid, random);
            const double expected = distances[grid.index_of(start)];
            const std::optional<Wide> length = finder.find(grid, start, goal);
            ASSERT_EQ(field.distance(start), length);
            ASSERT_EQ(length.has_value(), std::isfinite(expected));
            if (!length) continue;
            ASSERT_NEAR(cells_as_double(*length), expected, 1e-6);
            double walked = 0;
            for (std::size_t i = 1; i < finder.cells().size(); ++i)
                walked += nav_step_length(grid, finder.cells()[i - 1], finder.cells()[i]);
            ASSERT_NEAR(walked, expected, 1e-6);
            const NavCell next = field.next(start).value_or(NavCell{});
            ASSERT_NEAR(nav_step_length(grid, start, next) + distances[grid.index_of(next)], expected, 1e-6);
        }
    }
}

TEST(GridSearch, BreaksTiesByProgressAndThenByLowestIndex) {
    NavGrid grid(3, 3);
    PathFinder finder;
    finder.find(grid, {0, 0}, {2, 1});
    EXPECT_EQ(finder.cells(), (std::vector<NavCell>{{0, 0}, {1, 1}, {2, 1}}));
    grid.set_blocked({1, 1});
    finder.find(grid, {0, 1}, {2, 1});
    EXPECT_EQ(finder.cells(), (std::vector<NavCell>{{0, 1}, {0, 0}, {1, 0}, {2, 0}, {2, 1}}));
}

TEST(GridSearch, DoesNotAllocateOnceWarm) {
    NavGrid grid(40, 40);
    for (int y = 0; y < 39; ++y) grid.set_blocked({20, y});
    PathFinder finder;
    FlowField field;
    const auto search = [&] {
        field.aim(grid, {39, 0});
        return finder.find(grid, {0, 0}, {39, 0}) == field.distance({0, 0});
    };
    search();
    const HeapWatch heap;
    EXPECT_TRUE(search());
    EXPECT_EQ(heap.allocations(), 0U);
}

TEST(NavGrid, LineOfWalkFailsJustWhenTheSegmentTouchesABlockedCell) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "lines");
    const NavGrid around(18, 18, {-5, 0});
    for (int round = 0; round < 3000; ++round) {
        const NavGrid grid = speckled_grid(random);
        const Vec2 a = around.centre(any_nav_cell(around, random));
        const Vec2 b = around.centre(any_nav_cell(around, random));
        bool touches = false;
        for (int i = 0; i < grid.width() * grid.height(); ++i) {
            const NavCell cell{i % grid.width(), i / grid.width()};
            const Vec2 c = grid.centre(cell);
            const Wide reach = (abs(b.x - a.x) + abs(b.y - a.y)) / 2;
            touches |= grid.blocked(cell) && c.x >= std::min(a.x, b.x) && c.x <= std::max(a.x, b.x) &&
                       c.y >= std::min(a.y, b.y) && c.y <= std::max(a.y, b.y) &&
                       cross(b - a, c - a) <= reach && cross(b - a, c - a) >= -reach;
        }
        ASSERT_EQ(grid.line_of_walk(a, b), !touches) << round;
    }
}

TEST(NavGrid, RefusesSizesThatItCannotHold) {
    EXPECT_THROW(NavGrid(-1, 4), Error);
    EXPECT_THROW(NavGrid(5000, 5000), Error);
    EXPECT_THROW(NavGrid(4, 4, {}, 0), Error);
    EXPECT_THROW(NavGrid(4000, 4, {}, 10), Error);
}

}  // namespace
}  // namespace lockstep::test
