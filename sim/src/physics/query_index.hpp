#pragma once

#include <lockstep/sim/physics.hpp>

#include "physics/layer_pyramid.hpp"
#include "physics/parallel.hpp"
#include "physics/wall_tree.hpp"

namespace lockstep::physics {

/// A copy of the solid colliders of one moment, and the queries of `Physics` on it.
class QueryIndex {
public:
    QueryIndex(const WallTree& walls, Fixed cell_size)
        : walls_(walls), grids_(cell_size), packet_reach_(16 * Raw{cell_size.raw()}) {}

    /// `discs` is working space.
    void build(const World& world, std::vector<Disc>& discs);

    std::optional<RayHit> cast_ray(const Ray& ray) const;
    void cast_rays(std::span<const Ray> rays, std::span<std::optional<RayHit>> out) const;
    bool is_clear(const Ray& ray) const;
    void overlapping(Vec2 centre, Fixed radius, Layers mask, std::vector<Entity>& out) const;
    void nearest(std::span<const Vicinity> vicinities, std::span<Neighbour> out) const;

private:
    static constexpr std::uint32_t no_box = UINT32_MAX;

    /// The rest of what is known of a disc, whose index is that of its entity.
    struct Target {
        std::uint32_t generation = 0;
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

    Gathered gather_run(ColliderRun<const World> run, Disc* discs);
    void add_boxes(const ColliderRun<const World>& run);
    Entity entity_of(const Disc& disc) const { return {disc.index, targets_[disc.index].generation}; }

    /// Whether any collider or wall is of the ray's layers. Rays for sight often have nothing to look for.
    bool may_hit(const Ray& ray) const { return (ray.mask & present_) != 0; }

    /// Calls `touch(disc, circle_entry)` for each disc on the segment that the ray does not ignore. `touch`
    /// may shorten the segment.
    template <class Touch>
    void walk(const Ray& ray, const Segment& segment, Touch touch) const;
    /// How far along the segment the ray meets the collider of a disc that it touches, or `missed`.
    Raw entry(const Ray& ray, const Segment& segment, const Disc& disc, Raw circle_entry) const;
    /// Shortens the segment to the first disc that `entry_of(disc, circle_entry)` lets the ray meet.
    template <class Entry>
    std::optional<Disc> first_disc(const Ray& ray, Segment& segment, Entry entry_of) const;
    /// The index of the entity's disc, or -1 if it has none. This is how a query leaves an entity out.
    Raw index_of(Entity id) const {
        return id.index < targets_.size() && targets_[id.index].generation == id.generation ? Raw{id.index}
                                                                                            : -1;
    }

    /// `segment` ends at `first`, if there is one. A wall may come before that.
    std::optional<RayHit> hit_of(const Ray& ray, Segment& segment, const std::optional<Disc>& first) const;
    void prefetch(const Ray& ray, Segment segment) const;
    /// Answers the first of the `open` vicinities, with those that can share its search, and returns the
    /// rest.
    std::uint32_t search_packet(std::span<const Vicinity> vicinities, std::uint32_t open,
                                Neighbour* out) const;

    Kernels kernels_ = usable_kernels().back();
    const WallTree& walls_;
    Grids grids_;
    /// Searches this near to each other, which is four tiles, look at mostly the same discs.
    Raw packet_reach_;
    std::array<LayerMap, Grids::most> maps_;
    std::vector<ColliderRun<const World>> runs_;
    std::vector<Gathered> gathered_;
    std::vector<Target> targets_;
    std::vector<Layers> layers_;
    std::vector<ConvexShape> boxes_;
    Layers present_ = 0;
};

}  // namespace lockstep::physics
