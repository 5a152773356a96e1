#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/navigation/search.hpp>

namespace lockstep {
namespace detail {
namespace {

/// 1 and the square root of 2, as raw `Wide` values. Sums of integers are exact, so paths of the same steps
/// tie in whatever order those are taken.
constexpr std::int64_t straight_step_cost = std::int64_t{1} << 32;
constexpr std::int64_t diagonal_step_cost = 6'074'001'000;

constexpr std::array<NavCell, 4> straight_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A*'s heuristic: the length of the shortest path if nothing were blocked.
std::int64_t octile_cost(NavCell a, NavCell b) {
    const std::int32_t across = std::abs(a.x - b.x);
    const std::int32_t along = std::abs(a.y - b.y);
    return std::min(across, along) * diagonal_step_cost + std::abs(across - along) * straight_step_cost;
}

}  // namespace

// The lowest estimate first; on a tie, the cell that has come further, which is nearer to the goal; and then
// the lowest cell. No two entries tie, so the path does not depend on how the heap is arranged.
bool GridSearch::Open::before(const Open& other) const {
    return std::tie(estimate, other.cost, cell.y, cell.x) <
           std::tie(other.estimate, cost, other.cell.y, other.cell.x);
}

void GridSearch::begin(const NavGrid& grid, NavCell source, std::optional<NavCell> target) {
    grid_ = &grid;
    target_ = target;
    // A node counts only if it bears the number of this search, which saves clearing the grid each time.
    if (search_ == UINT32_MAX) {
        nodes_.clear();
        search_ = 0;
    }
    ++search_;
    if (nodes_.size() < grid.cell_count()) nodes_.resize(grid.cell_count());
    frontier_.clear();
    if (grid.walkable(source)) offer(source, {}, 0);
}

// One search serves as A*, with a target, and as Dijkstra's for a flow field, without. It runs only until
// `cell` is settled, and a later call goes on from there. Cells settle in one order whoever asks, so no query
// changes the answer to another.
bool GridSearch::reach(NavCell cell) {
    LOCKSTEP_ASSERT(grid_ != nullptr, "aim a flow field before asking it");
    if (!grid_->walkable(cell)) return false;
    const Node& node = nodes_[grid_->index_of(cell)];
    while (node.search != search_ || !node.settled) {
        if (frontier_.empty()) return false;
        expand(frontier_.pop());
    }
    return true;
}

NavCell GridSearch::parent(NavCell cell) const {
    const Node& node = nodes_[grid_->index_of(cell)];
    return {cell.x - node.step_x, cell.y - node.step_y};
}

void GridSearch::expand(const Open& open) {
    Node& node = nodes_[grid_->index_of(open.cell)];
    // A cell that is offered a better cost is pushed again, and its older entries are skipped here.
    if (node.settled) return;
    node.settled = true;
    const auto can_step = [&](NavCell step) {
        return grid_->walkable({open.cell.x + step.x, open.cell.y + step.y});
    };
    for (const NavCell step : straight_steps) {
        if (!can_step(step)) continue;
        offer(open.cell, step, open.cost + straight_step_cost);
        const NavCell left{-step.y, step.x};
        const NavCell diagonal{step.x + left.x, step.y + left.y};
        if (can_step(left) && can_step(diagonal)) offer(open.cell, diagonal, open.cost + diagonal_step_cost);
    }
}

void GridSearch::offer(NavCell from, NavCell step, std::int64_t cost) {
    const NavCell cell{from.x + step.x, from.y + step.y};
    Node& node = nodes_[grid_->index_of(cell)];
    if (node.search == search_ && node.cost <= cost) return;
    node = {cost, search_, static_cast<std::int8_t>(step.x), static_cast<std::int8_t>(step.y), false};
    frontier_.push({target_ ? cost + octile_cost(cell, *target_) : cost, cost, cell});
}

}  // namespace detail

std::optional<Wide> PathFinder::find(const NavGrid& grid, NavCell start, NavCell goal) {
    cells_.clear();
    if (!grid.walkable(goal)) return std::nullopt;
    search_.begin(grid, start, goal);
    if (!search_.reach(goal)) return std::nullopt;
    cells_.push_back(goal);
    while (cells_.back() != start) cells_.push_back(search_.parent(cells_.back()));
    std::reverse(cells_.begin(), cells_.end());
    return search_.cost(goal);
}

std::optional<Wide> FlowField::distance(NavCell cell) {
    if (!search_.reach(cell)) return std::nullopt;
    return search_.cost(cell);
}

std::optional<NavCell> FlowField::next(NavCell cell) {
    if (!search_.reach(cell)) return std::nullopt;
    return search_.parent(cell);
}

}  // namespace lockstep
