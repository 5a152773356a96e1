#pragma once

#include <algorithm>

#include <lockstep/sim/navigation/grid.hpp>

namespace lockstep::detail {

/// The ground that a thing covers: a rectangle about the line from `from` to `to`, grown by `radius`.
struct Footprint {
    Vec2 from;
    Vec2 to;
    Fixed half_width;
    Fixed radius;

    friend bool operator==(const Footprint&, const Footprint&) = default;

    /// The low corner of a box that holds everything within `reach` of it.
    Vec2 low(Fixed reach) const;
    /// The high corner of that box.
    Vec2 high(Fixed reach) const;
    /// Whether its middle line passes between the two points.
    bool separates(Vec2 a, Vec2 b) const;
};

/// Tells which cells one footprint blocks: those whose centres are nearer to it than the clearance.
class FootprintRasterizer {
public:
    FootprintRasterizer(const NavGrid& grid, const Footprint& footprint, Fixed clearance);

    /// Calls `visit(NavCell)` for each of them.
    template <class Visit>
    void each(Visit&& visit) const {
        for (std::int32_t y = std::max(low_.y, 0); y <= std::min(high_.y, grid_.height() - 1); ++y) {
            for (std::int32_t x = std::max(low_.x, 0); x <= std::min(high_.x, grid_.width() - 1); ++x)
                if (covers(grid_.centre({x, y}))) visit(NavCell{x, y});
        }
    }

private:
    bool covers(Vec2 point) const;

    const NavGrid& grid_;
    Footprint footprint_;
    Vec2 axis_;
    Fixed length_;
    Fixed reach_;
    NavCell low_;
    NavCell high_;
};

}  // namespace lockstep::detail
