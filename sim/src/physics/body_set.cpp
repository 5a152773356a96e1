#include "physics/body_set.hpp"

#include <cstring>

#include "base/room.hpp"

namespace lockstep::physics {
namespace {

/// Numbers the different traits of a run. It remembers the latest row for each of a few hash values, so a
/// miss only costs a duplicate.
class TraitsCache {
public:
    TraitsCache(const ColliderRun<World>& run, std::vector<Traits>& traits) : run_(run), traits_(traits) {
        traits_.clear();
    }

    std::uint16_t number_of(const Pose& pose, const Collider& collider, const Body& body) {
        const std::uint32_t mixed =
            collider.layers + static_cast<std::uint32_t>(collider.size.x.raw() ^ body.mass.raw());
        Entry& entry = entries_[(mixed * 0x9E3779B1U) >> (32 - bits)];
        if (entry.collider == nullptr || entry.bottom != pose.position.z || entry.mass != body.mass ||
            std::memcmp(entry.collider, &collider, offsetof(Collider, off_in)) != 0) [[unlikely]]
            entry = {&collider, pose.position.z, body.mass, add(pose, collider, body)};
        return entry.number;
    }

private:
    static constexpr int bits = 4;

    struct Entry {
        const Collider* collider = nullptr;
        Fixed bottom;
        Fixed mass;
        std::uint16_t number = 0;
    };

    std::uint16_t add(const Pose& pose, const Collider& collider, const Body& body) {
        traits_.push_back({&run_, run_.poses, run_.bodies, filter_of(pose, collider),
                           std::max(body.mass.raw(), 1), inner_radius(collider), outer_radius(collider),
                           collider.shape == Shape::circle});
        return static_cast<std::uint16_t>(traits_.size() - 1);
    }

    const ColliderRun<World>& run_;
    std::vector<Traits>& traits_;
    std::array<Entry, std::size_t{1} << bits> entries_;
};

}  // namespace

BodySet::BodySet(const WallTree& walls, std::uint32_t tick_rate)
    : wall_count_(walls.walls().size()), tick_rate_(tick_rate), speed_limit_(speed_limit_at(tick_rate)) {
    for (std::size_t wall = 0; wall < wall_count_; ++wall)
        obstacles.push_back(
            {walls.shapes()[wall], {0, walls.walls()[wall].height.raw(), wall_layer, all_layers}, {}});
}

void BodySet::gather_run(const ColliderRun<World>& kept, Gathered& found) {
    // A copy, which the compiler knows that no store changes.
    const ColliderRun<World> run = kept;
    const Raw step_time = unit_one / tick_rate_;
    Mover* const first = movers.data() + run.first;
    Mover* next = first;
    Vec2* next_move = moves.data() + run.first;
    TraitsCache cache(kept, found.traits);
    found.obstacles.clear();
    for (std::size_t row = 0; row < run.ids.size(); ++row) {
        run.prefetch_beyond(row);
        if (!run.is_on(row)) continue;
        Pose& pose = run.poses[row];
        const Collider& collider = run.colliders[row];
        Point moved;
        if (run.bodies != nullptr) {
            Body& body = run.bodies[row];
            body.velocity = limited(widened(body.velocity));
            const Point move = scaled(widened(body.velocity), step_time);
            if (!collider.trigger) {
                *next_move++ = narrowed(move);
                *next++ = {nullptr, narrowed(in_world(pose.position.xy())), static_cast<std::uint16_t>(row),
                           cache.number_of(pose, collider, body)};
                continue;
            }
            shift(pose, move);
            moved = move;
        }
        found.obstacles.push_back(
            {shape_of(pose, collider), filter_of(pose, collider), run.ids[row], collider.trigger, moved});
    }
    found.movers = static_cast<std::size_t>(next - first);
    for (Mover& mover : std::span(first, next)) mover.traits = &found.traits[mover.traits_number];
    found.least_radius = largest_size;
    for (const Traits& traits : found.traits)
        found.least_radius = std::min(found.least_radius, traits.inner_radius);
}

void BodySet::gather(World& world) {
    detail::resize_with_room(movers, find_collider_runs(world, runs_));
    detail::resize_with_room(moves, movers.size());
    if (gathered_.size() < runs_.size()) gathered_.resize(runs_.size());
    world.run_chunks(static_cast<std::uint32_t>(runs_.size()),
                     [&](std::uint32_t run) { gather_run(runs_[run], gathered_[run]); });

    obstacles.resize(wall_count_);
    least_radius_ = largest_size;
    std::size_t count = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const Gathered& found = gathered_[run];
        if (count != runs_[run].first) {
            std::copy_n(movers.data() + runs_[run].first, found.movers, movers.data() + count);
            std::copy_n(moves.data() + runs_[run].first, found.movers, moves.data() + count);
        }
        count += found.movers;
        least_radius_ = std::min(least_radius_, found.least_radius);
        obstacles.insert(obstacles.end(), found.obstacles.begin(), found.obstacles.end());
    }
    movers.resize(count);
    moves.resize(count);
}

}  // namespace lockstep::physics
