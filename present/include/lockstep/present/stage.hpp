#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/present/camera.hpp>
#include <lockstep/present/representation.hpp>
#include <lockstep/sim/commander.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::present {

inline constexpr double correction_seconds = 0.15;

struct StageOptions {
    std::uint32_t tick_rate = default_tick_rate;
    bool effects = true;
    /// Called once as each sound starts.
    std::function<void(Name sound, glm::vec3 position, float volume)> on_sound;
    /// Called on each frame for each player, with a level from 0 to 1.
    std::function<void(std::uint32_t player, float level)> on_rumble;
};

struct HudLine {
    std::string name;
    double value = 0;
    std::string text;
};

/// An entity as a minimap shows it.
struct Blip {
    glm::vec2 position;
    /// From there to the middles of two sides.
    glm::vec2 along, across;
    Color color;
};

/// Turns a stream of scenes into smooth pictures. It gets nothing but scenes, so it cannot touch a
/// simulation.
///
/// Each frame: hand it any new scene, call `set_blend`, then `draw` once for each view. A scene may hold
/// any values. One whose ranges do not fit its lists throws `Error`, and changes nothing.
class Stage {
public:
    explicit Stage(std::shared_ptr<const Looks> looks, StageOptions options = {});
    Stage(Stage&&) noexcept;
    Stage& operator=(Stage&&) noexcept;
    ~Stage();

    /// The next scene of continuous play, even if ticks were skipped or rolled back. An event plays only
    /// once.
    void play(const Scene& scene);
    /// As `play`, for a scene whose past a rollback has changed. An entity that is not where it was heading
    /// goes on as before, and the difference fades over `correction_seconds`. One that has teleported still
    /// jumps.
    void correct(const Scene& scene);
    /// A scene that a seek has reached: nothing slides to it, and no effect plays.
    void jump(const Scene& scene);

    /// Puts the picture between the tick before the latest scene, at 0, and that scene, at 1. Starts the
    /// effects whose ticks that reaches.
    void set_blend(float blend);
    /// In ticks.
    double moment() const;

    /// Only what one of these players sees makes a sound. At first that is everyone.
    void set_audience(PlayerSet players);

    /// Replaces `picture` with what the camera sees: for a `player`, only what that player does, under their
    /// fog. Entities out of view cost nothing.
    void draw(const Camera& camera, Picture& picture, std::optional<std::uint32_t> player = {}) const;
    /// Adds a commander's rings and ghosts to a picture.
    void draw_markup(const Markup& markup, Picture& picture) const;
    /// What to add to the target of a camera that looks at `point`.
    glm::vec3 shake(glm::vec3 point, std::optional<std::uint32_t> player = {}) const;

    /// Nothing unless the entity is on show.
    std::optional<Transform> pose(Entity id) const;
    /// The entity under a screen point, or none.
    Entity pick(const Camera& camera, glm::vec2 screen, std::optional<std::uint32_t> player = {}) const;
    /// The entities that stand inside a part of the screen, lowest first.
    std::vector<Entity> pick_all(const Camera& camera, const Area& box,
                                 std::optional<std::uint32_t> player = {}) const;
    std::vector<Blip> blips(std::optional<std::uint32_t> player) const;
    /// Null if that player has none.
    std::shared_ptr<const Fog> fog(std::optional<std::uint32_t> player) const;
    /// The entity that a player's camera should follow, or none.
    Entity avatar(std::uint32_t player) const;
    /// The values for everyone, and those of `player`.
    std::vector<HudLine> hud(std::optional<std::uint32_t> player) const;
    const Looks& looks() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::present
