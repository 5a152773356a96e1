#pragma once

#include <string_view>

namespace lockstep::present::detail {

/// The strokes of a character, parted by spaces. Each is a run of points, and a point is two digits: x from 0
/// to 4, then y from 0 at the top of a capital through 6 on the baseline to 8. Outside ASCII it is a box.
std::string_view glyph_strokes(char character);

}  // namespace lockstep::present::detail
