#pragma once

#include <unordered_map>
#include <vector>

#include "bounds_tree.hpp"
#include "figure.hpp"

namespace lockstep::present {

/// A figure for each entity of the latest scenes, found by id or by place.
class Cast {
public:
    /// `looks` must outlive this.
    explicit Cast(const Looks& looks) : looks_(looks) {}

    /// With no `previous` tick, all that went before is forgotten. `Figure::update` explains `fade_ticks`.
    void take(const Scene& scene, std::optional<Tick> previous, float tick_rate, double fade_ticks);

    Figure* find(Entity id);
    const Figure* find(Entity id) const { return const_cast<Cast*>(this)->find(id); }

    template <class Visit>
    void each_in(const Frustum& frustum, double moment, Visit visit) const {
        tree_.search(frustum, [&](std::size_t index) {
            if (figures_[index].shown_at(moment)) visit(figures_[index]);
        });
    }

private:
    void dress(Figure& figure, float tick_rate) const;
    void tidy(double moment);

    const Looks& looks_;
    std::vector<Figure> figures_;
    std::unordered_map<std::uint64_t, std::size_t> index_;
    BoundsTree tree_;
    std::uint64_t scenes_ = 0;
    std::size_t added_since_tidy_ = 0;
};

}  // namespace lockstep::present
