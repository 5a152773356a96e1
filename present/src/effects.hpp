#pragma once

#include <deque>
#include <set>
#include <tuple>

#include <lockstep/present/stage.hpp>

#include "burst.hpp"
#include "cast.hpp"

namespace lockstep::present {

/// The effects that events and states have set off.
class Effects {
public:
    /// All three must outlive this.
    Effects(const Looks& looks, const StageOptions& options, Cast& cast)
        : looks_(looks), options_(options), cast_(cast) {}

    /// Call it after the cast has taken the scene.
    void take(const Scene& scene);
    void clear();
    /// Starts what is due by `moment`, and drops what is over.
    void reach(double moment);

    void draw(const Frustum& frustum, double moment, Picture& picture) const;
    /// The strongest `strength`, such as `&Effect::shake`, that is felt at `point`.
    float felt(glm::vec3 point, double moment, float Effect::* strength) const;

private:
    /// The last number counts equal events within a tick.
    using EventKey = std::tuple<Tick, Name, Entity, std::uint32_t>;

    void take_event(const Scene& scene, const SceneEvent& event);
    void take_states(const Scene& scene);
    Burst* add(Name effect, Tick tick, Entity entity, glm::vec3 position);
    Transform place_of(const Burst& burst, double moment) const;
    float age_of(const Burst& burst, double moment) const;

    const Looks& looks_;
    const StageOptions& options_;
    Cast& cast_;
    std::deque<Burst> bursts_;
    std::set<EventKey> played_;
    Tick newest_ = 0;
    std::uint32_t serial_ = 0;
    mutable AppearanceLists lists_;
};

}  // namespace lockstep::present
