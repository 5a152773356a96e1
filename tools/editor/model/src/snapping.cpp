#include <lockstep/editor/snapping.hpp>

namespace lockstep::editor {
namespace {

std::int64_t nearest_multiple(std::int64_t value, std::int64_t step) {
    return step == 0 ? value : (value + (value < 0 ? -step : step) / 2) / step * step;
}

}  // namespace

Vec2 snapped(Vec2 point, Fixed step) {
    const auto snap = [&](Fixed value) {
        return Fixed::from_raw(static_cast<std::int32_t>(nearest_multiple(value.raw(), abs(step).raw())));
    };
    return {snap(point.x), snap(point.y)};
}

Angle snapped(Angle angle, Angle step) {
    if (step == Angle()) return angle;
    // 15 degrees is no whole number of an angle's steps, but six of them must make a right angle.
    constexpr std::int64_t turn = 65536;
    const std::int64_t parts = (turn + step.raw() / 2) / step.raw();
    if ((turn + parts / 2) / parts != step.raw())
        return Angle::from_raw(nearest_multiple(angle.raw(), step.raw()));
    return Angle::from_raw((nearest_multiple(angle.raw() * parts, turn) + parts / 2) / parts);
}

}  // namespace lockstep::editor
