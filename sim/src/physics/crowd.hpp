#pragma once

#include "physics/contacts.hpp"

namespace lockstep::physics {

/// What `Avoidance` does in a step. It works on the pairs that physics finds anyway, in three ways:
///
/// - A body steers round a slower or oncoming one ahead, to the right if that is no worse, so lanes form.
/// - Steering cannot resolve a door that is too narrow for two. So bodies of one team that have been held up
///   for a while give way to each other by overlapping, a little at first and then fully. Nothing deadlocks.
/// - A body arrives when it is as near to its goal as it can get, or reaches the crowd that has arrived.
class Crowd {
public:
    /// Notes what each mover wants, and stops those that have arrived.
    void begin(World& world, BodySet& bodies);
    bool empty() const { return members_.empty(); }
    /// How far beyond its move a mover looks for others. `steer` changes no move by more.
    Raw look_ahead(std::size_t mover) const { return empty() ? 0 : members_[mover].look_ahead; }

    /// Lets the two of each pair see each other. Their order does not matter.
    void notice(const BodySet& bodies, std::span<const Pair> pairs);
    void steer(BodySet& bodies);
    /// Loosens or drops the contacts between those who squeeze past each other, and returns the new end.
    Contact* squeeze(const BodySet& bodies, std::span<Contact> contacts) const;
    /// Call it once the bodies have moved.
    void end(const World& world, const BodySet& bodies);

private:
    struct Member {
        /// Null for a mover with none.
        Avoidance* avoidance = nullptr;
        Point position;
        Raw radius = 0;
        Raw look_ahead = 0;
        /// The move that its velocity asks for.
        Point wish;
        Polar heading;
        /// How hard it turns to the left, out of `unit_one`.
        Raw turn = 0;
        /// It touches one that stands at its goal.
        bool meets_crowd = false;
    };
    /// Those who have arrived at one goal.
    struct Gathering {
        std::uint64_t goal = 0;
        /// The sum of their squared radii.
        std::uint64_t area = 0;
    };

    static void notice(Member& self, const Member& other);
    /// The share of their width by which the two may overlap, out of `unit_one`.
    static Raw squeeze_of(const Member& a, const Member& b);
    void count_gatherings();
    Raw gathering_radius(Vec2 goal) const;

    std::vector<Member> members_;
    std::vector<Gathering> gatherings_;
    detail::RadixSort<Gathering> sort_;
};

}  // namespace lockstep::physics
