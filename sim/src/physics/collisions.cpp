#include "physics/collisions.hpp"

#include "physics/prefetch.hpp"
#include "physics/radix_sort.hpp"

namespace lockstep::physics {

void Collisions::begin(const World& world) {
    reports_.clear();
    wanted_ = world.count<CollisionReport>() != 0;
}

void Collisions::collide(const World& world, const Stage& stage, const Contact& contact) {
    const Mover& mover = stage.movers[contact.mover];
    Body at_rest;
    Body& body = *mover.body;
    Body& other = contact.with_obstacle ? at_rest : *stage.movers[contact.other].body;
    const Point normal = widened(contact.normal);
    const Raw closing = along(widened(other.velocity) - widened(body.velocity), normal);
    if (closing <= 0) return;

    const Raw restitution = std::clamp<Raw>(std::max(body.restitution, other.restitution).raw(), 0, metre);
    const Raw change = closing + closing * restitution / metre;
    const Raw own = unscaled(change * contact.share);
    body.velocity = stage.limited(widened(body.velocity) + scaled(normal, own));
    other.velocity = stage.limited(widened(other.velocity) + scaled(normal, own - change));
    if (!wanted_) return;

    constexpr Raw newtons_per_kilonewton = 1000;
    const Fixed force = saturated(own * mover.mass() / metre * stage.tick_rate() / newtons_per_kilonewton);
    const Entity met =
        contact.with_obstacle ? stage.obstacles[contact.other].entity : stage.movers[contact.other].entity;
    report(world, mover.entity, contact.other, {met, unit_vector(normal), saturated(closing), force});
    report(world, met, 0, {mover.entity, -unit_vector(normal), saturated(closing), force});
}

void Collisions::collide_pressed(const World& world, const Stage& stage, std::span<const Contact> contacts) {
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const Contact& later = contacts[std::min(at + 2 * prefetch_lead, contacts.size() - 1)];
        const Contact& soon = contacts[std::min(at + prefetch_lead, contacts.size() - 1)];
        for (const std::uint32_t mover : later.movers()) LOCKSTEP_PREFETCH(&stage.movers[mover].body);
        for (const std::uint32_t mover : soon.movers()) LOCKSTEP_PREFETCH(stage.movers[mover].body);
        if (contacts[at].pressed) collide(world, stage, contacts[at]);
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
