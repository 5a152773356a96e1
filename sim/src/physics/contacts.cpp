#include "physics/contacts.hpp"

#include "physics/prefetch.hpp"

namespace lockstep::physics {
namespace {

/// An overlap is undone by no more than `deepest` in one step.
Contact contact_of(Pair pair, const Impact& impact, Raw deepest) {
    return {.mover = pair.first,
            .other = pair.second,
            .normal = narrowed(impact.normal),
            .gap = static_cast<std::int32_t>(std::max(impact.gap, -deepest)),
            .time = static_cast<std::uint8_t>((impact.time * 255) >> unit_bits)};
}

std::optional<Impact> meeting(const Figure& mover, Point move, const Figure& other) {
    const Separation now = separation(mover, other);
    if (now.gap < 0) return Impact{now.normal, now.gap};
    return sweep(mover, move, other, 0);
}

/// Circles that close by little turn their normal by little, so the one at the start serves.
std::optional<Impact> slow_circles_meeting(Point offset, Point move, Raw radii) {
    const Polar apart = polar(offset);
    const Raw gap = apart.length - radii;
    if (gap >= 0 && squared(offset + move) >= squared(radii) &&
        squared(offset + scaled(move, unit_one / 2)) >= squared(radii))
        return std::nullopt;
    return Impact{apart.unit, gap};
}

std::optional<Impact> movers_meeting(const Mover& a, const Mover& b) {
    const Point move = widened(a.move) - widened(b.move);
    if (a.collider->shape == Shape::circle && b.collider->shape == Shape::circle) {
        const Raw radii = valid_size(a.collider->size.x) + valid_size(b.collider->size.x);
        if (squared(move) <= squared(radii / 2))
            return slow_circles_meeting(in_world(a.pose->position.xy()) - in_world(b.pose->position.xy()),
                                        move, radii);
    }
    return meeting(a.figure(), move, b.figure());
}

}  // namespace

void add_obstacle_contacts(const Stage& stage, std::span<const Pair> pairs, std::vector<Contact>& contacts) {
    for (const Pair pair : pairs) {
        const Mover& mover = stage.movers[pair.first];
        const Obstacle& obstacle = stage.obstacles[pair.second];
        if (obstacle.trigger) continue;
        const Figure figure = mover.figure();
        const Point move = widened(mover.move);
        const Raw radius = inner_radius(*mover.collider);
        std::optional<Impact> impact = meeting(figure, move, obstacle.figure);
        if (!impact) {
            // A body beside a wall backs up those that push it, without being turned from its own course.
            const auto [normal, gap] = separation(figure, obstacle.figure);
            if (gap > radius) continue;
            impact = Impact{normal, std::max(gap, -along(move, normal)), unit_one};
        }
        contacts.push_back(contact_of(pair, *impact, radius));
        contacts.back().with_obstacle = true;
    }
}

void add_mover_contacts(const Stage& stage, std::span<const Pair> pairs, std::vector<Contact>& contacts) {
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        const Pair later = pairs[std::min(at + 2 * prefetch_lead, pairs.size() - 1)];
        const Pair soon = pairs[std::min(at + prefetch_lead, pairs.size() - 1)];
        for (const auto side : {&Pair::first, &Pair::second}) {
            LOCKSTEP_PREFETCH(&stage.movers[later.*side]);
            LOCKSTEP_PREFETCH(&stage.movers[later.*side].move);
            const Mover& mover = stage.movers[soon.*side];
            LOCKSTEP_PREFETCH(mover.pose);
            LOCKSTEP_PREFETCH(mover.collider);
            LOCKSTEP_PREFETCH(&mover.collider->height);
            LOCKSTEP_PREFETCH(mover.body);
        }
        const Pair pair = pairs[at];
        const Mover& a = stage.movers[pair.first];
        const Mover& b = stage.movers[pair.second];
        if (!a.filter().meets(b.filter())) continue;
        const std::optional<Impact> impact = movers_meeting(a, b);
        if (!impact) continue;
        Contact contact =
            contact_of(pair, *impact, std::min(inner_radius(*a.collider), inner_radius(*b.collider)));
        contact.share = static_cast<std::int32_t>(b.mass() * unit_one / (a.mass() + b.mass()));
        contacts.push_back(contact);
    }
}

void relax(std::span<Mover> movers, std::span<Contact> contacts) {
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
            if (depth <= 1) continue;
            const Raw own = unscaled(depth * contact.share);
            nudge(move, scaled(normal, own));
            nudge(other, scaled(normal, own - depth));
            contact.pressed = true;
        }
    }
}

}  // namespace lockstep::physics
