#include "physics/stage.hpp"

namespace lockstep::physics {

Stage::Stage(const WallTree& walls, std::uint32_t tick_rate)
    : wall_count_(walls.walls().size()),
      tick_rate_(tick_rate),
      speed_limit_(std::min(longest_move * tick_rate, 4096 * metre)) {
    for (std::size_t wall = 0; wall < wall_count_; ++wall)
        obstacles.push_back(
            {walls.figures()[wall], {0, walls.walls()[wall].height.raw(), wall_layer, all_layers}, {}});
}

void Stage::gather(World& world) {
    movers.resize(world.count<Pose, Collider, Body>());
    obstacles.resize(wall_count_);
    const Raw step_time = unit_one / tick_rate_;
    Mover* next = movers.data();
    least_radius_ = largest_size;
    world.each<Pose, const Collider, Body*, const States*>(
        [&](Entity id, Pose& pose, const Collider& collider, Body* body, const States* states) {
            if (!collider.is_on(states)) return;
            if (body != nullptr) {
                body->velocity = limited(widened(body->velocity));
                const Point move = scaled(widened(body->velocity), step_time);
                if (!collider.trigger) {
                    least_radius_ = std::min(least_radius_, inner_radius(collider));
                    *next++ = {&pose, &collider, body, id, narrowed(move)};
                    return;
                }
                shift(pose, move);
            }
            obstacles.push_back({figure_of(pose, collider), filter_of(pose, collider), id, collider.trigger});
        });
    movers.resize(static_cast<std::size_t>(next - movers.data()));
}

}  // namespace lockstep::physics
