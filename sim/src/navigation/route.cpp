#include "route.hpp"

#include <array>
#include <span>

namespace lockstep::detail {
namespace {

/// Looking this many cells down a flow field rounds its corners, at a fixed cost.
constexpr std::size_t flow_look_ahead = 4;

struct RouteEnds {
    NavCell start;
    NavCell goal;
    /// Where the walk ends: the goal, or the middle of the free cell that stands in for it.
    Vec2 end;
    /// The first place on the path to head for: 1 for an agent that is in the start cell already, else 0.
    std::size_t first_place;
};

std::optional<RouteEnds> route_ends(const Terrain& terrain, Vec2 from, Vec2 goal) {
    const std::optional<NavCell> first = terrain.free_cell_near(from);
    const std::optional<NavCell> last = terrain.free_cell_near(goal);
    if (!first || !last) return std::nullopt;
    const NavGrid& grid = terrain.grid();
    return RouteEnds{*first, *last, grid.blocked(grid.cell_at(goal)) ? grid.centre(*last) : goal,
                     grid.cell_at(from) == *first ? 1U : 0U};
}

/// The centres of some cells and then an end point.
struct Polyline {
    const NavGrid& grid;
    std::span<const NavCell> cells;
    Vec2 end;

    Vec2 operator[](std::size_t place) const {
        return place < cells.size() ? grid.centre(cells[place]) : end;
    }

    /// The end if that is in line of walk, else a place that is while the next is not, or failing that
    /// `first`. Halving keeps a long polyline from costing the square of its length.
    std::size_t place_in_sight(Vec2 from, std::size_t first) const {
        std::size_t seen = first;
        std::size_t hidden = cells.size();
        if (grid.line_of_walk(from, end)) return hidden;
        while (hidden - seen > 1) {
            const std::size_t middle = seen + (hidden - seen) / 2;
            (grid.line_of_walk(from, (*this)[middle]) ? seen : hidden) = middle;
        }
        return seen;
    }
};

}  // namespace

// String pulling: from each point it heads for a far cell of the path that is in line of walk, which
// straightens the grid's staircase.
void plot_detour(Terrain& terrain, Vec2 from, Vec2 goal, std::size_t most_points, std::vector<Vec2>& out) {
    const std::optional<RouteEnds> ends = route_ends(terrain, from, goal);
    const std::vector<NavCell>* cells = ends ? terrain.path(ends->start, ends->goal) : nullptr;
    if (!ends || cells == nullptr) return;
    const Polyline polyline{terrain.open_ground(), *cells, ends->end};
    for (std::size_t place = ends->first_place; most_points != 0; --most_points, ++place) {
        place = polyline.place_in_sight(from, place);
        from = polyline[place];
        out.push_back(from);
        if (from == polyline.end) return;
    }
}

std::optional<Vec2> flow_waypoint(Terrain& terrain, Vec2 from, Vec2 goal) {
    const NavGrid& grid = terrain.open_ground();
    const bool inside = grid.contains(grid.cell_at(from)) && grid.contains(grid.cell_at(goal));
    if (!inside && grid.line_of_walk(from, goal)) return goal;
    const std::optional<RouteEnds> ends = route_ends(terrain, from, goal);
    if (!ends) return std::nullopt;
    FlowField& field = terrain.flow_to(ends->goal);
    std::array<NavCell, flow_look_ahead + 1> cells{ends->start};
    std::size_t last = 0;
    for (; last < flow_look_ahead && cells[last] != ends->goal; ++last) {
        const std::optional<NavCell> next = field.next(cells[last]);
        if (!next) return std::nullopt;
        cells[last + 1] = *next;
    }
    const Polyline polyline{
        grid, {cells.data(), last + 1}, cells[last] == ends->goal ? ends->end : grid.centre(cells[last])};
    return polyline[polyline.place_in_sight(from, ends->first_place)];
}

}  // namespace lockstep::detail
