#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/present/input/latch.hpp>
#include <lockstep/present/stage.hpp>

namespace lockstep::play {

/// A split screen whose cameras follow the local players' avatars, or are moved by those players.
class PlayerViews {
public:
    /// `slots` gives each of 1 to 4 local players' place in the match.
    PlayerViews(const std::vector<std::uint32_t>& slots, bool top_down);

    /// Gives a view to another place in the match.
    void reseat(std::uint32_t slot, std::uint32_t view = 0);
    /// Those whose views these are.
    PlayerSet players() const;
    /// Fits all of `scene` into the view of each player who has no avatar in it.
    void survey(const Scene& scene);
    /// Call it after `Stage::set_blend`. A camera whose avatar is gone stays where it is.
    void follow(const present::Stage& stage, float window_aspect);
    /// Lets the players zoom, and pan a camera that is free: by their commander's wish, or since they have no
    /// avatar. Call it before `follow`.
    void steer(present::InputLatch& latch, const present::Stage& stage, float seconds);
    /// Tells the latch where its players are on the screen, and what they point at. Shake disturbs neither.
    void aim(present::InputLatch& latch, const present::Stage& stage) const;

    /// By local player, shake included.
    const std::vector<present::View>& views() const { return shaken_; }
    /// The point that a camera looks at which is nearest to `position`, from which to hear a sound.
    glm::vec3 nearest_target(glm::vec3 position) const;

private:
    std::vector<present::View> steady_, shaken_;
    /// By view, whether it has been at its avatar.
    std::vector<bool> arrived_;
    bool free_ = false;
};

}  // namespace lockstep::play
