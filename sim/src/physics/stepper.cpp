#include "physics/stepper.hpp"

#include "physics/room.hpp"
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
        solve_contacts(bodies_.moves, contacts_);
        if (!any_strayed(world)) break;
        limit_moves(round == most_rounds);
        if (round == most_rounds) break;
    }
    collisions_.collide_pressed(world, bodies_, contacts_);
    each_movers_pairs(obstacle_pairs_.all(),
                      [&](std::span<const Pair> own) { keep_off_obstacles(world, own); });
    parallel_for(world, bodies_.movers.size(), [&](std::uint32_t, std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            shift(bodies_.movers[index].pose(), widened(bodies_.moves[index]));
        }
    });
    crowd_.end(world, bodies_);
    collisions_.send(world);
    triggers_.update(world, bodies_, obstacle_pairs_.all());
}

void Stepper::find_pairs(const World& world, std::vector<Disc>& discs) {
    const std::size_t count = bodies_.movers.size();
    if (discs.size() < count) resize_with_room(discs, count);
    resize_with_room(planned_, count);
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

void Stepper::find_contacts(const World& world) {
    // Those of earlier rounds stay, and have been squeezed already.
    const std::size_t known = contacts_.size();
    add_obstacle_contacts(bodies_, obstacle_pairs_.all(), contacts_);
    // Each pair needs room for a contact until it is known to have none, so they are taken a quarter at a
    // time.
    const std::span<const Pair> pairs = mover_pairs_.all();
    const std::size_t quarter = pairs.size() / 4 + 64;
    for (std::size_t first = 0; first < pairs.size(); first += quarter)
        add_mover_contacts(world, pairs.subspan(first, std::min(quarter, pairs.size() - first)));
    if (!crowd_.empty()) crowd_.squeeze(bodies_, contacts_, known);
    order_contacts();
}

void Stepper::add_mover_contacts(const World& world, std::span<const Pair> pairs) {
    const std::size_t first = contacts_.size();
    resize_with_room(contacts_, first + pairs.size());
    // Each part writes where its pairs would begin, and the gaps are then closed.
    std::array<std::span<Contact>, most_parts> found;
    parallel_for(world, pairs.size(), [&](std::uint32_t part, std::size_t begin, std::size_t end) {
        Contact* const out = contacts_.data() + first + begin;
        found[part] = {out, find_mover_contacts(bodies_, pairs.subspan(begin, end - begin), out)};
    });
    Contact* next = contacts_.data() + first + found[0].size();
    for (const std::span<Contact> part : std::span(found).subspan(1))
        next = next == part.data() ? next + part.size() : std::copy(part.begin(), part.end(), next);
    contacts_.resize(static_cast<std::size_t>(next - contacts_.data()));
}

// What is met first stops a fast body before it can press on what lies behind. Most meet at once, and only
// the others are sorted.
void Stepper::order_contacts() {
    const auto is_late = [](const Contact& contact) { return contact.time != 0; };
    resize_with_room(late_contacts_,
                     static_cast<std::size_t>(std::count_if(contacts_.begin(), contacts_.end(), is_late)));
    if (!late_contacts_.empty()) {
        std::copy_if(contacts_.begin(), contacts_.end(), late_contacts_.begin(), is_late);
        std::erase_if(contacts_, is_late);
    }
    sort_contacts_(late_contacts_, [](const Contact& contact) { return std::uint64_t{contact.time}; });
    contacts_.insert(contacts_.end(), late_contacts_.begin(), late_contacts_.end());
    resize_with_room(contact_depths_, bodies_.movers.size());
    spread_contacts(contacts_, contact_depths_);
}

void Stepper::find_mover_pairs(const World& world) {
    mover_pairs_.reset(bodies_.movers.size());
    for (const Grid& grid : grids_.used()) {
        const std::uint32_t parts =
            parallel_for(world, grid.size(), [&](std::uint32_t part, std::size_t begin, std::size_t end) {
                // The first part's come next anyway, and it is the only part of a small world.
                PairList& found = part == 0 ? mover_pairs_ : part_pairs_[part].value;
                if (part != 0) found.reset(bodies_.movers.size());
                found.add_overlaps_within(kernels_, grid, begin, end);
            });
        for (const auto& [found] : std::span(part_pairs_).subspan(1, parts - 1))
            mover_pairs_.add(found.all());
    }
    mover_pairs_.add_overlaps_across(grids_);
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
            {.mover = mover, .other = obstacle, .normal = narrowed(impact.normal), .with_obstacle = true});
    }
    bodies_.moves[mover] = narrowed(way.move);
}

}  // namespace lockstep::physics
