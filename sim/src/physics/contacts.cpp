#include "physics/contacts.hpp"

#include <lockstep/sim/base/compiler.hpp>
#include <lockstep/sim/world/batch.hpp>

#include "physics/slide.hpp"

namespace lockstep::physics {
namespace {

ContactArrays::Two two_of(Vec2 v) { return {v.x.raw(), v.y.raw()}; }
Vec2 vector_of(ContactArrays::Two two) { return {Fixed::from_raw(two.first), Fixed::from_raw(two.second)}; }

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

/// What follows from the traits of two movers. It is mostly the same as for the pair before.
struct Meeting {
    const Traits* mover = nullptr;
    const Traits* other = nullptr;
    bool possible = false;
    Raw radii = 0;
    std::int32_t deepest = 0;
    std::int32_t share = 0;
    /// Circles whose squared move is under this close by little.
    std::uint64_t slow = 0;
};

Meeting meeting_of(const Traits& mover, const Traits& other) {
    const Raw radii = mover.inner_radius + other.inner_radius;
    const Raw share =
        mover.mass == other.mass ? unit_one / 2 : other.mass * unit_one / (mover.mass + other.mass);
    return {&mover,
            &other,
            mover.filter.meets(other.filter),
            radii,
            static_cast<std::int32_t>(std::min(mover.inner_radius, other.inner_radius)),
            static_cast<std::int32_t>(share),
            mover.round && other.round ? squared(radii / 2) + 1 : 0};
}

bool slow_circles_meet(Point offset, Point move, Raw radii) {
    const std::uint64_t touching = squared(radii);
    if (squared(offset + move) < touching || squared(offset + scaled(move, unit_one / 2)) < touching)
        return true;
    // The length is rounded, so two that overlap by a hair may have no gap.
    return squared(offset) < touching &&
           (squared(offset) <= squared(radii - 1) || polar(offset).length != radii);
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

Contact* find_obstacle_contacts(const BodySet& bodies, std::span<const Pair> own, Contact* out) {
    const Mover& mover = bodies.movers[own.front().first];
    const ConvexShape shape = mover.shape();
    const Raw radius = mover.traits->inner_radius;
    const Slide way = slide(bodies, own, 0);
    for (const Pair pair : own) {
        const Obstacle& obstacle = bodies.obstacles[pair.second];
        if (obstacle.trigger) continue;
        const std::optional<Impact> impact = obstacle_impact(shape, way, pair.second, obstacle.shape, radius);
        if (!impact) continue;
        *out = contact_of(pair, *impact, radius);
        out++->with_obstacle = true;
    }
    return out;
}

// Circles that close by little turn their normal by little, so the one at the start serves. A kernel finds
// those of many at once.
Contact* find_mover_contacts(const Kernels& kernels, const BodySet& bodies, std::span<const Pair> pairs,
                             Contact* out) {
    const Mover* const movers = bodies.movers.data();
    const Vec2* const moves = bodies.moves.data();
    Meeting meeting;
    ContactArrays slow;
    ContactArrays::Array<Contact*> slow_contacts;
    ContactArrays::Array<ContactArrays::Two> radii_and_deepest;
    for (; !pairs.empty(); pairs = pairs.subspan(std::min(pairs.size(), ContactArrays::most))) {
        const std::span<const Pair> some = pairs.first(std::min(pairs.size(), ContactArrays::most));
        for (const Pair pair : some) {
            LOCKSTEP_PREFETCH(&movers[pair.second]);
            LOCKSTEP_PREFETCH(&moves[pair.second]);
        }
        std::size_t count = 0;
        for (const Pair pair : some) {
            const Mover& a = movers[pair.first];
            const Mover& b = movers[pair.second];
            if (a.traits != meeting.mover || b.traits != meeting.other)
                meeting = meeting_of(*a.traits, *b.traits);
            if (!meeting.possible) continue;
            const Point move = widened(moves[pair.first]) - widened(moves[pair.second]);
            if (squared(move) < meeting.slow) {
                const Point offset = widened(a.position) - widened(b.position);
                if (!slow_circles_meet(offset, move, meeting.radii)) continue;
                slow.normal[count] = {static_cast<std::int32_t>(offset.x),
                                      static_cast<std::int32_t>(offset.y)};
                radii_and_deepest[count] = {static_cast<std::int32_t>(meeting.radii), meeting.deepest};
                slow_contacts[count++] = out;
                *out++ = {.mover = pair.first, .other = pair.second, .share = meeting.share};
            } else if (const std::optional<Impact> impact = find_impact(a.shape(), move, b.shape())) {
                *out = contact_of(pair, *impact, meeting.deepest);
                out++->share = meeting.share;
            }
        }
        slow.count = count;
        kernels.orient(slow);
        for (std::size_t at = 0; at < count; ++at) {
            const auto [radii, deepest] = radii_and_deepest[at];
            slow_contacts[at]->normal = vector_of(slow.normal[at]);
            slow_contacts[at]->gap = std::max(static_cast<std::int32_t>(slow.length[at]) - radii, -deepest);
        }
    }
    return out;
}

// A contact that shares a mover with an earlier one must wait for its sums, and the others can be done
// at once. So each gets a depth, one more than that of the last contact of either mover, and they are sorted
// by that. It is done in blocks, which keeps neighbours in memory together.
void spread_contacts(std::span<Contact> contacts, std::span<std::uint8_t> depth_of) {
    constexpr std::size_t block_size = ContactArrays::most;
    std::array<std::uint8_t, block_size> depths{};
    for (std::size_t first = 0; first < contacts.size(); first += block_size) {
        const std::span<Contact> block =
            contacts.subspan(first, std::min(block_size, contacts.size() - first));
        std::array<std::uint8_t, block_size + 1> sizes{};
        Batch<Contact, block_size> unsorted;
        for (std::size_t at = 0; at < block.size(); ++at) {
            const auto [a, b] = block[at].movers();
            const std::uint8_t depth = depths[at] = std::max(depth_of[a], depth_of[b]);
            depth_of[a] = depth_of[b] = static_cast<std::uint8_t>(depth + 1);
            ++sizes[depth];
            unsorted.add(block[at]);
        }
        std::array<std::uint8_t, block_size + 1> places{};
        for (std::size_t depth = 0; sizes[depth] != 0; ++depth)
            places[depth + 1] = static_cast<std::uint8_t>(places[depth] + sizes[depth]);
        for (std::size_t at = 0; at < block.size(); ++at) {
            (block[places[depths[at]]++] = unsorted[at]).level_size = sizes[depths[at]];
            for (const std::uint32_t mover : unsorted[at].movers()) depth_of[mover] = 0;
        }
    }
}

// Gauss-Seidel relaxation on the moves. Each contact in turn takes out the depth by which its two would
// overlap, shared by mass, which may push one into a third; the next pass mends that. The number of passes is
// fixed, so the cost is bounded, and a pressed crowd is left overlapping a little. Both that number and the
// order of the contacts decide the result, so to change either changes hashes.
void solve_contacts(const Kernels& kernels, std::span<Vec2> moves, std::span<Contact> contacts) {
    using Two = ContactArrays::Two;
    constexpr int passes = 4;
    ContactArrays arrays;
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t first = 0; first < contacts.size(); first += arrays.count) {
            const std::span<Contact> level = contacts.subspan(first, contacts[first].level_size);
            arrays.count = level.size();
            for (std::size_t at = 0; at < level.size(); ++at) {
                const Contact& contact = level[at];
                arrays.normal[at] = two_of(contact.normal);
                arrays.gap_and_share[at] = {contact.gap, contact.share};
                arrays.move[at] = two_of(moves[contact.mover]);
                arrays.other[at] = contact.with_obstacle ? Two{} : two_of(moves[contact.other]);
            }
            kernels.relax(arrays);
            for (std::size_t at = 0; at < level.size(); ++at) {
                Contact& contact = level[at];
                moves[contact.mover] = vector_of(arrays.move[at]);
                if (!contact.with_obstacle) moves[contact.other] = vector_of(arrays.other[at]);
                contact.pressed |= arrays.length[at] != 0;
            }
        }
    }
}

void Collisions::begin(bool wanted) {
    reports_.clear();
    wanted_ = wanted;
}

void Collisions::add(const Collisions& other) {
    reports_.insert(reports_.end(), other.reports_.begin(), other.reports_.end());
}

inline Collisions::Pressed Collisions::bodies_of(const Mover* movers, const Contact& contact) {
    return {&contact, &movers[contact.mover].body(),
            contact.with_obstacle ? nullptr : &movers[contact.other].body()};
}

// An impulse along the normal. It takes away the closing speed, and gives back the share of it that the
// greater restitution says. The lighter of the two takes more of the change.
inline void Collisions::collide(const World& world, const BodySet& bodies, const Pressed& pressed) {
    const Contact& contact = *pressed.contact;
    Body at_rest;
    Body& body = *pressed.body;
    Body& other = pressed.other != nullptr ? *pressed.other : at_rest;
    const Point normal = widened(contact.normal);
    const Raw closing = along(widened(other.velocity) - widened(body.velocity), normal);
    if (closing <= 0) return;

    const Raw restitution = std::clamp<Raw>(std::max(body.restitution, other.restitution).raw(), 0, metre);
    const Raw change = closing + ((closing * restitution) >> Fixed::fraction_bits);
    const Raw own = unscaled(change * contact.share);
    body.velocity = bodies.limited(widened(body.velocity) + scaled(normal, own));
    other.velocity = bodies.limited(widened(other.velocity) + scaled(normal, own - change));
    if (wanted_) report_both(world, bodies, contact, closing, own);
}

void Collisions::report_both(const World& world, const BodySet& bodies, const Contact& contact, Raw closing,
                             Raw own) {
    const Mover& mover = bodies.movers[contact.mover];
    const Point normal = widened(contact.normal);
    constexpr Raw newtons_per_kilonewton = 1000;
    const Fixed force =
        saturated(own * mover.traits->mass / metre * bodies.tick_rate() / newtons_per_kilonewton);
    const Entity met = contact.with_obstacle ? bodies.obstacles[contact.other].entity
                                             : bodies.movers[contact.other].entity();
    report(world, mover.entity(), contact.other, {met, unit_vector(normal), saturated(closing), force});
    report(world, met, 0, {mover.entity(), -unit_vector(normal), saturated(closing), force});
}

void Collisions::collide(const World& world, const BodySet& bodies, const Contact& contact) {
    collide(world, bodies, bodies_of(bodies.movers.data(), contact));
}

void Collisions::collide_pressed(const World& world, const BodySet& bodies,
                                 std::span<const Contact> contacts) {
    const Mover* const movers = bodies.movers.data();
    for (std::size_t first = 0; first < contacts.size(); first += batch_size) {
        // In a loop of their own, the bodies wait for memory together.
        Batch<Pressed> pressed;
        for (const Contact& contact :
             contacts.subspan(first, std::min(batch_size, contacts.size() - first))) {
            if (!contact.pressed) continue;
            const Pressed found = bodies_of(movers, contact);
            LOCKSTEP_PREFETCH(found.body);
            LOCKSTEP_PREFETCH(found.other);
            pressed.add(found);
        }
        for (const Pressed& one : pressed.items()) collide(world, bodies, one);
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
