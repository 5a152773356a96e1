#pragma once

/// Shortest paths on a `NavGrid`: eight neighbours, and no cutting of corners. Lengths are in cells.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <lockstep/sim/navigation/grid.hpp>

namespace lockstep {
namespace detail {

/// A binary heap that gives the item which is `before` all others. The standard one leaves ties to its
/// library.
template <class Item>
class Frontier {
public:
    bool empty() const { return heap_.empty(); }
    const Item& first() const { return heap_.front(); }
    void clear() { heap_.clear(); }

    void push(const Item& item) {
        std::size_t hole = heap_.size();
        heap_.push_back(item);
        for (; hole != 0 && item.before(heap_[(hole - 1) / 2]); hole = (hole - 1) / 2)
            heap_[hole] = heap_[(hole - 1) / 2];
        heap_[hole] = item;
    }

    Item pop() {
        const Item taken = heap_.front();
        const Item last = heap_.back();
        const std::size_t size = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && heap_[child + 1].before(heap_[child])) ++child;
            if (!heap_[child].before(last)) break;
            heap_[hole] = heap_[child];
            hole = child;
        }
        heap_[hole] = last;
        heap_.pop_back();
        return taken;
    }

private:
    std::vector<Item> heap_;
};

/// Best-first search that can be paused. Cells are settled by lowest estimate, then greatest cost so far,
/// then lowest index, and a cell keeps the first of its equally good parents.
class GridSearch {
public:
    /// With a target this is A*, and without one Dijkstra's search.
    void begin(const NavGrid& grid, NavCell source, std::optional<NavCell> target);
    /// Goes on until the cell is settled. False if it never will be.
    bool reach(NavCell cell);

    /// Of a settled cell.
    Wide cost(NavCell cell) const { return Wide::from_raw(nodes_[grid_->index_of(cell)].cost); }
    /// Of a settled cell. The source is its own parent.
    NavCell parent(NavCell cell) const;

private:
    struct Node {
        std::int64_t cost = 0;
        /// The search that wrote this node, which saves clearing them all.
        std::uint32_t search = 0;
        std::int8_t step_x = 0;
        std::int8_t step_y = 0;
        bool settled = false;
    };

    struct Open {
        std::int64_t estimate;
        std::int64_t cost;
        NavCell cell;

        bool before(const Open& other) const;
    };

    void expand(const Open& open);
    void offer(NavCell from, NavCell step, std::int64_t cost);

    const NavGrid* grid_ = nullptr;
    std::optional<NavCell> target_;
    std::uint32_t search_ = 0;
    std::vector<Node> nodes_;
    Frontier<Open> frontier_;
};

}  // namespace detail

/// A*. It keeps its memory, 16 bytes a cell and its frontier, from one search to the next.
class PathFinder {
public:
    /// The length of a shortest path, or nothing if there is none or an end is not walkable.
    std::optional<Wide> find(const NavGrid& grid, NavCell start, NavCell goal);
    /// The cells of the last path with both ends, or none if it failed.
    const std::vector<NavCell>& cells() const { return cells_; }

private:
    detail::GridSearch search_;
    std::vector<NavCell> cells_;
};

/// The way from every cell to one goal. It is worked out only as far as it is asked, which changes no answer.
class FlowField {
public:
    /// Call this before asking, and again after the grid changes. The grid must outlive the questions.
    void aim(const NavGrid& grid, NavCell goal) { search_.begin(grid, goal, std::nullopt); }

    /// The length of a shortest path to the goal, or nothing if there is none.
    std::optional<Wide> distance(NavCell cell);
    /// The neighbour to step to, the goal itself at the goal, or nothing if there is no path.
    std::optional<NavCell> next(NavCell cell);

private:
    detail::GridSearch search_;
};

}  // namespace lockstep
