#pragma once

#include <span>

#include <lockstep/gui/widgets.hpp>
#include <lockstep/viewer/series.hpp>

namespace lockstep::gui {

/// The stretch of ticks that strips show from left to right.
struct TimeAxis {
    double from = 0;
    double to = 1;

    double span() const { return to - from; }
    float x(const Strip& strip, double tick) const { return strip.x((tick - from) / span()); }
    /// The tick at a pixel column, with its fraction.
    double tick_at(const Strip& strip, float column) const {
        return from + (column - strip.low.x) / (strip.high.x - strip.low.x) * span();
    }
    double pointed(const Strip& strip) const { return from + strip.pointer * span(); }

    /// Multiplies the span, and leaves the tick `around` where it is.
    void zoom(double factor, double around);
    void shift(double ticks);
    /// Moves on by most of a span if `tick` is out of sight.
    void reveal(double tick);
    /// Keeps it within `whole`, and at least a few ticks long.
    void fit_into(const TimeAxis& whole);
    /// While the pointer is over `strip`, the wheel zooms and the right button pans.
    void navigate(const Strip& strip);
};

/// The ticks between the labels of a ruler that are at least `pixels` apart: 1, 2 or 5 times a power of ten.
std::uint64_t ruler_step(const TimeAxis& axis, const Strip& strip, float pixels);

/// Paints a mark for each of `ticks`, which rise. It costs no more than the strip has columns.
void paint_ticks(const TimeAxis& axis, const Strip& strip, std::span<const Tick> ticks, ImU32 color);

struct Curve {
    const viewer::Series* series = nullptr;
    ImU32 color = colors::accent;
};

/// Paints curves on one scale, which fits what is in sight. No peak is lost, however many ticks share a
/// column.
void paint_plot(const TimeAxis& axis, const Strip& strip, std::span<const Curve> curves);
/// Fills the stretches on which a condition holds.
void paint_spans(const TimeAxis& axis, const Strip& strip, const viewer::Series& condition, ImU32 color);

/// Six digits at most, or "absent" for NaN.
std::string short_number(double value);

}  // namespace lockstep::gui
