#pragma once

#include <string_view>

#include <imgui.h>

#include <lockstep/editor/preview.hpp>

#include "state/viewport.hpp"

namespace lockstep::editor {

/// Paints in metres over the picture of a level, into the present ImGui window.
class Plan {
public:
    explicit Plan(const Viewport& viewport) : viewport_(viewport), list_(ImGui::GetWindowDrawList()) {}

    /// A window holds 65,536 vertices. Once it is nearly full, nothing more is painted.
    bool full() const { return list_->VtxBuffer.Size > most_vertices_; }
    /// Opens the room that is kept for what must show even over a crowd.
    void use_reserve() { most_vertices_ = 56'000; }

    void grid();
    void blocked_cells(const WalkableCells& cells);
    /// Its collider, or else a mark.
    void outline(const Outline& outline, ImU32 color, float thickness);
    void line(glm::vec2 from, glm::vec2 to, ImU32 color, float thickness);
    void arrow(glm::vec2 from, glm::vec2 to, ImU32 color);
    void box(glm::vec2 corner, glm::vec2 opposite, ImU32 color);
    void ring(glm::vec2 centre, float radius_pixels, ImU32 color, float thickness);
    void handle(glm::vec2 centre);
    /// Below the point.
    void label(glm::vec2 point, std::string_view words, ImU32 color);
    /// Whether that label would lie over a small mark at `other`.
    bool label_hides(glm::vec2 point, std::string_view words, glm::vec2 other) const;

private:
    ImVec2 pixel(glm::vec2 metres) const;

    Viewport viewport_;
    ImDrawList* list_;
    int most_vertices_ = 44'000;
};

/// The unit vector of a heading.
glm::vec2 facing(Angle heading);

}  // namespace lockstep::editor
