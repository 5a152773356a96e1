#pragma once

#include <unordered_map>
#include <vector>

#include "animated_entity.hpp"
#include "bounds_tree.hpp"

namespace lockstep::present {

/// An `AnimatedEntity` for each entity of the latest scenes, found by id or by place.
class EntityCache {
public:
    static constexpr std::size_t prefetch_lead = 6;

    /// `looks` must outlive this.
    explicit EntityCache(const Looks& looks) : looks_(looks) {}

    /// With no `previous` tick, all that went before is forgotten. `AnimatedEntity::update` explains
    /// `fade_ticks`.
    void take(const Scene& scene, std::optional<Tick> previous, float tick_rate, double fade_ticks);

    /// The list is in the order of the ground and not of a scene, so a loop over one asks for memory ahead of
    /// its turn: for the entity `later`, and for what the entity `sooner` points to.
    void prefetch(Entity later, Entity sooner);
    AnimatedEntity* find(Entity id);

    /// With some that have left.
    const std::vector<AnimatedEntity>& all() const { return entities_; }

    template <class Visit>
    void each_in(const Frustum& frustum, double moment, Visit visit) const {
        tree_.search(frustum, [&](std::size_t index) {
            if (entities_[index].shown_at(moment)) visit(entities_[index]);
        });
    }

private:
    void assign_look(AnimatedEntity& animated, float tick_rate) const;
    void compact(double moment);
    std::uint32_t& likely_place(Entity id) { return likely_places_[id.index & (likely_places_.size() - 1)]; }

    const Looks& looks_;
    std::vector<AnimatedEntity> entities_;
    std::unordered_map<std::uint64_t, std::size_t> index_;
    /// A cache in front of `index_`, by the low bits of an id's index. What it says must be checked.
    std::vector<std::uint32_t> likely_places_;
    /// Whether the latest scene had each.
    std::vector<bool> taken_;
    BoundsTree tree_;
    std::uint64_t scenes_ = 0;
    std::size_t added_since_compact_ = 0;
};

}  // namespace lockstep::present
