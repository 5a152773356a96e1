#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>

#include <lockstep/gui/inspector.hpp>
#include <lockstep/gui/widgets.hpp>

namespace lockstep::gui {
namespace {

std::string short_number(double value) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.6g", value);
    return digits.data();
}

void draw_curve(const viewer::Plot& plot, const Strip& box, double ticks) {
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (const double value : plot.values) {
        least = std::fmin(least, value);
        most = std::fmax(most, value);
    }
    if (least > most) return;
    const auto point = [&](std::size_t index) {
        const double share = most > least ? (plot.values[index] - least) / (most - least) : 0.5;
        return ImVec2(box.x(static_cast<double>(index * plot.stride_ticks) / ticks),
                      box.high.y - 20 - static_cast<float>(share) * (box.high.y - box.low.y - 40));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t index = 1; index < plot.values.size(); ++index) {
        if (std::isfinite(plot.values[index - 1]) && std::isfinite(plot.values[index]))
            list.AddLine(point(index - 1), point(index), colors::accent, 2);
    }
    paint_text(list, {box.low.x + 5, box.low.y + 2}, short_number(most), colors::faint);
    paint_text(list, {box.low.x + 5, box.high.y - 17}, short_number(least), colors::faint);
}

}  // namespace

std::optional<Tick> draw_plot(const viewer::Plot& plot, Tick now, float height) {
    const Strip box = strip("plot", height);
    const double ticks = std::max<double>(plot.request.to - plot.request.from, 1);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.low, box.high, colors::well, 4);
    draw_curve(plot, box, ticks);
    const float cursor = box.x((static_cast<double>(now) - plot.request.from) / ticks);
    list.AddLine({cursor, box.low.y}, {cursor, box.high.y}, colors::text);

    const auto offset = static_cast<Tick>(std::llround(box.pointer * ticks));
    if (const Tick sample = offset / plot.stride_ticks; sample < plot.values.size()) {
        const double value = plot.values[sample];
        tooltip("tick " + std::to_string(plot.request.from + sample * plot.stride_ticks) + ": " +
                (std::isnan(value) ? "absent" : short_number(value)));
    }
    return box.held ? std::optional(plot.request.from + offset) : std::nullopt;
}

}  // namespace lockstep::gui
