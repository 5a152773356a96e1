#include "physics/contacts.hpp"

#include <lockstep/sim/base/compiler.hpp>

#include "physics/slide.hpp"

namespace lockstep::physics {
namespace {

/// How many items ahead a loop asks for memory. At 100,000 bodies it would otherwise mostly wait for that.
/// The first movers of pairs come in order, so only the second need asking for.
inline constexpr std::size_t prefetch_lead = 12;

/// An overlap is undone by no more than `deepest` in one step.
Contact contact_of(Pair pair, const Impact& impact, Raw deepest) {
    return {.mover = pair.first,
            .other = pair.second,
            .normal = narrowed(impact.normal),
            .gap = static_cast<std::int32_t>(std::max(impact.gap, -deepest)),
            .time = static_cast<std::uint8_t>((impact.time * 255) >> unit_bits)};
}

std::optional<Impact> find_impact(const ConvexShape& mover, Point move, const ConvexShape& other) {
    const Separation now = separation(mover, other);
    if (now.gap < 0) return Impact{now.normal, now.gap};
    return sweep(mover, move, other, 0);
}

/// Circles that close by little turn their normal by little, so the one at the start serves.
std::optional<Impact> slow_circles_impact(Point offset, Point move, Raw radii) {
    const std::uint64_t touching = squared(radii);
    const std::uint64_t nearest_later =
        std::min(squared(offset + move), squared(offset + scaled(move, unit_one / 2)));
    if (std::min(squared(offset), nearest_later) >= touching) return std::nullopt;
    const Polar apart = polar(offset);
    const Raw gap = apart.length - radii;
    // The length is rounded, so two that overlap by a hair may have no gap.
    if (gap == 0 && nearest_later >= touching) return std::nullopt;
    return Impact{apart.unit, gap};
}

std::optional<Impact> movers_impact(const Mover& a, Point move, const Mover& b) {
    if (a.traits->round && b.traits->round) {
        const Raw radii = a.traits->inner_radius + b.traits->inner_radius;
        if (squared(move) <= squared(radii / 2))
            return slow_circles_impact(widened(a.position) - widened(b.position), move, radii);
    }
    return find_impact(a.shape(), move, b.shape());
}

/// What an obstacle is to a mover whose way among all of them is `way`. A contact for each that the plain
/// move would meet would stop a body at the hidden end of a wall that lies flush with another.
std::optional<Impact> obstacle_impact(const ConvexShape& shape, const Slide& way, std::uint32_t index,
                                      const ConvexShape& obstacle, Raw radius) {
    const auto turn = std::find_if(way.turns().begin(), way.turns().end(),
                                   [&](const Slide::Turn& one) { return one.obstacle == index; });
    // After a turn round a corner, the mover's start may lie behind the line of the next impact.
    if (turn != way.turns().end() && (turn == way.turns().begin() || turn->impact.gap >= 0))
        return turn->impact;
    const std::optional<Separation> side = flush_side(shape, way.move, obstacle);
    const auto [normal, gap] = side ? *side : separation(shape, obstacle);
    if (gap < 0) return Impact{normal, gap};
    // A body beside a wall backs up those that push it, without being turned from its own course.
    if (gap > radius) return std::nullopt;
    return Impact{normal, std::max(gap, -along(way.move, normal)), unit_one};
}

}  // namespace

void add_obstacle_contacts(const BodySet& bodies, std::span<const Pair> pairs,
                           std::vector<Contact>& contacts) {
    each_movers_pairs(pairs, [&](std::span<const Pair> own) {
        const Mover& mover = bodies.movers[own.front().first];
        const ConvexShape shape = mover.shape();
        const Raw radius = mover.traits->inner_radius;
        const Slide way = slide(bodies, own, 0);
        for (const Pair pair : own) {
            const Obstacle& obstacle = bodies.obstacles[pair.second];
            if (obstacle.trigger) continue;
            const std::optional<Impact> impact =
                obstacle_impact(shape, way, pair.second, obstacle.shape, radius);
            if (!impact) continue;
            contacts.push_back(contact_of(pair, *impact, radius));
            contacts.back().with_obstacle = true;
        }
    });
}

std::size_t find_mover_contacts(const BodySet& bodies, std::span<const Pair> pairs, Contact* out) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        const std::uint32_t later = pairs[std::min(at + prefetch_lead, pairs.size() - 1)].second;
        LOCKSTEP_PREFETCH(&bodies.movers[later]);
        LOCKSTEP_PREFETCH(&bodies.moves[later]);
        const Pair pair = pairs[at];
        const Mover& a = bodies.movers[pair.first];
        const Mover& b = bodies.movers[pair.second];
        if (!a.traits->filter.meets(b.traits->filter)) continue;
        const std::optional<Impact> impact =
            movers_impact(a, widened(bodies.moves[pair.first]) - widened(bodies.moves[pair.second]), b);
        if (!impact) continue;
        Contact& contact = out[count++];
        contact = contact_of(pair, *impact, std::min(a.traits->inner_radius, b.traits->inner_radius));
        const Raw masses = a.traits->mass + b.traits->mass;
        contact.share = static_cast<std::int32_t>(
            a.traits->mass == b.traits->mass ? unit_one / 2 : b.traits->mass * unit_one / masses);
    }
    return count;
}

// A contact that shares a mover with the one before must wait for its sums, and a processor could do three
// others in that time. So each gets a depth, one more than that of the last contact of either mover, and they
// are sorted by that. It is done in blocks, which keeps neighbours in memory together.
void spread_contacts(std::span<Contact> contacts, std::span<std::uint8_t> depth_of) {
    constexpr std::size_t block_size = 255;
    // A few would gain less than this costs.
    if (contacts.size() < block_size) return;
    std::array<Contact, block_size> unsorted;
    std::array<std::uint8_t, block_size> depths{};
    for (std::size_t first = 0; first < contacts.size(); first += block_size) {
        const std::span<Contact> block =
            contacts.subspan(first, std::min(block_size, contacts.size() - first));
        std::array<std::uint8_t, block_size + 1> places{};
        for (std::size_t at = 0; at < block.size(); ++at) {
            const auto [a, b] = block[at].movers();
            const std::uint8_t depth = depths[at] = std::max(depth_of[a], depth_of[b]);
            depth_of[a] = depth_of[b] = static_cast<std::uint8_t>(depth + 1);
            ++places[depth];
        }
        std::uint8_t total = 0;
        for (std::size_t depth = 0; places[depth] != 0; ++depth)
            total = static_cast<std::uint8_t>(total + std::exchange(places[depth], total));
        std::copy(block.begin(), block.end(), unsorted.begin());
        for (std::size_t at = 0; at < block.size(); ++at) {
            block[places[depths[at]]++] = unsorted[at];
            for (const std::uint32_t mover : unsorted[at].movers()) depth_of[mover] = 0;
        }
    }
}

// Gauss-Seidel relaxation on the moves. Each contact in turn takes out the depth by which its two would
// overlap, shared by mass, which may push one into a third; the next pass mends that. The number of passes is
// fixed, so the cost is bounded, and a pressed crowd is left overlapping a little. Both that number and the
// order of the contacts decide the result, so to change either changes hashes.
void solve_contacts(std::span<Vec2> moves, std::span<Contact> contacts) {
    constexpr int passes = 4;
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t at = 0; at < contacts.size(); ++at) {
            if (at + 2 * prefetch_lead < contacts.size()) {
                const Contact& later = contacts[at + 2 * prefetch_lead];
                LOCKSTEP_PREFETCH(&moves[later.movers()[1]]);
            }
            Contact& contact = contacts[at];
            Vec2 at_rest;
            Vec2& move = moves[contact.mover];
            Vec2& other = contact.with_obstacle ? at_rest : moves[contact.other];
            const Point normal = widened(contact.normal);
            const Raw overlap = along(widened(other) - widened(move), normal) - contact.gap;
            // A depth of one step of `Fixed` is rounding. Which contacts press cannot be foreseen, so the
            // others go through the same sums with no depth.
            const bool presses = overlap > 1;
            const Raw depth = overlap * static_cast<Raw>(presses);
            const Raw own = unscaled(depth * contact.share);
            Point moved = widened(move) + scaled(normal, own);
            Point other_moved = widened(other) + scaled(normal, own - depth);
            // One test for all four, since the limit is a power of two.
            if (static_cast<std::uint64_t>((moved.x + largest_size) | (moved.y + largest_size) |
                                           (other_moved.x + largest_size) | (other_moved.y + largest_size)) >=
                2 * largest_size) [[unlikely]] {
                moved = clamped(moved, largest_size);
                other_moved = clamped(other_moved, largest_size);
            }
            move = narrowed(moved);
            other = narrowed(other_moved);
            contact.pressed |= presses;
        }
    }
}

void Collisions::begin(const World& world) {
    reports_.clear();
    wanted_ = world.count<CollisionReport>() != 0;
}

// An impulse along the normal. It takes away the closing speed, and gives back the share of it that the
// greater restitution says. The lighter of the two takes more of the change.
void Collisions::collide(const World& world, const BodySet& bodies, const Contact& contact) {
    const Mover& mover = bodies.movers[contact.mover];
    Body at_rest;
    Body& body = mover.body();
    Body& other = contact.with_obstacle ? at_rest : bodies.movers[contact.other].body();
    const Point normal = widened(contact.normal);
    const Raw closing = along(widened(other.velocity) - widened(body.velocity), normal);
    if (closing <= 0) return;

    const Raw restitution = std::clamp<Raw>(std::max(body.restitution, other.restitution).raw(), 0, metre);
    const Raw change = closing + closing * restitution / metre;
    const Raw own = unscaled(change * contact.share);
    body.velocity = bodies.limited(widened(body.velocity) + scaled(normal, own));
    other.velocity = bodies.limited(widened(other.velocity) + scaled(normal, own - change));
    if (!wanted_) return;

    constexpr Raw newtons_per_kilonewton = 1000;
    const Fixed force =
        saturated(own * mover.traits->mass / metre * bodies.tick_rate() / newtons_per_kilonewton);
    const Entity met = contact.with_obstacle ? bodies.obstacles[contact.other].entity
                                             : bodies.movers[contact.other].entity();
    report(world, mover.entity(), contact.other, {met, unit_vector(normal), saturated(closing), force});
    report(world, met, 0, {mover.entity(), -unit_vector(normal), saturated(closing), force});
}

void Collisions::collide_pressed(const World& world, const BodySet& bodies,
                                 std::span<const Contact> contacts) {
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const Contact& later = contacts[std::min(at + 2 * prefetch_lead, contacts.size() - 1)];
        LOCKSTEP_PREFETCH(&bodies.movers[later.movers()[1]]);
        const Contact& soon = contacts[std::min(at + prefetch_lead, contacts.size() - 1)];
        for (const std::uint32_t mover : soon.movers()) LOCKSTEP_PREFETCH(&bodies.movers[mover].body());
        if (contacts[at].pressed) collide(world, bodies, contacts[at]);
    }
}

void Collisions::report(const World& world, Entity target, std::uint32_t wall, const Collision& collision) {
    const auto* wish = world.get<CollisionReport>(target);
    if (wish == nullptr || collision.force < wish->min_force) return;
    reports_.push_back({target, collision.other ? collision.other.index | 1U << 31 : wall, collision});
}

void Collisions::send(World& world) {
    const auto key = [](const Report& report) {
        return std::uint64_t{report.target.index} << 32 | report.source;
    };
    sort_(reports_, key);
    for (std::size_t at = 0; at < reports_.size(); ++at) {
        if (at == 0 || key(reports_[at]) != key(reports_[at - 1]))
            world.send(reports_[at].target, reports_[at].collision);
    }
}

}  // namespace lockstep::physics
