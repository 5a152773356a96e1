#include "physics/contacts.hpp"

#include <lockstep/sim/base/compiler.hpp>

#include "physics/radix_sort.hpp"
#include "physics/slide.hpp"

namespace lockstep::physics {
namespace {

/// How many items ahead a loop asks for memory. At 100,000 bodies most of a step would otherwise be spent
/// waiting for it. A mover is fetched at twice this distance, so that its pointers can be followed at this
/// one.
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
    const Polar apart = polar(offset);
    const Raw gap = apart.length - radii;
    if (gap >= 0 && squared(offset + move) >= squared(radii) &&
        squared(offset + scaled(move, unit_one / 2)) >= squared(radii))
        return std::nullopt;
    return Impact{apart.unit, gap};
}

std::optional<Impact> movers_impact(const Mover& a, const Mover& b) {
    const Point move = widened(a.move) - widened(b.move);
    if (a.collider->shape == Shape::circle && b.collider->shape == Shape::circle) {
        const Raw radii = valid_size(a.collider->size.x) + valid_size(b.collider->size.x);
        if (squared(move) <= squared(radii / 2))
            return slow_circles_impact(in_world(a.pose->position.xy()) - in_world(b.pose->position.xy()),
                                       move, radii);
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
        const Raw radius = inner_radius(*mover.collider);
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

void add_mover_contacts(const BodySet& bodies, std::span<const Pair> pairs, std::vector<Contact>& contacts) {
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        const Pair later = pairs[std::min(at + 2 * prefetch_lead, pairs.size() - 1)];
        const Pair soon = pairs[std::min(at + prefetch_lead, pairs.size() - 1)];
        for (const auto side : {&Pair::first, &Pair::second}) {
            LOCKSTEP_PREFETCH(&bodies.movers[later.*side]);
            LOCKSTEP_PREFETCH(&bodies.movers[later.*side].move);
            const Mover& mover = bodies.movers[soon.*side];
            LOCKSTEP_PREFETCH(mover.pose);
            LOCKSTEP_PREFETCH(mover.collider);
            LOCKSTEP_PREFETCH(&mover.collider->height);
            LOCKSTEP_PREFETCH(mover.body);
        }
        const Pair pair = pairs[at];
        const Mover& a = bodies.movers[pair.first];
        const Mover& b = bodies.movers[pair.second];
        if (!a.filter().meets(b.filter())) continue;
        const std::optional<Impact> impact = movers_impact(a, b);
        if (!impact) continue;
        Contact contact =
            contact_of(pair, *impact, std::min(inner_radius(*a.collider), inner_radius(*b.collider)));
        contact.share = static_cast<std::int32_t>(b.mass() * unit_one / (a.mass() + b.mass()));
        contacts.push_back(contact);
    }
}

// Gauss-Seidel relaxation on the moves. Each contact in turn takes out the depth by which its two would
// overlap, shared by mass, which may push one into a third; the next pass mends that. The number of passes is
// fixed, so the cost is bounded, and a pressed crowd is left overlapping a little. Both that number and the
// order of the contacts decide the result, so to change either changes hashes.
void solve_contacts(std::span<Mover> movers, std::span<Contact> contacts) {
    constexpr int passes = 4;
    const auto nudge = [](Vec2& move, Point by) {
        move = narrowed(clamped(widened(move) + by, largest_size));
    };
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t at = 0; at < contacts.size(); ++at) {
            const Contact& later = contacts[std::min(at + 2 * prefetch_lead, contacts.size() - 1)];
            for (const std::uint32_t mover : later.movers()) LOCKSTEP_PREFETCH(&movers[mover].move);
            Contact& contact = contacts[at];
            Vec2 at_rest;
            Vec2& move = movers[contact.mover].move;
            Vec2& other = contact.with_obstacle ? at_rest : movers[contact.other].move;
            const Point normal = widened(contact.normal);
            const Raw depth = along(widened(other) - widened(move), normal) - contact.gap;
            // A depth of one step of `Fixed` is rounding.
            if (depth <= 1) continue;
            const Raw own = unscaled(depth * contact.share);
            nudge(move, scaled(normal, own));
            nudge(other, scaled(normal, own - depth));
            contact.pressed = true;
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
    Body& body = *mover.body;
    Body& other = contact.with_obstacle ? at_rest : *bodies.movers[contact.other].body;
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
    const Fixed force = saturated(own * mover.mass() / metre * bodies.tick_rate() / newtons_per_kilonewton);
    const Entity met =
        contact.with_obstacle ? bodies.obstacles[contact.other].entity : bodies.movers[contact.other].entity;
    report(world, mover.entity, contact.other, {met, unit_vector(normal), saturated(closing), force});
    report(world, met, 0, {mover.entity, -unit_vector(normal), saturated(closing), force});
}

void Collisions::collide_pressed(const World& world, const BodySet& bodies,
                                 std::span<const Contact> contacts) {
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const Contact& later = contacts[std::min(at + 2 * prefetch_lead, contacts.size() - 1)];
        const Contact& soon = contacts[std::min(at + prefetch_lead, contacts.size() - 1)];
        for (const std::uint32_t mover : later.movers()) LOCKSTEP_PREFETCH(&bodies.movers[mover].body);
        for (const std::uint32_t mover : soon.movers()) LOCKSTEP_PREFETCH(bodies.movers[mover].body);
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
    radix_sort(reports_, spare_, key);
    for (std::size_t at = 0; at < reports_.size(); ++at) {
        if (at == 0 || key(reports_[at]) != key(reports_[at - 1]))
            world.send(reports_[at].target, reports_[at].collision);
    }
}

}  // namespace lockstep::physics
