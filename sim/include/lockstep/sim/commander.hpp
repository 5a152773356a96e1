#pragma once

/// How a person gives commands with a pointer and keys. See docs/reference/play.md.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

class Scene;

/// A key or a button that a person has pressed in a window.
struct Press {
    /// The slot in the match.
    std::uint32_t player = 0;
    /// Such as `mouse_left`, `q` or `pad1.a`; docs/reference/play.md lists them.
    std::string source;
    /// The point at height 0 that was under the pointer.
    Vec2 ground;
    /// What was under the pointer, or none. It may be gone by now.
    Entity entity;
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
};

/// The end of a press, with the pointer and the modifiers as they were then.
struct Release : Press {
    /// The `ground` of its press.
    Vec2 from;
    /// Whether the pointer has moved further than it does in a click.
    bool dragged = false;
    /// After a drag, the entities inside its box on the screen, lowest first.
    std::vector<Entity> boxed;
};

/// What a commander shows to its player.
struct Markup {
    /// A look where there is no entity, such as a building that is about to be placed.
    struct Ghost {
        Name look;
        Pose pose;
        /// It is green, or else red.
        bool allowed = true;
    };

    /// A click on it arrives as a press of `source`, so it does what its key does.
    struct Button {
        std::string label;
        std::string source;
        /// A second line, such as a price.
        std::string detail;
        bool enabled = true;
    };

    /// The corners of the ground that it shows.
    struct Minimap {
        Vec2 low;
        Vec2 high;
    };

    /// Each gets a ring.
    std::vector<Entity> selected;
    std::vector<Ghost> ghosts;
    /// At most 16 are shown.
    std::vector<Button> buttons;
    /// A line above the buttons.
    std::string caption;
    std::optional<Minimap> minimap;
};

/// Turns what a person does into commands for that player's next tick. Each function is optional, and gets
/// the latest scene as that player sees it. They may share state, such as a selection: only commands reach
/// the match.
struct Commander {
    Commander() = default;
    Commander(std::nullptr_t) {}
    /// One that needs only presses.
    template <class Function>
        requires(!std::is_same_v<Function, Commander> &&
                 std::is_invocable_r_v<std::vector<Bytes>, Function&, const Press&, const Scene&>)
    Commander(Function function) : press(std::move(function)) {}

    std::function<std::vector<Bytes>(const Press&, const Scene&)> press;
    /// With this, a drag of the left button draws a box.
    std::function<std::vector<Bytes>(const Release&, const Scene&)> release;
    /// Called on each frame. `pointer` has no source.
    std::function<Markup(const Press& pointer, const Scene&)> draw;
    /// Lines for the help, such as "b: build a barracks".
    std::vector<std::string> keys;
    /// The camera starts at the player's avatar, and does not follow it.
    bool free_camera = false;

    explicit operator bool() const { return press || release || draw; }
    std::vector<Bytes> operator()(const Press& pressed, const Scene& scene) const {
        return press ? press(pressed, scene) : std::vector<Bytes>();
    }
};

}  // namespace lockstep
