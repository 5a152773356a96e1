#include "lander.hpp"

void update(Lander& lander, bool thrust) {
    constexpr float dt = 1.0F / 60;
    lander.speed -= 1.62F * dt;
    if (thrust && lander.fuel > 0) {
        lander.fuel -= dt;
#ifdef TIDIED
        lander.speed = (lander.speed * 60 + 4) * dt;
#else
        lander.speed += 4 * dt;
#endif
    }
    lander.height += lander.speed * dt;
    if (lander.height < 0) lander.height = lander.speed = 0;
}
