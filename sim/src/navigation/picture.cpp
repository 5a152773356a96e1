#include "navigation/picture.hpp"

namespace lockstep::navigation {
namespace {

/// With the smallest multiple of the cell size that stays within `max_cells`.
NavGrid grid_over(Vec2 low, Vec2 high, const NavigationOptions& options) {
    for (Fixed size = options.cell_size;; size += options.cell_size) {
        // Cells line up with the world's origin, and one more all round keeps the border free.
        const NavGrid lattice(0, 0, {}, size);
        const NavCell first = lattice.cell_at(low - Vec2{size, size});
        const NavCell last = lattice.cell_at(high + Vec2{size, size});
        const std::int32_t width = last.x - first.x + 1;
        const std::int32_t height = last.y - first.y + 1;
        if (std::int64_t{width} * height <= options.max_cells)
            return {width, height, {size * first.x, size * first.y}, size};
    }
}

}  // namespace

NavGrid picture_of(const Ground& ground, Raw radius, const NavigationOptions& options) {
    Point low{physics::missed, physics::missed};
    Point high = -low;
    ground.any_near({}, 2 * physics::world_edge, [&](const ConvexShape& shape) {
        const Point extent{extent_along(shape, {physics::unit_one, 0}),
                           extent_along(shape, {0, physics::unit_one})};
        low = {std::min(low.x, shape.centre.x - extent.x), std::min(low.y, shape.centre.y - extent.y)};
        high = {std::max(high.x, shape.centre.x + extent.x), std::max(high.y, shape.centre.y + extent.y)};
        return false;
    });
    if (low.x > high.x) return {};
    const Raw reach = radius + options.margin.raw();
    NavGrid grid = grid_over(narrowed(clamped(low - Point{reach, reach}, physics::world_edge)),
                             narrowed(clamped(high + Point{reach, reach}, physics::world_edge)), options);
    // A band just over one cell wide shows a wall as closed, however thin it is and however it lies.
    const Raw band = std::max<Raw>(radius, grid.cell_size().raw() / 2 + physics::metre / 256);
    for (std::int32_t y = 0; y < grid.height(); ++y) {
        for (std::int32_t x = 0; x < grid.width(); ++x)
            grid.set_blocked({x, y}, !ground.is_free(physics::in_world(grid.centre({x, y})), band));
    }
    return grid;
}

}  // namespace lockstep::navigation
