#include "physics/query_index.hpp"

namespace lockstep::physics {
namespace {

/// A little beyond the world, so that a ray from its edge keeps its direction.
Point query_point(Vec2 point) { return clamped(widened(point), unit_one - 1); }

Segment segment_of(const Ray& ray) {
    const Point from = query_point(ray.from);
    const Polar line = polar(query_point(ray.to) - from);
    return {from, line.unit, line.length};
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
    discs.resize(most);
    targets_.resize(most);
    layers_.resize(most);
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
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        LayerMap& map = maps_[level];
        map.layers.resize(grid.discs().size());
        std::transform(grid.discs().begin(), grid.discs().end(), map.layers.begin(),
                       [&](const Disc& disc) { return layers_[disc.index]; });
        map.pyramid.build(grid, map.layers);
    }
}

template <class Hit>
void QueryIndex::trace(const Ray& ray, const Segment& segment, Hit hit) const {
    for (const Grid& grid : grids_.used()) {
        grid.walk(segment, grid.reach(), [&](std::span<const Disc> run) {
            for (const Disc& disc : run) {
                const Point offset = disc.centre() - segment.from;
                const Raw aside = across(offset, segment.unit);
                if (std::abs(aside) > disc.reach) continue;
                const Raw ahead = along(offset, segment.unit);
                if (((ahead + disc.reach) | (segment.length + disc.reach - ahead)) < 0) continue;
                const Target& target = targets_[disc.index];
                const Raw above = Raw{ray.height.raw()} - target.bottom.raw();
                if ((layers_[disc.index] & ray.mask) == 0 || above < 0 || above >= target.height.raw() ||
                    target.entity == ray.ignore)
                    continue;
                const Raw distance = target.box == no_box ? enter_circle(ahead, aside, disc.reach)
                                                          : enter_box(segment, boxes_[target.box]);
                if (distance <= segment.length) hit(disc, distance);
            }
        });
    }
}

std::optional<RayHit> QueryIndex::cast_ray(const Ray& ray) const {
    Segment segment = segment_of(ray);
    const Disc* first = nullptr;
    trace(ray, segment, [&](const Disc& disc, Raw distance) {
        if (distance == segment.length && first != nullptr &&
            targets_[first->index].entity < targets_[disc.index].entity)
            return;
        segment.length = distance;
        first = &disc;
    });
    const ConvexShape* box = (ray.mask & wall_layer) != 0 ? walls_.cast(segment, ray.height) : nullptr;
    if (box == nullptr && first == nullptr) return std::nullopt;

    const Point point = segment.at(segment.length);
    RayHit hit{{}, narrowed(point), {}, saturated(segment.length)};
    if (box == nullptr) {
        const Target& target = targets_[first->index];
        hit.entity = target.entity;
        if (target.box != no_box) box = &boxes_[target.box];
    }
    if (segment.length == 0) {
        hit.normal = unit_vector(-segment.unit);
    } else if (box != nullptr) {
        hit.normal = unit_vector(entry_normal(segment, *box));
    } else {
        const Point out = point - first->centre();
        hit.normal = narrowed({out.x * metre / first->reach, out.y * metre / first->reach});
    }
    return hit;
}

bool QueryIndex::is_clear(const Ray& ray) const {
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

Entity QueryIndex::nearest(Vec2 centre, Fixed range, Layers mask, Entity ignore) const {
    if (range < 0) return {};
    const Point from = query_point(centre);
    std::uint64_t limit = squared(Raw{range.raw()});
    Entity best;
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        const LayerMap& map = maps_[level];
        map.pyramid.search(grid, from, mask, limit, [&](std::uint32_t place) {
            const Disc& disc = grid.discs()[place];
            // A disc of another layer counts as infinitely far, which saves a branch.
            const std::uint64_t unwanted = (map.layers[place] & mask) == 0 ? UINT64_MAX : 0;
            const std::uint64_t square = squared(disc.centre() - from) | unwanted;
            if (square > limit) return;
            const Entity entity = targets_[disc.index].entity;
            if (entity == ignore || (square == limit && best && best < entity)) return;
            limit = square;
            best = entity;
        });
    }
    return best;
}

}  // namespace lockstep::physics
