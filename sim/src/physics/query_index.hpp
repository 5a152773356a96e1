#pragma once

#include <lockstep/sim/physics.hpp>

#include "physics/layer_pyramid.hpp"
#include "physics/parallel.hpp"
#include "physics/wall_tree.hpp"

namespace lockstep::physics {

/// A copy of the solid colliders of one moment, and the queries of `Physics` on it.
class QueryIndex {
public:
    QueryIndex(const WallTree& walls, Fixed cell_size) : walls_(walls), grids_(cell_size) {}

    /// `discs` is working space.
    void build(const World& world, std::vector<Disc>& discs);

    std::optional<RayHit> cast_ray(const Ray& ray) const;
    bool is_clear(const Ray& ray) const;
    void overlapping(Vec2 centre, Fixed radius, Layers mask, std::vector<Entity>& out) const;
    Entity nearest(Vec2 centre, Fixed range, Layers mask, Entity ignore) const;

private:
    static constexpr std::uint32_t no_box = UINT32_MAX;
    static constexpr std::uint32_t no_target = UINT32_MAX;

    struct Target {
        Entity entity;
        Fixed bottom;
        Fixed height;
        std::uint32_t box = no_box;
    };

    /// What goes with one grid.
    struct LayerMap {
        /// Of each disc, in the grid's order.
        std::vector<Layers> layers;
        DiscArrays discs;
        LayerPyramid pyramid;
    };

    /// What one run holds. Its discs lie in the working space from the run's `first` on.
    struct Gathered {
        std::size_t discs = 0;
        bool has_boxes = false;
    };

    Gathered gather_run(const ColliderRun<const World>& run, std::vector<Disc>& discs);
    void add_boxes(const ColliderRun<const World>& run, std::span<const Disc> discs);

    /// Whether any collider or wall is of the ray's layers. Rays for sight often have nothing to look for.
    bool may_hit(const Ray& ray) const { return (ray.mask & present_) != 0; }

    /// Calls `hit(disc, distance)` for each collider on the segment, which `hit` may shorten.
    template <class Hit>
    void trace(const Ray& ray, const Segment& segment, Hit hit) const;

    Kernels kernels_ = usable_kernels().back();
    const WallTree& walls_;
    Grids grids_;
    std::array<LayerMap, Grids::most> maps_;
    std::vector<ColliderRun<const World>> runs_;
    std::vector<Gathered> gathered_;
    std::vector<Target> targets_;
    std::vector<Layers> layers_;
    std::vector<ConvexShape> boxes_;
    Layers present_ = 0;
};

}  // namespace lockstep::physics
