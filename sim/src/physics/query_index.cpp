#include "physics/query_index.hpp"

#include <lockstep/sim/base/compiler.hpp>

#include "base/heap_sort.hpp"
#include "base/room.hpp"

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

bool is_solid(const ColliderRun<const World>& run, std::size_t row) {
    return !run.colliders[row].trigger && run.is_on(row);
}

}  // namespace

QueryIndex::Gathered QueryIndex::gather_run(const ColliderRun<const World> run, Disc* discs) {
    Gathered found;
    Target* const targets = targets_.data();
    Layers* const layers = layers_.data();
    for (std::size_t row = 0; row < run.ids.size(); ++row) {
        run.prefetch_beyond(row);
        if (!is_solid(run, row)) continue;
        const Collider& collider = run.colliders[row];
        const Vec3& position = run.poses[row].position;
        const Entity id = run.ids[row];
        discs[found.discs++] = {in_world(position.xy()), outer_radius(collider), id.index};
        targets[id.index] = {id.generation, position.z, collider.height};
        layers[id.index] = collider.layers;
        found.has_boxes |= collider.shape != Shape::circle;
    }
    return found;
}

void QueryIndex::add_boxes(const ColliderRun<const World>& run) {
    for (std::size_t row = 0; row < run.ids.size(); ++row) {
        if (run.colliders[row].shape == Shape::circle || !is_solid(run, row)) continue;
        targets_[run.ids[row].index].box = static_cast<std::uint32_t>(boxes_.size());
        boxes_.push_back(shape_of(run.poses[row], run.colliders[row]));
    }
}

void QueryIndex::build(const World& world, std::vector<Disc>& discs) {
    const std::size_t most = find_collider_runs(world, runs_);
    if (discs.size() < most) detail::resize_with_room(discs, most);
    detail::resize_with_room(targets_, world.index_count());
    detail::resize_with_room(layers_, world.index_count());
    gathered_.resize(runs_.size());
    world.run_chunks(static_cast<std::uint32_t>(runs_.size()), [&](std::uint32_t run) {
        gathered_[run] = gather_run(runs_[run], &discs[runs_[run].first]);
    });
    boxes_.clear();
    std::size_t count = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const std::span<const Disc> found = std::span(discs).subspan(runs_[run].first, gathered_[run].discs);
        if (gathered_[run].has_boxes) add_boxes(runs_[run]);
        if (count != runs_[run].first) std::copy(found.begin(), found.end(), discs.data() + count);
        count += found.size();
    }
    grids_.build({discs.data(), count});
    present_ = walls_.walls().empty() ? 0 : wall_layer;
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        LayerMap& map = maps_[level];
        detail::resize_with_room(map.layers, grid.size() + DiscArrays::padding);
        map.discs = grid.arrays();
        map.discs.layers = map.layers.data();
        std::transform(map.discs.index, map.discs.index + grid.size(), map.layers.begin(),
                       [&](std::int32_t index) { return layers_[static_cast<std::size_t>(index)]; });
        map.pyramid.build(grid, map.layers);
        present_ |= map.pyramid.all();
    }
}

template <class Touch>
void QueryIndex::walk(const Ray& ray, const Segment& segment, Touch touch) const {
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        if ((maps_[level].pyramid.all() & ray.mask) == 0) continue;
        const auto on_line = [&](Places places) {
            return kernels_.on_line(maps_[level].discs, places, ray.mask, segment);
        };
        const auto try_disc = [&](std::uint32_t place) {
            const Disc disc = grid.disc(place);
            if (disc.index == ray.ignore.index && index_of(ray.ignore) >= 0) return;
            const Point offset = disc.centre() - segment.from;
            const Raw aside = across(offset, segment.unit);
            const Raw ahead = along(offset, segment.unit);
            if (((disc.reach - std::abs(aside)) | (ahead + disc.reach) |
                 (segment.length + disc.reach - ahead)) >= 0)
                touch(disc, enter_circle(ahead, aside, disc.reach));
        };
        // In the ray's own direction, so that the first hit spares the rest a look at their targets.
        grid.walk(segment, grid.reach(),
                  [&](Places run) { each_found(run, segment.unit.x < 0, on_line, try_disc); });
    }
}

Raw QueryIndex::entry(const Ray& ray, const Segment& segment, const Disc& disc, Raw circle_entry) const {
    const Target& target = targets_[disc.index];
    const Raw above = Raw{ray.height.raw()} - target.bottom.raw();
    if (above < 0 || above >= target.height.raw()) return missed;
    return target.box == no_box ? circle_entry : enter_box(segment, boxes_[target.box]);
}

template <class Entry>
std::optional<Disc> QueryIndex::first_disc(const Ray& ray, Segment& segment, Entry entry_of) const {
    std::optional<Disc> first;
    walk(ray, segment, [&](const Disc& disc, Raw circle_entry) {
        const Raw distance = entry_of(disc, circle_entry);
        if (distance > segment.length || (distance == segment.length && first && first->index < disc.index))
            return;
        segment.length = distance;
        first = disc;
    });
    return first;
}

std::optional<RayHit> QueryIndex::cast_ray(const Ray& ray) const {
    if (!may_hit(ray)) return std::nullopt;
    Segment segment = segment_of(ray);
    const std::optional<Disc> first = first_disc(ray, segment, [&](const Disc& disc, Raw circle_entry) {
        return entry(ray, segment, disc, circle_entry);
    });
    return hit_of(ray, segment, first);
}

// In a large world a ray mostly waits for memory, so a few go through each stage together, asking for what
// the next one needs. They take each disc for a circle that is tall enough. Nothing is met before its disc
// is, so if that proves true of the first, the answer stands.
void QueryIndex::cast_rays(std::span<const Ray> rays, std::span<std::optional<RayHit>> out) const {
    constexpr std::size_t together = 16;
    std::array<Segment, together> segments;
    std::array<std::optional<Disc>, together> firsts;
    for (std::size_t done = 0; done < rays.size(); done += together) {
        const std::span<const Ray> some = rays.subspan(done, std::min(together, rays.size() - done));
        for (std::size_t at = 0; at < some.size(); ++at)
            segments[at] = may_hit(some[at]) ? segment_of(some[at]) : Segment{};
        for (std::size_t at = 0; at < some.size(); ++at) prefetch(some[at], segments[at]);
        for (std::size_t at = 0; at < some.size(); ++at) {
            firsts[at] = first_disc(some[at], segments[at],
                                    [](const Disc& /*disc*/, Raw circle_entry) { return circle_entry; });
            if (firsts[at]) LOCKSTEP_PREFETCH(&targets_[firsts[at]->index]);
        }
        for (std::size_t at = 0; at < some.size(); ++at) {
            const Ray& ray = some[at];
            Segment& segment = segments[at];
            const std::optional<Disc>& first = firsts[at];
            const bool stands = !first || entry(ray, segment, *first, segment.length) == segment.length;
            out[done + at] = stands ? hit_of(ray, segment, first) : cast_ray(ray);
        }
    }
}

// Only the first rows, since most rays end early, and only among the smallest discs, which are the many.
void QueryIndex::prefetch(const Ray& ray, Segment segment) const {
    if (grids_.used().empty() || (maps_[0].pyramid.all() & ray.mask) == 0) return;
    const DiscArrays& discs = maps_[0].discs;
    int rows = 2;
    grids_.used()[0].walk(segment, grids_.used()[0].reach(), [&](Places run) {
        for (const std::uint32_t place : {run.first, run.end}) {
            for (const std::int32_t* array : {discs.x, discs.y, discs.reach, discs.index})
                LOCKSTEP_PREFETCH(array + place);
            LOCKSTEP_PREFETCH(discs.layers + place);
        }
        if (--rows == 0) segment.length = -1;
    });
}

std::optional<RayHit> QueryIndex::hit_of(const Ray& ray, Segment& segment,
                                         const std::optional<Disc>& first) const {
    const ConvexShape* box = (ray.mask & wall_layer) != 0 ? walls_.cast(segment, ray.height) : nullptr;
    if (box == nullptr && !first) return std::nullopt;

    const Point point = segment.at(segment.length);
    RayHit hit{{}, narrowed(point), {}, saturated(segment.length)};
    if (box == nullptr) {
        const Target& target = targets_[first->index];
        hit.entity = entity_of(*first);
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
    if (!may_hit(ray)) return true;
    Segment segment = segment_of(ray);
    if ((ray.mask & wall_layer) != 0 && walls_.cast(segment, ray.height) != nullptr) return false;
    walk(ray, segment, [&](const Disc& disc, Raw circle_entry) {
        if (entry(ray, segment, disc, circle_entry) <= segment.length) segment.length = -1;
    });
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
                out.push_back(entity_of(disc));
        });
    }
    detail::heap_sort(std::span(out), [](Entity id) { return id.index; });
}

std::uint32_t QueryIndex::search_packet(std::span<const Vicinity> vicinities, std::uint32_t open,
                                        Neighbour* out) const {
    const Vicinity& leader = vicinities[static_cast<std::size_t>(std::countr_zero(open))];
    Packet packet{.mask = leader.mask};
    std::array<Neighbour*, Packet::most> answers{};
    for (std::uint32_t left = open; left != 0 && packet.count < Packet::most; left &= left - 1) {
        const auto at = static_cast<std::size_t>(std::countr_zero(left));
        const auto& [centre, range, mask, ignore] = vicinities[at];
        if (mask != leader.mask || rough_length(widened(centre) - widened(leader.centre)) > packet_reach_)
            continue;
        open ^= 1U << at;
        out[at] = {};
        if (range < 0) continue;
        const std::uint32_t lane = packet.count++;
        answers[lane] = &out[at];
        packet.x[lane] = query_point(centre).x;
        packet.y[lane] = query_point(centre).y;
        packet.ignored[lane] = index_of(ignore);
        packet.square[lane] = Raw{range.raw()} * range.raw();
        packet.key[lane] = Packet::nothing;
    }
    for (std::size_t level = 0; level < grids_.used().size(); ++level) {
        const Grid& grid = grids_.used()[level];
        const Packet::Lanes before = packet.key;
        maps_[level].pyramid.search(kernels_, grid, maps_[level].discs, packet);
        for (std::uint32_t lane = 0; lane < packet.count; ++lane) {
            if (packet.key[lane] == before[lane]) continue;
            const Disc disc = grid.disc(static_cast<std::uint32_t>(packet.key[lane]));
            *answers[lane] = {entity_of(disc), narrowed(disc.centre())};
        }
    }
    return open;
}

void QueryIndex::nearest(std::span<const Vicinity> vicinities, std::span<Neighbour> out) const {
    // A packet's members are picked from this many, each of which has a bit.
    constexpr std::size_t window = 32;
    for (std::size_t first = 0; first < vicinities.size(); first += window) {
        const std::size_t count = std::min(window, vicinities.size() - first);
        for (std::uint32_t open = UINT32_MAX >> (window - count); open != 0;)
            open = search_packet(vicinities.subspan(first, count), open, &out[first]);
    }
}

}  // namespace lockstep::physics
