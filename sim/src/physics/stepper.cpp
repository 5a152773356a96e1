#include "physics/stepper.hpp"

#include "base/room.hpp"
#include "physics/slide.hpp"

namespace lockstep::physics {
namespace {

/// A mover's disc holds its planned sweep. No final move is more than a diameter longer than the planned one,
/// so whichever way it is turned, the mover stays within this many times the disc's reach.
constexpr Raw roaming = 3;

}  // namespace

void Stepper::step(World& world, std::vector<Disc>& discs) {
    constexpr int most_rounds = 4;
    bodies_.gather(world);
    crowd_.begin(world, bodies_);
    const bool reported = world.count<CollisionReport>() != 0;
    collisions_.begin(reported);
    solver_.begin(world, bodies_.movers.size(), reported);
    // A body that is knocked far off its course may meet things that were not on it.
    for (int round = 1;; ++round) {
        find_pairs(world, discs);
        if (round == 1 && !crowd_.empty()) {
            for (const auto& [pairs] : mover_pairs()) crowd_.notice(bodies_, pairs.all());
            crowd_.steer(bodies_);
        }
        solver_.solve(world, kernels_, bodies_, crowd_, mover_pairs(), obstacle_pairs_.all());
        if (!any_strayed(world)) break;
        limit_moves(round == most_rounds);
        if (round == most_rounds) break;
    }
    solver_.collide(world, bodies_, collisions_);
    each_movers_pairs(obstacle_pairs_.all(),
                      [&](std::span<const Pair> own) { keep_off_obstacles(world, own); });
    parallel_for(world, bodies_.movers.size(), [&](std::uint32_t, std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            Pose& pose = bodies_.movers[index].pose();
            detail::prefetch_beyond(pose);
            shift(pose, widened(bodies_.moves[index]));
        }
    });
    crowd_.end(world, bodies_);
    collisions_.send(world);
    triggers_.update(world, bodies_, obstacle_pairs_.all());
}

void Stepper::find_pairs(const World& world, std::vector<Disc>& discs) {
    const std::size_t count = bodies_.movers.size();
    if (discs.size() < count) detail::resize_with_room(discs, count);
    detail::resize_with_room(planned_, count);
    parallel_for(world, count, [&](std::uint32_t, std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Mover& mover = bodies_.movers[index];
            const Vec2 move = planned_[index] = bodies_.moves[index];
            const Point half_move{move.x.raw() >> 1, move.y.raw() >> 1};
            discs[index] = {widened(mover.position) + half_move,
                            mover.traits->outer_radius + rough_length(half_move) + crowd_.look_ahead(index) +
                                rounding_margin,
                            index};
        }
    });
    grids_.build({discs.data(), count});
    find_obstacles();
    find_mover_pairs(world);
}

void Stepper::find_mover_pairs(const World& world) {
    for (auto& [pairs] : mover_pairs()) pairs.reset(bodies_.movers.size());
    for (const Grid& grid : grids_.used()) {
        parallel_for(world, grid.size(), [&](std::uint32_t part, std::size_t begin, std::size_t end) {
            mover_pairs_[part].value.add_overlaps_within(kernels_, grid, begin, end);
        });
    }
    mover_pairs_.front().value.add_overlaps_across(grids_);
}

// Obstacles are not in the grid, since a long wall has no useful bounding circle. Each instead walks the
// movers' grid along its own middle line.
void Stepper::find_obstacles() {
    obstacle_pairs_.reset(bodies_.movers.size());
    for (std::uint32_t index = 0; index < bodies_.obstacles.size(); ++index) {
        const Obstacle& obstacle = bodies_.obstacles[index];
        const ConvexShape& shape = obstacle.shape;
        const Raw half_length = shape.round ? 0 : shape.half.x;
        const Segment spine{shape.centre - scaled(shape.axis, half_length), shape.axis, 2 * half_length};
        const Raw moved = rough_length(obstacle.moved);
        for (const Grid& grid : grids_.used()) {
            grid.walk(spine, shape.half.y + moved + roaming * grid.reach(), [&](Places run) {
                for (std::uint32_t place = run.first; place < run.end; ++place) {
                    const Disc disc = grid.disc(place);
                    if (within(shape, disc.centre(), moved + roaming * disc.reach) &&
                        obstacle.filter.meets(bodies_.movers[disc.index].traits->filter))
                        obstacle_pairs_.add({disc.index, index});
                }
            });
        }
    }
    obstacle_pairs_.sort();
}

bool Stepper::any_strayed(const World& world) const {
    std::array<bool, most_parts> strayed{};
    parallel_for(world, planned_.size(), [&](std::uint32_t part, std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Mover& mover = bodies_.movers[index];
            const std::uint64_t change = squared(widened(bodies_.moves[index]) - widened(planned_[index]));
            if (change > squared(2 * bodies_.least_radius()) &&
                change > squared(2 * mover.traits->inner_radius))
                strayed[part] = true;
        }
    });
    return std::find(strayed.begin(), strayed.end(), true) != strayed.end();
}

// After the last round nothing searches again, so each move is cut to the distance that was searched.
void Stepper::limit_moves(bool last_round) {
    for (std::size_t index = 0; index < bodies_.movers.size(); ++index) {
        const Mover& mover = bodies_.movers[index];
        Vec2& move = bodies_.moves[index];
        const Raw searched = rough_length(widened(planned_[index])) + 2 * mover.traits->inner_radius;
        move = narrowed(shortened(widened(move), last_round ? searched : 2 * BodySet::longest_move));
    }
}

// The solver only approaches its answer. This sweep is what keeps a body on its side of every obstacle. The
// slop of 1 mm lets a body move along a wall that it touches.
void Stepper::keep_off_obstacles(const World& world, std::span<const Pair> obstacles) {
    constexpr Raw slop = metre / 1024;
    const std::uint32_t mover = obstacles.front().first;
    const Slide way = slide(bodies_, obstacles, slop);
    for (const auto& [obstacle, impact] : way.turns()) {
        collisions_.collide(
            world, bodies_,
            Contact{
                .mover = mover, .other = obstacle, .normal = narrowed(impact.normal), .with_obstacle = true});
    }
    bodies_.moves[mover] = narrowed(way.move);
}

}  // namespace lockstep::physics
