#include "physics/stepper.hpp"

#include "physics/radix_sort.hpp"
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
    collisions_.begin(world);
    contacts_.clear();
    // A body that is knocked far off its course may meet things that were not on it.
    for (int round = 1;; ++round) {
        find_pairs(world, discs);
        if (round == 1 && !crowd_.empty()) crowd_.steer(bodies_, mover_pairs_.all());
        find_contacts(world);
        solve_contacts(bodies_.movers, contacts_);
        if (!any_strayed(world)) break;
        limit_moves(round == most_rounds);
        if (round == most_rounds) break;
    }
    collisions_.collide_pressed(world, bodies_, contacts_);
    each_movers_pairs(obstacle_pairs_.all(),
                      [&](std::span<const Pair> own) { keep_off_obstacles(world, own); });
    parallel_for(world, bodies_.movers.size(), [&](std::uint32_t, std::size_t begin, std::size_t end) {
        for (const Mover& mover : std::span(bodies_.movers).subspan(begin, end - begin))
            shift(*mover.pose, widened(mover.move));
    });
    crowd_.end(world, bodies_);
    collisions_.send(world);
    triggers_.update(world, bodies_, obstacle_pairs_.all());
}

void Stepper::find_pairs(const World& world, std::vector<Disc>& discs) {
    const std::size_t count = bodies_.movers.size();
    if (discs.size() < count) discs.resize(count);
    planned_.resize(count);
    parallel_for(world, count, [&](std::uint32_t, std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Mover& mover = bodies_.movers[index];
            const Point half_move{mover.move.x.raw() >> 1, mover.move.y.raw() >> 1};
            planned_[index] = mover.move;
            discs[index] = {in_world(mover.pose->position.xy()) + half_move,
                            outer_radius(*mover.collider) + rough_length(half_move) +
                                crowd_.look_ahead(index) + rounding_margin,
                            index};
        }
    });
    grids_.build({discs.data(), count});
    find_obstacles();
    find_mover_pairs(world);
}

void Stepper::find_contacts(const World& world) {
    // Those of earlier rounds stay, and have been squeezed already.
    const std::size_t known = contacts_.size();
    add_obstacle_contacts(bodies_, obstacle_pairs_.all(), contacts_);
    const std::span<const Pair> pairs = mover_pairs_.all();
    const std::uint32_t parts =
        parallel_for(world, pairs.size(), [&](std::uint32_t part, std::size_t begin, std::size_t end) {
            // The first part's come next anyway, and it is the only part of a small world.
            add_mover_contacts(bodies_, pairs.subspan(begin, end - begin),
                               part == 0 ? contacts_ : part_contacts_[part].value);
        });
    for (auto& [found] : std::span(part_contacts_).subspan(1, parts - 1)) {
        contacts_.insert(contacts_.end(), found.begin(), found.end());
        found.clear();
    }
    if (!crowd_.empty()) crowd_.squeeze(bodies_, contacts_, known);
    // What is met first stops a fast body before it can press on what lies behind.
    radix_sort(contacts_, spare_contacts_,
               [](const Contact& contact) { return std::uint64_t{contact.time}; });
}

void Stepper::find_mover_pairs(const World& world) {
    mover_pairs_.reset(bodies_.movers.size());
    for (const Grid& grid : grids_.used()) {
        const std::uint32_t parts = parallel_for(
            world, grid.discs().size(), [&](std::uint32_t part, std::size_t begin, std::size_t end) {
                part_pairs_[part].value.reset(bodies_.movers.size());
                part_pairs_[part].value.add_overlaps_within(grid, begin, end);
            });
        for (const auto& [found] : std::span(part_pairs_).first(parts)) mover_pairs_.add(found.all());
    }
    mover_pairs_.add_overlaps_across(grids_);
    mover_pairs_.order_ends();
    mover_pairs_.sort();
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
            grid.walk(spine, shape.half.y + moved + roaming * grid.reach(), [&](std::span<const Disc> run) {
                for (const Disc& disc : run) {
                    if (within(shape, disc.centre(), moved + roaming * disc.reach) &&
                        obstacle.filter.meets(bodies_.movers[disc.index].filter()))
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
            const std::uint64_t change = squared(widened(mover.move) - widened(planned_[index]));
            if (change > squared(2 * bodies_.least_radius()) &&
                change > squared(2 * inner_radius(*mover.collider)))
                strayed[part] = true;
        }
    });
    return std::find(strayed.begin(), strayed.end(), true) != strayed.end();
}

// After the last round nothing searches again, so each move is cut to the distance that was searched.
void Stepper::limit_moves(bool last_round) {
    for (std::size_t index = 0; index < bodies_.movers.size(); ++index) {
        Mover& mover = bodies_.movers[index];
        const Raw searched = rough_length(widened(planned_[index])) + 2 * inner_radius(*mover.collider);
        mover.move =
            narrowed(shortened(widened(mover.move), last_round ? searched : 2 * BodySet::longest_move));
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
            {.mover = mover, .other = obstacle, .normal = narrowed(impact.normal), .with_obstacle = true});
    }
    bodies_.movers[mover].move = narrowed(way.move);
}

}  // namespace lockstep::physics
