#include <algorithm>
#include <string>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/navigation/grid.hpp>

namespace lockstep {
namespace {

std::int32_t cell_along(Fixed point, Fixed origin, Fixed size) {
    const std::int64_t offset = std::int64_t{point.raw()} - origin.raw();
    return static_cast<std::int32_t>((offset < 0 ? offset - size.raw() + 1 : offset) / size.raw());
}

std::int64_t raw_cell_edge(std::int32_t cell, Fixed origin, Fixed size) {
    return origin.raw() + std::int64_t{cell} * size.raw();
}

/// One axis of a segment's walk over the cells, in raw `Fixed` units.
struct AxisWalk {
    AxisWalk(Fixed from, Fixed to, Fixed origin, Fixed size)
        : cell(cell_along(from, origin, size)),
          last(cell_along(to, origin, size)),
          step(to < from ? -1 : 1),
          span((std::int64_t{to.raw()} - from.raw()) * step),
          to_edge((raw_cell_edge(step > 0 ? cell + 1 : cell, origin, size) - from.raw()) * step) {}

    bool done() const { return cell == last; }
    bool misses(std::int32_t cells) const {
        return std::max(cell, last) < 0 || std::min(cell, last) >= cells;
    }

    std::int32_t cell;
    std::int32_t last;
    std::int32_t step;
    std::int64_t span;
    std::int64_t to_edge;
};

}  // namespace

NavGrid::NavGrid(std::int32_t width, std::int32_t height, Vec2 origin, Fixed cell_size)
    : width_(width), height_(height), origin_(origin), cell_size_(cell_size) {
    const auto refuse = [&](const std::string& cause) {
        throw Error("a navigation grid of " + std::to_string(width) + " by " + std::to_string(height) +
                    " cells: " + cause);
    };
    if (width < 0 || height < 0 || std::int64_t{width} * height > most_cells)
        refuse("use from 0 to " + std::to_string(most_cells) + " cells");
    if (cell_size < Fixed(1) / 16) refuse("use cells of at least 1/16 m");
    if (std::max(raw_cell_edge(width, origin.x, cell_size), raw_cell_edge(height, origin.y, cell_size)) >
        INT32_MAX)
        refuse("it reaches past 32768 m; use fewer or smaller cells");
    blocked_.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
}

void NavGrid::set_blocked(NavCell cell, bool blocked) {
    LOCKSTEP_ASSERT(contains(cell), "the cell is outside the grid");
    blocked_[index_of(cell)] = blocked ? 1 : 0;
}

NavCell NavGrid::cell_at(Vec2 point) const {
    return {cell_along(point.x, origin_.x, cell_size_), cell_along(point.y, origin_.y, cell_size_)};
}

NavCell NavGrid::clamp(NavCell cell) const {
    LOCKSTEP_ASSERT(!blocked_.empty(), "the grid has no cells");
    return {std::clamp(cell.x, 0, width_ - 1), std::clamp(cell.y, 0, height_ - 1)};
}

Vec2 NavGrid::centre(NavCell cell) const {
    const auto middle = [&](std::int32_t place, Fixed origin) {
        return Fixed::from_raw(
            static_cast<std::int32_t>(raw_cell_edge(place, origin, cell_size_) + cell_size_.raw() / 2));
    };
    return {middle(cell.x, origin_.x), middle(cell.y, origin_.y)};
}

// A grid traversal: it steps into the next column or the next row, whichever the segment meets first, and so
// visits every cell that the segment touches. The two distances are compared cross-multiplied, so nothing is
// divided or rounded. Through an exact corner, both cells beside it must be free, as for a diagonal step.
bool NavGrid::line_of_walk(Vec2 from, Vec2 to) const {
    AxisWalk x(from.x, to.x, origin_.x, cell_size_);
    AxisWalk y(from.y, to.y, origin_.y, cell_size_);
    // Negative when the segment meets the next column before the next row, and zero at a corner.
    std::int64_t lead = x.to_edge * y.span - y.to_edge * x.span;
    while (!x.misses(width_) && !y.misses(height_)) {
        if (blocked({x.cell, y.cell})) return false;
        const bool along_x = !x.done() && (y.done() || lead <= 0);
        const bool along_y = !y.done() && (x.done() || lead >= 0);
        if (!along_x && !along_y) break;
        if (along_x && along_y && (blocked({x.cell + x.step, y.cell}) || blocked({x.cell, y.cell + y.step})))
            return false;
        if (along_x) {
            x.cell += x.step;
            lead += cell_size_.raw() * y.span;
        }
        if (along_y) {
            y.cell += y.step;
            lead -= cell_size_.raw() * x.span;
        }
    }
    return true;
}

}  // namespace lockstep
