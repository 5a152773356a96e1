#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>

#include <lockstep/gui/time_axis.hpp>

namespace lockstep::gui {
namespace {

using Change = viewer::Series::Change;

/// The least and the most of some values. NaNs and infinities count for nothing.
struct Extremes {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    bool empty() const { return least > most; }
    void add(double value) {
        if (!std::isfinite(value)) return;
        least = std::min(least, value);
        most = std::max(most, value);
    }
};

/// For each pixel column, the extremes of the values that the series has within it. Each starts with the
/// value on which the last one ended, so they join up.
std::vector<Extremes> columns_of(const TimeAxis& axis, const Strip& strip, const viewer::Series& series) {
    std::vector<Extremes> columns(static_cast<std::size_t>(strip.high.x - strip.low.x));
    auto next = std::ranges::upper_bound(
        series.changes, axis.from, {}, [](const Change& change) { return static_cast<double>(change.tick); });
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const double end = axis.tick_at(strip, strip.low.x + static_cast<float>(column + 1));
        if (axis.tick_at(strip, strip.low.x + static_cast<float>(column)) >= series.end) break;
        if (next != series.changes.begin()) columns[column].add((next - 1)->number);
        for (; next != series.changes.end() && next->tick <= end + 1e-6; ++next)
            columns[column].add(next->number);
    }
    return columns;
}

}  // namespace

void TimeAxis::zoom(double factor, double around) {
    constexpr double shortest_ticks = 8;
    factor = std::max(factor, std::min(shortest_ticks / span(), 1.0));
    from = around - (around - from) * factor;
    to = around + (to - around) * factor;
}

void TimeAxis::shift(double ticks) {
    from += ticks;
    to += ticks;
}

void TimeAxis::reveal(double tick) {
    if (tick < from || tick > to) shift(tick - from - span() * (tick < from ? 0.8 : 0.2));
}

void TimeAxis::fit_into(const TimeAxis& whole) {
    if (span() >= whole.span()) *this = whole;
    shift(std::max(whole.from - from, 0.0) + std::min(whole.to - to, 0.0));
}

void TimeAxis::navigate(const Strip& strip) {
    if (!strip.hovered) return;
    const ImGuiIO& io = ImGui::GetIO();
    zoom(std::pow(0.7, io.MouseWheel), pointed(strip));
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Right))
        shift(-io.MouseDelta.x / (strip.high.x - strip.low.x) * span());
}

std::uint64_t ruler_step(const TimeAxis& axis, const Strip& strip, float pixels) {
    const double least = axis.span() * pixels / (strip.high.x - strip.low.x);
    for (std::uint64_t power = 1;; power *= 10) {
        for (const std::uint64_t digit : {1, 2, 5}) {
            if (static_cast<double>(digit * power) >= least) return digit * power;
        }
    }
}

void paint_ticks(const TimeAxis& axis, const Strip& strip, std::span<const Tick> ticks, ImU32 color) {
    const auto first_from = [&](double tick) {
        return std::ranges::lower_bound(ticks, tick, {}, [](Tick each) { return static_cast<double>(each); });
    };
    for (auto tick = first_from(axis.from); tick != ticks.end() && *tick <= axis.to;) {
        const float column = std::floor(axis.x(strip, *tick));
        ImGui::GetWindowDrawList()->AddRectFilled({column - 1, strip.low.y}, {column + 1, strip.high.y},
                                                  color);
        tick = std::max(tick + 1, first_from(axis.tick_at(strip, column + 2)));
    }
}

void paint_plot(const TimeAxis& axis, const Strip& strip, std::span<const Curve> curves) {
    std::vector<std::vector<Extremes>> columns;
    columns.reserve(curves.size());
    Extremes scale;
    for (const Curve& curve : curves) {
        for (const Extremes& column : columns.emplace_back(columns_of(axis, strip, *curve.series))) {
            scale.add(column.least);
            scale.add(column.most);
        }
    }
    if (scale.empty()) return;
    constexpr float margin = 6;
    const auto y = [&](double value) {
        const double share = scale.most > scale.least
                                 ? (value / 2 - scale.least / 2) / (scale.most / 2 - scale.least / 2)
                                 : 0.5;
        return strip.high.y - margin - static_cast<float>(share) * (strip.high.y - strip.low.y - 2 * margin);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        const std::vector<Extremes>& all = columns[curve];
        // Columns that are alike share a rectangle, or a few plots would use up a window's 65,536 vertices.
        for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
            while (end < all.size() && all[end].least == all[first].least && all[end].most == all[first].most)
                ++end;
            if (all[first].empty()) continue;
            list.AddRectFilled({strip.low.x + static_cast<float>(first), y(all[first].most) - 1},
                               {strip.low.x + static_cast<float>(end) + 0.5F, y(all[first].least) + 1},
                               curves[curve].color);
        }
    }
    const auto label = [&](double value, float top) {
        const std::string number = short_number(value);
        list.AddRectFilled({strip.low.x + 2, top}, {strip.low.x + 8 + text_width(number), top + 16},
                           IM_COL32(14, 17, 23, 190), 3);
        paint_text(list, {strip.low.x + 5, top}, number, colors::faint);
    };
    label(scale.most, strip.low.y + 2);
    if (scale.least < scale.most) label(scale.least, strip.high.y - 18);
}

void paint_spans(const TimeAxis& axis, const Strip& strip, const viewer::Series& condition, ImU32 color) {
    const std::vector<Extremes> columns = columns_of(axis, strip, condition);
    for (std::size_t first = 0, end = 1; first < columns.size(); first = end++) {
        if (columns[first].most <= 0) continue;
        while (end < columns.size() && columns[end].most > 0) ++end;
        ImGui::GetWindowDrawList()->AddRectFilled({strip.low.x + static_cast<float>(first), strip.low.y},
                                                  {strip.low.x + static_cast<float>(end) + 1, strip.high.y},
                                                  color);
    }
}

std::string short_number(double value) {
    if (std::isnan(value)) return "absent";
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), value == std::floor(value) ? "%.10g" : "%.6g", value);
    return digits.data();
}

}  // namespace lockstep::gui
