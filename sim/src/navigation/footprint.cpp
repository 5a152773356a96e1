#include "footprint.hpp"

namespace lockstep::detail {

Vec2 Footprint::low(Fixed reach) const {
    const Fixed extra = half_width + radius + reach;
    return {std::min(from.x, to.x) - extra, std::min(from.y, to.y) - extra};
}

Vec2 Footprint::high(Fixed reach) const {
    const Fixed extra = half_width + radius + reach;
    return {std::max(from.x, to.x) + extra, std::max(from.y, to.y) + extra};
}

bool Footprint::separates(Vec2 a, Vec2 b) const {
    const auto side = [](Vec2 start, Vec2 end, Vec2 point) {
        const Wide area = cross(end - start, point - start);
        return static_cast<int>(area > 0) - static_cast<int>(area < 0);
    };
    return side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) <= 0;
}

FootprintRasterizer::FootprintRasterizer(const NavGrid& grid, const Footprint& footprint, Fixed clearance)
    : grid_(grid),
      footprint_(footprint),
      axis_(footprint.to - footprint.from),
      length_(length(axis_)),
      reach_(std::max(clearance + footprint.radius, grid.cell_size() / 2)) {
    // A band just over one cell wide lets no step cross, however thin the wall and however it lies.
    footprint_.half_width = std::max(footprint.half_width, grid.cell_size() / 2 + Fixed(1) / 256 - reach_);
    footprint_.radius = 0;
    low_ = grid.cell_at(footprint_.low(reach_));
    high_ = grid.cell_at(footprint_.high(reach_));
}

bool FootprintRasterizer::covers(Vec2 point) const {
    const Vec2 offset = point - footprint_.from;
    const Vec2 local =
        length_ == 0 ? offset
                     : Vec2{quotient(dot(axis_, offset), length_), quotient(cross(axis_, offset), length_)};
    const Vec2 gap{std::max({-local.x, local.x - length_, Fixed()}),
                   std::max(abs(local.y) - footprint_.half_width, Fixed())};
    return length_squared(gap) < square(reach_);
}

}  // namespace lockstep::detail
