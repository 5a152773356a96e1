#pragma once

struct Lander {
    float height = 10;
    float speed = 0;
    float fuel = 5;
};

/// Advances by a sixtieth of a second.
void update(Lander& lander, bool thrust);
