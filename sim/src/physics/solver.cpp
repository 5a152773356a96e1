#include "physics/solver.hpp"

#include "base/room.hpp"
#include "physics/slide.hpp"

namespace lockstep::physics {

void Solver::begin(const World& world, std::size_t movers, bool reported) {
    const std::size_t useful = world.has_executor() ? movers / (2 * least_part) : 1;
    group_count_ = static_cast<std::uint32_t>(std::clamp<std::size_t>(useful, 1, Islands::most_groups));
    if (groups_.size() < group_count_) groups_.resize(group_count_);
    for (Group& group : groups_) group.collisions.begin(reported);
    has_solved_ = false;
}

// New pairs may link the islands of earlier contacts. Few steps need a second round.
std::size_t Solver::merge_groups() {
    Contact* end = contacts_.data();
    for (const Group& group : std::span(groups_).first(std::exchange(group_count_, 1)))
        end = end == group.first ? group.end : std::copy(group.first, group.end, end);
    return static_cast<std::size_t>(end - contacts_.data());
}

void Solver::place_groups(std::span<const Pair> obstacle_pairs, std::size_t known) {
    std::array<std::size_t, Islands::most_groups> room{known};
    for (const Pair pair : obstacle_pairs) ++room[islands_.group_of(pair.first)];
    std::size_t total = 0;
    for (std::uint32_t group = 0; group < group_count_; ++group)
        total += room[group] += islands_.pair_count(group);
    if (contacts_.size() < total) detail::resize_with_room(contacts_, total);
    Contact* next = contacts_.data();
    for (std::uint32_t group = 0; group < group_count_; next += room[group++])
        groups_[group].first = groups_[group].end = next;
    groups_.front().end += known;
}

void Solver::solve(const World& world, const Kernels& kernels, BodySet& bodies, const Crowd& crowd,
                   std::span<const PartResult<PairList>> mover_pairs, std::span<const Pair> obstacle_pairs) {
    const std::size_t known = std::exchange(has_solved_, true) ? merge_groups() : 0;
    islands_.divide(mover_pairs, bodies.movers.size(), group_count_);
    place_groups(obstacle_pairs, known);
    each_movers_pairs(obstacle_pairs, [&](std::span<const Pair> own) {
        Group& group = groups_[islands_.group_of(own.front().first)];
        group.end = find_obstacle_contacts(bodies, own, group.end);
    });
    detail::resize_with_room(contact_depths_, bodies.movers.size());
    world.run_chunks(group_count_, [&](std::uint32_t index) {
        Group& group = groups_[index];
        Contact* const found = group.end;
        group.end = find_mover_contacts(kernels, bodies, islands_.sorted_pairs(index), found);
        if (!crowd.empty()) group.end = crowd.squeeze(bodies, {found, group.end});
        order_contacts(group);
        solve_contacts(kernels, bodies.moves, {group.first, group.end});
    });
}

// What is met first stops a fast body before it can press on what lies behind. Most meet at once, and only
// the others are sorted.
void Solver::order_contacts(Group& group) {
    const auto is_late = [](const Contact& contact) { return contact.time != 0; };
    if (const auto late = std::count_if(group.first, group.end, is_late); late != 0) {
        detail::resize_with_room(group.late, static_cast<std::size_t>(late));
        std::copy_if(group.first, group.end, group.late.begin(), is_late);
        group.sort(group.late, [](const Contact& contact) { return std::uint64_t{contact.time}; });
        std::copy(group.late.begin(), group.late.end(), std::remove_if(group.first, group.end, is_late));
    }
    spread_contacts({group.first, group.end}, contact_depths_);
}

void Solver::collide(const World& world, const BodySet& bodies, Collisions& all) {
    world.run_chunks(group_count_, [&](std::uint32_t index) {
        Group& group = groups_[index];
        group.collisions.collide_pressed(world, bodies, {group.first, group.end});
    });
    for (const Group& group : std::span(groups_).first(group_count_)) all.add(group.collisions);
}

}  // namespace lockstep::physics
