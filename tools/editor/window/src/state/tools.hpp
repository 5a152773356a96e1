#pragma once

#include <lockstep/editor/preview.hpp>

namespace lockstep::editor {

enum class Tool { select, rotate, place, wall, trigger, spawn_point };

struct Pointer {
    Vec2 at;
    /// How near counts as on something. A drag that is shorter is a click.
    Fixed reach;
    bool shift = false;
};

/// What the pointer does to a level. Each drag is one step of undo.
class Tools {
public:
    enum class Drag { none, box, move, rotate, wall_from, wall_to, draw };

    /// The three must outlive it.
    Tools(LevelEditor& level, const Preview& preview, std::vector<ItemId>& selection)
        : level_(&level), preview_(&preview), selection_(&selection) {}

    void press(const Pointer& pointer);
    void drag_to(const Pointer& pointer);
    void release(const Pointer& pointer);
    /// Ends a drag where it is, and draws nothing.
    void let_go() { drag_ = Drag::none; }

    Drag drag() const { return drag_; }
    Vec2 drag_start() const { return start_; }
    /// On the grid, or else to the centimetre.
    Vec2 snap(Vec2 point) const;
    /// How far a key moves and turns things.
    Fixed step() const { return snapping ? grid : 0.1_fx; }
    Angle turn_step() const { return snapping ? 15_deg : 1_deg; }

    Tool tool = Tool::select;
    /// What `Tool::place` places.
    std::string resource;
    bool snapping = true;
    Fixed grid = 0.5_fx;

private:
    bool grab_wall_end(const Pointer& pointer);
    void grab(const Pointer& pointer);
    void begin_rotation();
    void move_wall_end(Vec2 to);
    void select_box(Vec2 corner);

    LevelEditor* level_;
    const Preview* preview_;
    std::vector<ItemId>* selection_;
    Drag drag_ = Drag::none;
    bool dragged_ = false;
    /// What the press landed on. A click that does not move it selects it alone.
    std::optional<ItemId> clicked_;
    Vec2 start_;
    /// The place of what was grabbed, or the middle of a rotation.
    Vec2 anchor_;
    Vec2 moved_;
    Angle turned_;
    /// Far from the numbers that the panels give their gestures.
    std::uint64_t gesture_ = std::uint64_t{1} << 62;
};

}  // namespace lockstep::editor
