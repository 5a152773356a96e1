#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/navigation/search.hpp>

#include "footprint.hpp"

namespace lockstep::detail {

/// The ground as one kind of agent sees it, and what has been worked out about it. Every answer depends only
/// on the walls and on the obstacles that were last set.
class Terrain {
public:
    Terrain(std::vector<Footprint> walls, const NavigationOptions& options);

    const NavGrid& grid() const { return grid_; }
    /// The grid for short cuts. It also blocks the cells that the end of a wall may reach into, which agents
    /// therefore cross from centre to centre.
    const NavGrid& open_ground() const { return open_ground_; }

    /// Marks again only the cells of those that differ from the last call.
    void set_obstacles(const std::vector<Footprint>& obstacles);

    /// The point's cell if that is free, else the nearest free one that is not behind a wall.
    std::optional<NavCell> free_cell_near(Vec2 point) const;
    /// The cells of a shortest path, valid until the next call. None if there is no path.
    const std::vector<NavCell>* path(NavCell start, NavCell goal);
    /// Valid until the next call.
    FlowField& flow_to(NavCell goal);

private:
    struct CachedFlow {
        std::optional<NavCell> goal;
        std::uint64_t last_use = 0;
        FlowField field;
    };

    void cover(const Footprint& footprint, std::int32_t change);
    void update_cells(const Footprint& footprint);
    void label_regions();

    std::vector<Footprint> walls_;
    std::vector<Footprint> obstacles_;
    NavigationOptions options_;
    NavGrid grid_;
    NavGrid wall_ends_;
    NavGrid open_ground_;
    /// How many footprints block each cell.
    std::vector<std::int32_t> covers_;

    PathFinder finder_;
    /// Equal for connected cells. Filled when a search fails, so that the next need not flood the grid.
    std::vector<std::uint32_t> regions_;
    std::vector<NavCell> unvisited_;
    std::vector<CachedFlow> flows_;
    std::uint64_t flow_uses_ = 0;
};

}  // namespace lockstep::detail
