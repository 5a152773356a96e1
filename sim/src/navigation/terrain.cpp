#include "terrain.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::detail {
namespace {

/// How many cells away a free one is looked for.
constexpr std::int32_t free_cell_range = 32;

/// Covers the walls, with the smallest multiple of the cell size that stays within `max_cells`.
NavGrid grid_round_walls(const std::vector<Footprint>& walls, const NavigationOptions& options) {
    if (walls.empty()) return {};
    const Fixed reach = options.clearance + options.margin;
    Vec2 low = walls.front().low(reach);
    Vec2 high = walls.front().high(reach);
    for (const Footprint& wall : walls) {
        low = {std::min(low.x, wall.low(reach).x), std::min(low.y, wall.low(reach).y)};
        high = {std::max(high.x, wall.high(reach).x), std::max(high.y, wall.high(reach).y)};
    }
    for (Fixed size = options.cell_size;; size += options.cell_size) {
        // Cells line up with the world's origin, and one more all round keeps the border free of walls.
        const NavGrid lattice(0, 0, {}, size);
        const NavCell first = lattice.cell_at(low - Vec2{size, size});
        const NavCell last = lattice.cell_at(high + Vec2{size, size});
        const std::int32_t width = last.x - first.x + 1;
        const std::int32_t height = last.y - first.y + 1;
        if (std::int64_t{width} * height <= options.max_cells)
            return {width, height, {size * first.x, size * first.y}, size};
    }
}

NavGrid cells_at_wall_ends(const NavGrid& empty, const std::vector<Footprint>& walls) {
    NavGrid cells = empty;
    for (const Footprint& wall : walls) {
        // The half diagonals of the wall's square end and of a cell.
        const Fixed reach = (wall.half_width + empty.cell_size() / 2) * 1.42_fx;
        for (const Vec2 end : {wall.from, wall.to})
            FootprintRasterizer(empty, {end, end, 0, 0}, reach).each([&](NavCell cell) {
                cells.set_blocked(cell);
            });
    }
    return cells;
}

/// Visits the cells that are `ring` king's moves from the middle, by row and then by column.
template <class Visit>
void each_cell_of_ring(NavCell middle, std::int32_t ring, Visit&& visit) {
    for (std::int32_t y = -ring; y <= ring; ++y) {
        const std::int32_t stride = y == -ring || y == ring ? 1 : 2 * ring;
        for (std::int32_t x = -ring; x <= ring; x += stride) visit(NavCell{middle.x + x, middle.y + y});
    }
}

}  // namespace

Terrain::Terrain(std::vector<Footprint> walls, const NavigationOptions& options)
    : walls_(std::move(walls)),
      options_(options),
      grid_(grid_round_walls(walls_, options)),
      wall_ends_(cells_at_wall_ends(grid_, walls_)),
      open_ground_(wall_ends_),
      covers_(grid_.cell_count()) {
    for (const Footprint& wall : walls_) {
        cover(wall, 1);
        update_cells(wall);
    }
}

void Terrain::set_obstacles(const std::vector<Footprint>& obstacles) {
    const auto each_changed = [&](auto&& visit) {
        for (std::size_t i = 0; i < std::max(obstacles_.size(), obstacles.size()); ++i) {
            const bool was = i < obstacles_.size();
            const bool is = i < obstacles.size();
            if (was && is && obstacles_[i] == obstacles[i]) continue;
            if (was) visit(obstacles_[i], -1);
            if (is) visit(obstacles[i], 1);
        }
    };
    // Counting first keeps the caches when an obstacle moves within its cells, or only within the list.
    each_changed([&](const Footprint& footprint, std::int32_t change) { cover(footprint, change); });
    each_changed([&](const Footprint& footprint, std::int32_t) { update_cells(footprint); });
    obstacles_ = obstacles;
}

void Terrain::cover(const Footprint& footprint, std::int32_t change) {
    FootprintRasterizer(grid_, footprint, options_.clearance).each([&](NavCell cell) {
        covers_[grid_.index_of(cell)] += change;
    });
}

void Terrain::update_cells(const Footprint& footprint) {
    bool changed = false;
    FootprintRasterizer(grid_, footprint, options_.clearance).each([&](NavCell cell) {
        const bool blocked = covers_[grid_.index_of(cell)] != 0;
        changed |= blocked != grid_.blocked(cell);
        grid_.set_blocked(cell, blocked);
        open_ground_.set_blocked(cell, blocked || wall_ends_.blocked(cell));
    });
    if (!changed) return;
    regions_.clear();
    for (CachedFlow& flow : flows_) {
        flow.goal.reset();
        flow.last_use = 0;
    }
}

std::optional<NavCell> Terrain::free_cell_near(Vec2 point) const {
    const NavCell middle = grid_.clamp(grid_.cell_at(point));
    if (grid_.walkable(middle)) return middle;
    std::optional<NavCell> best;
    Wide best_distance;
    for (std::int32_t ring = 1; ring <= free_cell_range; ++ring) {
        // The nearest by rings is not always the nearest in metres, so it goes on until no ring can be
        // nearer.
        if (best && best_distance <= square(grid_.cell_size() * ring - grid_.cell_size() / 2)) break;
        each_cell_of_ring(middle, ring, [&](NavCell cell) {
            if (!grid_.walkable(cell)) return;
            const Vec2 centre = grid_.centre(cell);
            const Wide distance = distance_squared(point, centre);
            if (best && best_distance <= distance) return;
            const auto between = [&](const Footprint& wall) { return wall.separates(point, centre); };
            if (std::any_of(walls_.begin(), walls_.end(), between)) return;
            best = cell;
            best_distance = distance;
        });
    }
    return best;
}

const std::vector<NavCell>* Terrain::path(NavCell start, NavCell goal) {
    if (!regions_.empty() && regions_[grid_.index_of(start)] != regions_[grid_.index_of(goal)])
        return nullptr;
    if (finder_.find(grid_, start, goal)) return &finder_.cells();
    label_regions();
    return nullptr;
}

// Connected components, by flood fill.
void Terrain::label_regions() {
    regions_.assign(grid_.cell_count(), 0);
    std::uint32_t region = 0;
    const auto claim = [&](NavCell cell) {
        if (!grid_.walkable(cell) || regions_[grid_.index_of(cell)] != 0) return;
        regions_[grid_.index_of(cell)] = region;
        unvisited_.push_back(cell);
    };
    for (std::int32_t y = 0; y < grid_.height(); ++y) {
        for (std::int32_t x = 0; x < grid_.width(); ++x) {
            ++region;
            claim({x, y});
            // No corner is cut, so diagonal steps join nothing that straight ones do not.
            while (!unvisited_.empty()) {
                const NavCell cell = unvisited_.back();
                unvisited_.pop_back();
                claim({cell.x + 1, cell.y});
                claim({cell.x - 1, cell.y});
                claim({cell.x, cell.y + 1});
                claim({cell.x, cell.y - 1});
            }
        }
    }
}

// A cache of fields by goal, which reuses the one that was least recently used.
FlowField& Terrain::flow_to(NavCell goal) {
    auto flow =
        std::find_if(flows_.begin(), flows_.end(), [&](const CachedFlow& f) { return f.goal == goal; });
    if (flow == flows_.end()) {
        flow = std::min_element(flows_.begin(), flows_.end(), [](const CachedFlow& a, const CachedFlow& b) {
            return a.last_use < b.last_use;
        });
        const bool spare = flow != flows_.end() && !flow->goal;
        if (!spare && flows_.size() < options_.flow_fields) flow = flows_.emplace(flows_.end());
        flow->goal = goal;
        flow->field.aim(grid_, goal);
    }
    flow->last_use = ++flow_uses_;
    return flow->field;
}

}  // namespace lockstep::detail
