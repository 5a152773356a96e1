#pragma once

#include "state/session.hpp"

namespace lockstep::editor {

/// A close-up of the Entity tab's resource, which can be turned and zoomed.
class Turntable {
public:
    explicit Turntable(const std::shared_ptr<const present::Looks>& looks)
        : stage_(looks, {.effects = false}) {}

    /// Fills the present ImGui window: takes the pointer's input, and paints the collider.
    void draw(Session& session);

    const present::Stage& stage() const { return stage_; }
    const present::Camera& camera() const { return camera_; }

private:
    void paint_collider(const Collider& collider) const;

    present::Stage stage_;
    present::Camera camera_{.tilt_degrees = 30};
    Angle heading_ = -55_deg;
    float zoom_ = 1;
};

}  // namespace lockstep::editor
