#include "wire_curve.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <imgui_internal.h>

namespace lockstep::editor {

WireCurve WireCurve::direct(ImVec2 from, ImVec2 to, float sag) {
    const float pull = std::clamp(std::abs(to.x - from.x) / 2, 45.0F, 160.0F);
    WireCurve curve;
    curve.note_place_ = {(from.x + to.x) / 2, (from.y + to.y) / 2 + (sag == 0 ? -20 : sag + 3)};
    curve.bend(from, pull, to, -pull, sag);
    return curve;
}

WireCurve WireCurve::by_lane(ImVec2 from, ImVec2 to, float lane) {
    const bool onward = to.x > from.x + 160;
    const float run = onward ? 80 : 0;
    const float turn = onward ? -40 : 40;
    WireCurve curve;
    curve.note_place_ = {(from.x + to.x) / 2, lane + 3};
    curve.bend(from, 40, {from.x + run, lane}, turn);
    curve.bend({to.x - run, lane}, -turn, to, -40);
    return curve;
}

void WireCurve::bend(ImVec2 start, float pull_out, ImVec2 end, float pull_in, float sag) {
    constexpr int steps = 20;
    // The middle of a cubic follows its inner points by three quarters.
    const float drop = sag * 4 / 3;
    points_.reserve(points_.size() + steps + 1);
    for (int step = 0; step <= steps; ++step) {
        points_.push_back(ImBezierCubicCalc(start, {start.x + pull_out, start.y + drop},
                                            {end.x + pull_in, end.y + drop}, end,
                                            static_cast<float>(step) / steps));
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
