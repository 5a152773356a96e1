#pragma once

/// What the strips along a `TimeAxis` share.

#include <lockstep/gui/time_axis.hpp>

#include "session.hpp"

namespace lockstep::viewer {

/// The pixels to the left of the strips, for their names.
inline constexpr float gutter_pixels = 170;

gui::TimeAxis whole_axis(const Session& session);
/// The replay's nearest tick to one with a fraction.
Tick nearest_tick(const Session& session, double tick);

/// Leaves room for a name, and makes the strip beside it, as wide inside a list that scrolls as above it.
gui::Strip named_strip(const char* id, float height);
/// While `strip` is held, this seeks to `tick`, or with Shift selects a range up to it.
void scrub(Session& session, const gui::Strip& strip, Tick tick);

/// Tints the selected range, and marks the tick on show.
void paint_cursor(const Session& session, const gui::TimeAxis& axis, const gui::Strip& strip);
/// Markers, mismatches, the first difference and the first edit. Returns a line for each that is near the
/// pointer.
std::string paint_marks(const Session& session, const gui::TimeAxis& axis, const gui::Strip& strip);

}  // namespace lockstep::viewer
