#include "wind.hpp"

#include <lockstep/sim/math/float.hpp>

namespace floats {

namespace fp = lockstep::fp;
#ifdef FLOATS_CALL_LIBM
namespace math = std;
#else
namespace math = fp;
#endif

// It models nothing. Each term depends steeply on the place, so that a difference grows on every tick.
template <class Number>
void drift(Kite<Number>& kite, Number anchor_x, Number anchor_y, Number pull, Number swirl) {
    const Number dx = anchor_x - kite.x;
    const Number dy = anchor_y - kite.y;
    const Number distance = math::hypot(dx, dy);
    const Number eddy = math::asin(math::sin(3 * kite.x)) + math::acos(math::cos(5 * kite.y)) / 2;
    const Number shear = math::atan(math::tan(kite.x * kite.y) / 3) - math::log(1 + distance) / 4;
    const Number homing = math::sin(math::atan2(dy, dx) - kite.heading) * (1 - math::exp(-distance / 6));
    const Number turn = fp::max<Number>(-2, fp::min<Number>(swirl * (eddy + shear) / 4 + homing, 2));
    kite.heading += turn;
    const Number speed = std::sqrt(pull) + math::pow(distance + 1, Number{3} / 10) / 8;
    kite.x += speed * math::cos(kite.heading) + pull * dx / 8;
    kite.y += speed * math::sin(kite.heading) + pull * dy / 8;
    kite.turns = fp::to_integer<std::int32_t>(kite.heading * turn * 1'000'000'000);
}

template void drift(Kite<float>&, float, float, float, float);
template void drift(Kite<double>&, double, double, double, double);

}  // namespace floats
