#include "physics/body_set.hpp"

namespace lockstep::physics {

BodySet::BodySet(const WallTree& walls, std::uint32_t tick_rate)
    : wall_count_(walls.walls().size()), tick_rate_(tick_rate), speed_limit_(speed_limit_at(tick_rate)) {
    for (std::size_t wall = 0; wall < wall_count_; ++wall)
        obstacles.push_back(
            {walls.shapes()[wall], {0, walls.walls()[wall].height.raw(), wall_layer, all_layers}, {}});
}

void BodySet::gather_run(const ColliderRun<World>& run, Gathered& found) {
    const Raw step_time = unit_one / tick_rate_;
    Mover* const first = movers.data() + run.first;
    Mover* next = first;
    Raw least = largest_size;
    found.obstacles.clear();
    for (std::size_t row = 0; row < run.ids.size(); ++row) {
        if (!run.is_on(row)) continue;
        Pose& pose = run.poses[row];
        const Collider& collider = run.colliders[row];
        Point moved;
        if (run.bodies != nullptr) {
            Body& body = run.bodies[row];
            body.velocity = limited(widened(body.velocity));
            const Point move = scaled(widened(body.velocity), step_time);
            if (!collider.trigger) {
                least = std::min(least, inner_radius(collider));
                *next++ = {&pose, &collider, &body, run.ids[row], narrowed(move)};
                continue;
            }
            shift(pose, move);
            moved = move;
        }
        found.obstacles.push_back(
            {shape_of(pose, collider), filter_of(pose, collider), run.ids[row], collider.trigger, moved});
    }
    found.movers = static_cast<std::size_t>(next - first);
    found.least_radius = least;
}

void BodySet::gather(World& world) {
    movers.resize(find_collider_runs(world, runs_));
    if (gathered_.size() < runs_.size()) gathered_.resize(runs_.size());
    world.run_chunks(static_cast<std::uint32_t>(runs_.size()),
                     [&](std::uint32_t run) { gather_run(runs_[run], gathered_[run]); });

    obstacles.resize(wall_count_);
    least_radius_ = largest_size;
    std::size_t count = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const Gathered& found = gathered_[run];
        if (count != runs_[run].first)
            std::copy_n(movers.data() + runs_[run].first, found.movers, movers.data() + count);
        count += found.movers;
        least_radius_ = std::min(least_radius_, found.least_radius);
        obstacles.insert(obstacles.end(), found.obstacles.begin(), found.obstacles.end());
    }
    movers.resize(count);
}

}  // namespace lockstep::physics
