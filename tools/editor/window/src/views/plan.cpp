#include "views/plan.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <lockstep/gui/widgets.hpp>

namespace lockstep::editor {
namespace {

constexpr float label_drop_pixels = 13;

ImU32 thinned(ImU32 color, ImU32 alpha) { return (color & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT); }

}  // namespace

glm::vec2 facing(Angle heading) { return to_metres({cos(heading), sin(heading)}); }

ImVec2 Plan::pixel(glm::vec2 metres) const {
    const glm::vec2 point = viewport_.pixel_of(metres);
    return {point.x, point.y};
}

void Plan::grid() {
    float step = 1;
    while (step * viewport_.pixels_per_metre < 10) step *= 5;
    const glm::vec2 low = to_metres(viewport_.least());
    const glm::vec2 high = to_metres(viewport_.most());
    for (int axis = 0; axis < 2; ++axis) {
        for (int index = static_cast<int>(low[axis] / step); index <= static_cast<int>(high[axis] / step);
             ++index) {
            glm::vec2 from = low;
            glm::vec2 to = high;
            from[axis] = to[axis] = static_cast<float>(index) * step;
            const ImU32 alpha = index % 5 == 0 ? 44 : 18;
            line(from, to, thinned(IM_COL32_WHITE, index == 0 ? 80 : alpha), 1);
        }
    }
}

void Plan::blocked_cells(const WalkableCells& cells) {
    const float size = present::to_float(cells.cell_size);
    const glm::vec2 origin = to_metres(cells.origin);
    const auto corner = [&](std::uint32_t x, std::uint32_t y) {
        return pixel(origin + glm::vec2(x, y) * size);
    };
    list_->AddRectFilled(corner(0, cells.height), corner(cells.width, 0), thinned(gui::colors::good, 36));
    for (std::uint32_t y = 0; y < cells.height && !full(); ++y) {
        if (!ImGui::IsRectVisible(corner(0, y + 1), corner(cells.width, y))) continue;
        const std::size_t row = std::size_t{y} * cells.width;
        for (std::uint32_t x = 0; x < cells.width && !full(); ++x) {
            const std::uint32_t first = x;
            while (x < cells.width && cells.blocked[row + x]) ++x;
            if (x != first)
                list_->AddRectFilled(corner(first, y + 1), corner(x, y), thinned(gui::colors::bad, 110));
        }
    }
}

void Plan::outline(const Outline& outline, ImU32 color, float thickness) {
    if (full()) return;
    const glm::vec2 centre = to_metres(outline.item.position.xy());
    if (!outline.collider) {
        list_->AddNgon(pixel(centre), 8, color, 4, thickness);
        return;
    }
    const glm::vec2 size = to_metres(outline.collider->size);
    const ImU32 fill = thinned(color, outline.collider->trigger ? 36 : 0);
    if (outline.collider->shape == Shape::circle) {
        const float radius = std::max(size.x * viewport_.pixels_per_metre, 2.0F);
        list_->AddCircleFilled(pixel(centre), radius, fill);
        ring(centre, radius, color, thickness);
        return;
    }
    const glm::vec2 ahead = facing(outline.item.heading);
    const glm::vec2 along = ahead * size.x;
    const glm::vec2 across = glm::vec2(-ahead.y, ahead.x) * size.y;
    const ImVec2 corners[] = {pixel(centre + along + across), pixel(centre + along - across),
                              pixel(centre - along - across), pixel(centre - along + across)};
    if (outline.collider->trigger) list_->AddConvexPolyFilled(corners, 4, fill);
    list_->AddPolyline(corners, 4, color, ImDrawFlags_Closed, thickness);
}

void Plan::line(glm::vec2 from, glm::vec2 to, ImU32 color, float thickness) {
    if (!full()) list_->AddLine(pixel(from), pixel(to), color, thickness);
}

void Plan::arrow(glm::vec2 from, glm::vec2 to, ImU32 color) {
    if (from == to || full()) return;
    const glm::vec2 back = glm::normalize(from - to) * (9 / viewport_.pixels_per_metre);
    const glm::vec2 side = glm::vec2(-back.y, back.x) / 2.0F;
    line(from, to + back, color, 2);
    list_->AddTriangleFilled(pixel(to), pixel(to + back - side), pixel(to + back + side), color);
}

void Plan::box(glm::vec2 corner, glm::vec2 opposite, ImU32 color) {
    list_->AddRectFilled(pixel(corner), pixel(opposite), thinned(color, 40));
    list_->AddRect(pixel(corner), pixel(opposite), color);
}

void Plan::ring(glm::vec2 centre, float radius_pixels, ImU32 color, float thickness) {
    if (!full()) list_->AddCircle(pixel(centre), radius_pixels, color, 0, thickness);
}

void Plan::handle(glm::vec2 centre) {
    list_->AddCircleFilled(pixel(centre), 6, gui::colors::well);
    list_->AddCircleFilled(pixel(centre), 4, gui::colors::text);
}

bool Plan::label_hides(glm::vec2 point, std::string_view words, glm::vec2 other) const {
    const glm::vec2 offset = viewport_.pixel_of(other) - viewport_.pixel_of(point);
    return offset.y > label_drop_pixels / 2 && offset.y < label_drop_pixels + ImGui::GetFontSize() + 4 &&
           std::abs(offset.x) < gui::text_width(words) / 2 + 4;
}

void Plan::label(glm::vec2 point, std::string_view words, ImU32 color) {
    if (full()) return;
    const float width = gui::text_width(words);
    const ImVec2 corner(std::floor(pixel(point).x - width / 2),
                        std::floor(pixel(point).y + label_drop_pixels));
    list_->AddRectFilled({corner.x - 4, corner.y - 1},
                         {corner.x + width + 4, corner.y + ImGui::GetFontSize() + 2},
                         thinned(gui::colors::well, 170), 3);
    gui::paint_text(*list_, corner, words, color);
}

}  // namespace lockstep::editor
