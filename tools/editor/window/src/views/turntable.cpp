#include "views/turntable.hpp"

#include <algorithm>
#include <cmath>

#include <lockstep/gui/widgets.hpp>

#include "views/plan.hpp"

namespace lockstep::editor {

void Turntable::draw(Session& session) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("turntable", size);
    if (ImGui::IsItemHovered()) zoom_ = std::clamp(zoom_ * std::pow(0.85F, io.MouseWheel), 0.1F, 10.0F);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        heading_ += Angle::from_raw(std::lround(io.MouseDelta.x * 100));
        camera_.tilt_degrees = std::clamp(camera_.tilt_degrees + io.MouseDelta.y / 3, 20.0F, 85.0F);
    }
    Scene scene;
    const std::optional<Collider> collider =
        session.resource.empty() ? std::nullopt : session.preview.resource_scene(session.resource, scene);
    for (SceneEntity& entity : scene.entities) entity.pose.rotation = Quat::from_heading(heading_);
    stage_.jump(scene);
    stage_.set_blend(1);

    const Collider room = collider.value_or(Collider{});
    const float height = present::to_float(room.height);
    const float width = 2 * present::to_float(std::max(room.size.x, room.size.y));
    camera_.target = {0, 0, height / 2};
    camera_.span = std::max({height, width, 1.5F}) * 2.2F * zoom_;
    camera_.aspect = size.x / size.y;
    if (collider && session.overlays.shapes) paint_collider(*collider);
}

void Turntable::paint_collider(const Collider& collider) const {
    const glm::vec2 size = to_metres(collider.size);
    const glm::vec2 ahead = facing(heading_);
    const bool round = collider.shape == Shape::circle;
    const int corners = round ? 32 : 4;
    const auto corner = [&](int index, float z) {
        const glm::vec2 spoke = facing(Angle::from_raw(65536 / corners * index) + 45_deg);
        const glm::vec2 local = round ? spoke * size.x : spoke * size * std::sqrt(2.0F);
        return camera_.to_screen({ahead * local.x + glm::vec2(-ahead.y, ahead.x) * local.y, z});
    };
    const auto pixel = [](glm::vec2 point) {
        return ImVec2(ImGui::GetWindowPos().x + point.x * ImGui::GetWindowWidth(),
                      ImGui::GetWindowPos().y + point.y * ImGui::GetWindowHeight());
    };
    const auto edge = [&](std::optional<glm::vec2> from, std::optional<glm::vec2> to) {
        if (from && to)
            ImGui::GetWindowDrawList()->AddLine(pixel(*from), pixel(*to), IM_COL32(150, 230, 255, 170));
    };
    const float top = present::to_float(collider.height);
    for (int index = 0; index < corners; ++index) {
        for (const float z : {0.0F, top}) edge(corner(index, z), corner(index + 1, z));
        if (index % (corners / 4) == 0) edge(corner(index, 0), corner(index, top));
    }
}

}  // namespace lockstep::editor
