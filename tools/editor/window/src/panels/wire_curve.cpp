#include "wire_curve.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <imgui_internal.h>

namespace lockstep::editor {

WireCurve::WireCurve(ImVec2 from, ImVec2 to) : note_place_((from.x + to.x) / 2, (from.y + to.y) / 2 - 20) {
    const float pull = std::clamp(std::abs(to.x - from.x) / 2, 45.0F, 160.0F);
    bend(from, pull, to, -pull);
}

WireCurve::WireCurve(ImVec2 from, ImVec2 to, float lane) : note_place_((from.x + to.x) / 2, lane + 3) {
    const bool onward = to.x > from.x + 160;
    const float run = onward ? 80 : 0;
    const float turn = onward ? -40 : 40;
    bend(from, 40, {from.x + run, lane}, turn);
    bend({to.x - run, lane}, -turn, to, -40);
}

void WireCurve::bend(ImVec2 start, float pull_out, ImVec2 end, float pull_in) {
    constexpr int steps = 20;
    points_.reserve(points_.size() + steps + 1);
    for (int step = 0; step <= steps; ++step) {
        points_.push_back(ImBezierCubicCalc(start, {start.x + pull_out, start.y}, {end.x + pull_in, end.y},
                                            end, static_cast<float>(step) / steps));
    }
}

void WireCurve::paint(ImU32 color, float thickness) const {
    ImGui::GetWindowDrawList()->AddPolyline(points_.data(), static_cast<int>(points_.size()), color, 0,
                                            thickness);
}

float WireCurve::distance(ImVec2 point) const {
    float least = FLT_MAX;
    for (std::size_t i = 1; i < points_.size(); ++i) {
        const ImVec2 nearest = ImLineClosestPoint(points_[i - 1], points_[i], point);
        least = std::min(least, std::hypot(nearest.x - point.x, nearest.y - point.y));
    }
    return least;
}

}  // namespace lockstep::editor
