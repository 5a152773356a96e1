#include <glm/common.hpp>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

glm::vec2 as_vector(ImVec2 point) { return {point.x, point.y}; }

/// A pixel of the window as a screen point of `view`.
glm::vec2 within(const present::View& view, glm::vec2 pixel) {
    return (pixel / as_vector(ImGui::GetIO().DisplaySize) - view.area.corner) / view.area.size;
}

bool on_screen(glm::vec2 point) { return glm::clamp(point, 0.0F, 1.0F) == point; }

void use_mouse(Session& session, const present::View& view) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 point = within(view, as_vector(io.MousePos));
    if (io.WantCaptureMouse || !on_screen(point)) return;
    if (session.takeover) return;
    session.cameras.camera.zoom(io.MouseWheel);
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const glm::vec2 before = within(view, as_vector(io.MousePos) - as_vector(io.MouseDelta));
        session.cameras.pan(view.camera.point_under(before) - view.camera.point_under(point));
    }
    const bool dragged =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= io.MouseDragThreshold * io.MouseDragThreshold;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged) {
        session.selected = session.stage.pick(view.camera, point, view.player);
        if (session.selected) session.show_sidebar = true;
    }
}

void paint_tag(ImDrawList& list, ImVec2 top_centre, std::string_view words, ImU32 color) {
    const float half = gui::text_width(words) / 2;
    const ImVec2 corner(std::floor(std::max(top_centre.x - half, 8.0F)), std::floor(top_centre.y));
    list.AddRectFilled({corner.x - 7, corner.y},
                       {corner.x + 2 * half + 7, corner.y + ImGui::GetFontSize() + 8}, gui::colors::panel, 5);
    gui::paint_text(list, {corner.x, corner.y + 4}, words, color);
}

void mark_selection(const Session& session, const present::View& view) {
    const auto pose = session.stage.pose(session.selected);
    const auto point = pose ? view.camera.to_screen(pose->position) : std::nullopt;
    if (!point || !on_screen(*point)) return;
    const glm::vec2 pixel =
        (view.area.corner + *point * view.area.size) * as_vector(ImGui::GetIO().DisplaySize);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddTriangleFilled({pixel.x, pixel.y + 14}, {pixel.x + 7, pixel.y + 24}, {pixel.x - 7, pixel.y + 24},
                           gui::colors::accent);
    paint_tag(list, {pixel.x, pixel.y + 24}, entity_text(session, session.selected), gui::colors::accent);
}

}  // namespace

void world_panel(Session& session) {
    for (const present::View& view : session.views) {
        if (session.shows_picture()) break;
        use_mouse(session, view);
        mark_selection(session, view);
    }
    if (const std::optional<std::size_t> count = session.differing_pixels) {
        paint_tag(*ImGui::GetBackgroundDrawList(), {0, 8},
                  *count == 0 ? "The pictures are the same" : "Pixels that differ: " + std::to_string(*count),
                  *count == 0 ? gui::colors::good : gui::colors::bad);
    }
    if (session.notice_left.count() > 0)
        paint_tag(*ImGui::GetForegroundDrawList(), {ImGui::GetIO().DisplaySize.x / 2, 14}, session.notice,
                  gui::colors::notable);
}

}  // namespace lockstep::viewer
