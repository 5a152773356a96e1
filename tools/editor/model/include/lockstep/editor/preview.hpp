#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/editor/level.hpp>
#include <lockstep/sim/game.hpp>
#include <lockstep/sim/physics/elements.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::editor {

/// An item's outline, for drawing and picking.
struct Outline {
    Item item;
    /// A wall has a box.
    std::optional<Collider> collider;
};

/// What a level's items look like and how they collide, as the game's own rules make them. It follows the
/// document by its changes, so an edit costs the same in a level of any size. Content with mistakes shows as
/// far as it can.
class Preview {
public:
    /// `game` must have `rules`.
    explicit Preview(Game game);
    Preview(Preview&&) noexcept;
    Preview& operator=(Preview&&) noexcept;
    ~Preview();

    /// Call after any change, and before the rest.
    void follow(const Document& document, const LevelEditor& level);

    /// Changes whenever `scene` would.
    std::uint64_t revision() const;
    void scene(Scene& out) const;
    /// Those that may reach into the rectangle.
    std::vector<const Outline*> outlines(Vec2 least, Vec2 most) const;
    /// The smallest item under `point`; one with no collider counts within `reach`.
    std::optional<ItemId> pick(Vec2 point, Fixed reach) const;

    /// One entity of `resource` at the origin, for a palette or a close-up, and its collider.
    std::optional<Collider> resource_scene(const std::string& resource, Scene& out);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Where agents can walk.
struct WalkableCells {
    /// The corner of cell (0, 0).
    Vec2 origin;
    Fixed cell_size;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Row by row.
    std::vector<bool> blocked;
};

/// What starting the level for real shows.
struct Inspection {
    /// With no path; see `Document::path_at`.
    std::optional<Problem> problem;
    /// If the game has navigation.
    std::optional<WalkableCells> walkable;
};

/// It reads all content and shares nothing, so it may run on another thread.
Inspection inspect(const Game& game, const ContentFiles& files, const std::string& level);

}  // namespace lockstep::editor
