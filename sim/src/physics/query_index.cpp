#include "physics/query_index.hpp"

#include "physics/room.hpp"

namespace lockstep::physics {
namespace {

/// A little beyond the world, so that a ray from its edge keeps its direction.
Point query_point(Vec2 point) { return clamped(widened(point), unit_one - 1); }

Segment segment_of(const Ray& ray) {
    const Point from = query_point(ray.from);
    const Polar line = polar(query_point(ray.to) - from);
    return {from, line.unit, line.length};
}

/// Calls `visit(place)` for each bit that `kernel(places)` sets, from the last place back if `backwards`.
template <class Kernel, class Visit>
void each_found(Places places, bool backwards, const Kernel& kernel, const Visit& visit) {
    while (places.first < places.end) {
        const std::uint32_t count = std::min(places.end - places.first, Kernels::most_places);
        const std::uint32_t first = backwards ? places.end - count : places.first;
        (backwards ? places.end : places.first) = backwards ? first : first + count;
        for (std::uint32_t bits = kernel(Places{first, first + count}); bits != 0;) {
            const auto bit =
                static_cast<std::uint32_t>(backwards ? 31 - std::countl_zero(bits) : std::countr_zero(bits));
            bits ^= 1U << bit;
            visit(first + bit);
        }
    }
}

/// A heap sort, which needs no memory. No two entities tie.
void sort_entities(std::span<Entity> entities) {
    const auto sink = [&](std::size_t at, std::size_t end) {
        for (std::size_t child = 2 * at + 1; child < end; at = child, child = 2 * at + 1) {
            if (child + 1 < end && entities[child].index < entities[child + 1].index) ++child;
            if (entities[child].index < entities[at].index) return;
            std::swap(entities[at], entities[child]);
        }
    };
    for (std::size_t at = entities.size() / 2; at > 0; --at) sink(at - 1, entities.size());
    for (std::size_t end = entities.size(); end > 1; --end) {
        std::swap(entities[0], entities[end - 1]);
        sink(0, end - 1);
    }
}

}  // namespace

QueryIndex::Gathered QueryIndex::gather_run(const ColliderRun<const World>& run, std::vector<Disc>& discs) {
    Gathered found;
    for (std::size_t row = 0; row < run.ids.size(); ++row) {
        const Collider& collider = run.colliders[row];
        if (collider.trigger || !run.is_on(row)) continue;
        const Vec3 position = run.poses[row].position;
        const std::size_t index = run.first + row;
        discs[run.first + found.discs++] = {in_world(position.xy()), outer_radius(collider), index};
        targets_[index] = {run.ids[row], position.z, collider.height};
        layers_[index] = collider.layers;
        found.has_boxes = found.has_boxes || collider.shape != Shape::circle;
    }
    return found;
}

void QueryIndex::add_boxes(const ColliderRun<const World>& run, std::span<const Disc> discs) {
    for (const Disc& disc : discs) {
        const std::size_t row = disc.index - run.first;
        if (run.colliders[row].shape == Shape::circle) continue;
        targets_[disc.index].box = static_cast<std::uint32_t>(boxes_.size());
        boxes_.push_back(shape_of(run.poses[row], run.colliders[row]));
    }
}

void QueryIndex::build(const World& world, std::vector<Disc>& discs) {
    const std::size_t most = find_collider_runs(world, runs_);
    if (discs.size() < most) resize_with_room(discs, most);
    resize_with_room(targets_, most);
    resize_with_room(layers_, most);
    gathered_.resize(runs_.size());
    world.run_chunks(static_cast<std::uint32_t>(runs_.size()),
                     [&](std::uint32_t run) { gathered_[run] = gather_run(runs_[run], discs); });
    boxes_.clear();
    std::size_t count = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const std::span<const Disc> found = std::span(discs).subspan(runs_[run].first, gathered_[run].discs);
        if (gathered_[run].has_boxes) add_boxes(runs_[run], found);
        if (count != runs_[run].first) std::copy(found.begin(), found.end(), discs.data() + count);
        count += found.size();
    }
    grids_.build({discs.data(), count});
    present_ = walls_.walls().empty() ? 0 : wall_layer;
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        LayerMap& map = maps_[level];
        resize_with_room(map.layers, grid.size() + DiscArrays::padding);
        map.discs = grid.arrays();
        map.discs.layers = map.layers.data();
        std::transform(map.discs.index, map.discs.index + grid.size(), map.layers.begin(),
                       [&](std::int32_t index) { return layers_[static_cast<std::size_t>(index)]; });
        map.pyramid.build(grid, map.layers);
        present_ |= map.pyramid.all();
    }
}

template <class Hit>
void QueryIndex::trace(const Ray& ray, const Segment& segment, Hit hit) const {
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        if ((maps_[level].pyramid.all() & ray.mask) == 0) continue;
        const auto on_line = [&](Places places) {
            return kernels_.on_line(maps_[level].discs, places, ray.mask, segment);
        };
        const auto try_disc = [&](std::uint32_t place) {
            const Disc disc = grid.disc(place);
            const Point offset = disc.centre() - segment.from;
            const Raw aside = across(offset, segment.unit);
            const Raw ahead = along(offset, segment.unit);
            if (((disc.reach - std::abs(aside)) | (ahead + disc.reach) |
                 (segment.length + disc.reach - ahead)) < 0)
                return;
            const Target& target = targets_[disc.index];
            const Raw above = Raw{ray.height.raw()} - target.bottom.raw();
            if (above < 0 || above >= target.height.raw() || target.entity == ray.ignore) return;
            const Raw distance = target.box == no_box ? enter_circle(ahead, aside, disc.reach)
                                                      : enter_box(segment, boxes_[target.box]);
            if (distance <= segment.length) hit(disc, distance);
        };
        // In the ray's own direction, so that the first hit spares the rest a look at their targets.
        grid.walk(segment, grid.reach(),
                  [&](Places run) { each_found(run, segment.unit.x < 0, on_line, try_disc); });
    }
}

std::optional<RayHit> QueryIndex::cast_ray(const Ray& ray) const {
    if (!may_hit(ray)) return std::nullopt;
    Segment segment = segment_of(ray);
    bool found = false;
    Disc first;
    trace(ray, segment, [&](const Disc& disc, Raw distance) {
        if (distance == segment.length && found && targets_[first.index].entity < targets_[disc.index].entity)
            return;
        segment.length = distance;
        first = disc;
        found = true;
    });
    const ConvexShape* box = (ray.mask & wall_layer) != 0 ? walls_.cast(segment, ray.height) : nullptr;
    if (box == nullptr && !found) return std::nullopt;

    const Point point = segment.at(segment.length);
    RayHit hit{{}, narrowed(point), {}, saturated(segment.length)};
    if (box == nullptr) {
        const Target& target = targets_[first.index];
        hit.entity = target.entity;
        if (target.box != no_box) box = &boxes_[target.box];
    }
    if (segment.length == 0) {
        hit.normal = unit_vector(-segment.unit);
    } else if (box != nullptr) {
        hit.normal = unit_vector(entry_normal(segment, *box));
    } else {
        const Point out = point - first.centre();
        hit.normal = narrowed({out.x * metre / first.reach, out.y * metre / first.reach});
    }
    return hit;
}

bool QueryIndex::is_clear(const Ray& ray) const {
    if (!may_hit(ray)) return true;
    Segment segment = segment_of(ray);
    if ((ray.mask & wall_layer) != 0 && walls_.cast(segment, ray.height) != nullptr) return false;
    trace(ray, segment, [&](const Disc& /*disc*/, Raw /*distance*/) { segment.length = -1; });
    return segment.length >= 0;
}

void QueryIndex::overlapping(Vec2 centre, Fixed radius, Layers mask, std::vector<Entity>& out) const {
    out.clear();
    if (radius < 0) return;
    const ConvexShape area{query_point(centre), {radius.raw(), radius.raw()}};
    for (const Grid& grid : grids_.used()) {
        grid.around(area.centre, area.half.x + grid.reach(), [&](const Disc& disc) {
            if (squared(disc.centre() - area.centre) > squared(area.half.x + disc.reach) ||
                (layers_[disc.index] & mask) == 0)
                return;
            const Target& target = targets_[disc.index];
            if (target.box == no_box || separation(area, boxes_[target.box]).gap <= 0)
                out.push_back(target.entity);
        });
    }
    sort_entities(out);
}

// The search keeps to the grid's own arrays, and looks up an entity only to break a tie. If what it finds is
// to be ignored, it searches again without that.
Entity QueryIndex::nearest(Vec2 centre, Fixed range, Layers mask, Entity ignore) const {
    if (range < 0) return {};
    const Point from = query_point(centre);
    const auto search = [&](std::uint32_t skipped) {
        std::uint64_t limit = squared(Raw{range.raw()});
        std::uint32_t best = no_target;
        for (std::size_t level = 0; level < grids_.used().size(); ++level) {
            const Grid& grid = grids_.used()[level];
            const auto near = [&](Places places) {
                return kernels_.near(maps_[level].discs, places, mask, from, limit);
            };
            const auto try_disc = [&](std::uint32_t place) {
                const Disc disc = grid.disc(place);
                const std::uint64_t square = squared(disc.centre() - from);
                if (disc.index == skipped || (square == limit && best != no_target &&
                                              targets_[best].entity < targets_[disc.index].entity))
                    return;
                best = square <= limit ? disc.index : best;
                limit = std::min(limit, square);
            };
            maps_[level].pyramid.search(grid, from, mask, limit,
                                        [&](Places run) { each_found(run, false, near, try_disc); });
        }
        return best;
    };
    std::uint32_t best = search(no_target);
    if (best != no_target && targets_[best].entity == ignore) best = search(best);
    return best != no_target ? targets_[best].entity : Entity();
}

}  // namespace lockstep::physics
