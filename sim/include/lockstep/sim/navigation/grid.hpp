#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/sim/math/vector.hpp>

namespace lockstep {

/// The column and row of a cell, which may lie outside its grid.
struct NavCell {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend constexpr bool operator==(NavCell, NavCell) = default;
};

/// Square cells on the ground, each free or blocked. It needs no `World`.
class NavGrid {
public:
    static constexpr std::uint32_t most_cells = 4096 * 4096;

    /// A grid with no cells.
    NavGrid() = default;
    /// All free. `origin` is the low corner of cell (0, 0). Throws `Error` for a negative size, more than
    /// `most_cells`, cells under 1/16 m, or a far corner beyond the range of `Fixed`.
    NavGrid(std::int32_t width, std::int32_t height, Vec2 origin = {}, Fixed cell_size = 1);

    std::int32_t width() const { return width_; }
    std::int32_t height() const { return height_; }
    Vec2 origin() const { return origin_; }
    Fixed cell_size() const { return cell_size_; }
    std::uint32_t cell_count() const { return static_cast<std::uint32_t>(blocked_.size()); }

    bool contains(NavCell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    /// Cells are numbered row by row. The cell is inside the grid.
    std::uint32_t index_of(NavCell cell) const {
        return static_cast<std::uint32_t>(cell.y * width_ + cell.x);
    }

    /// Inside the grid and not blocked.
    bool walkable(NavCell cell) const { return contains(cell) && blocked_[index_of(cell)] == 0; }
    /// Inside the grid and blocked.
    bool blocked(NavCell cell) const { return contains(cell) && blocked_[index_of(cell)] != 0; }
    /// The cell is inside the grid.
    void set_blocked(NavCell cell, bool blocked = true);

    /// The cell that holds the point. A cell owns its low edges.
    NavCell cell_at(Vec2 point) const;
    /// The nearest cell inside the grid, which is not empty.
    NavCell clamp(NavCell cell) const;
    /// The middle of a cell inside the grid.
    Vec2 centre(NavCell cell) const;

    /// True if the segment enters no blocked cell and cuts the corner of none. Outside the grid all is open.
    bool line_of_walk(Vec2 from, Vec2 to) const;

private:
    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    Vec2 origin_;
    Fixed cell_size_ = 1;
    std::vector<std::uint8_t> blocked_;
};

}  // namespace lockstep
