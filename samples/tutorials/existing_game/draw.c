#include <string.h>

#include "comets.h"

enum { SPACE, STAR, ROCK, ROCK_LIGHT, ROCK_SHADE, FLAME, SHIELD, FIRST_SHIP };

unsigned char screen[HEIGHT][WIDTH];
/* clang-format off */
const unsigned char palette[256 * 3] = {
    8, 10, 28,     110, 120, 160,  140, 120, 104,  196, 176, 150,  88, 72, 70,  255, 200, 70,  70, 130, 190,
    90, 200, 255,  130, 235, 120,  235, 140, 255,  255, 150, 90};
/* clang-format on */

static void plot(int x, int y, int color) {
    screen[(y + HEIGHT) % HEIGHT][(x + WIDTH) % WIDTH] = (unsigned char)color;
}

static void draw_rock(const Rock* rock) {
    const int radius = rock->kind->radius;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            if (x * x + y * y > radius * radius) continue;
            const int grain = ((x + radius) * 7 + (y + radius) * 13 + rock->number) % 5;
            const int lit = x + y + grain;
            plot(rock->x / ONE + x, rock->y / ONE + y,
                 lit < -radius / 3 ? ROCK_LIGHT : (lit > radius ? ROCK_SHADE : ROCK));
        }
    }
}

static void draw_ship(const Ship* ship, int color) {
    const int x = ship->x / ONE;
    const int y = ship->y / ONE;
    const int across = sine(ship->heading + 4);
    const int down = sine(ship->heading);
    for (int along = -8; along <= 12; ++along) {
        for (int side = (along - 12) / 3; side <= (12 - along) / 3; ++side)
            plot(x + (along * across - side * down) / 512, y + (along * down + side * across) / 512, color);
    }
    for (int i = 0; i < DIRECTIONS && ship->shield > 0; ++i)
        plot(x + sine(i + 4) / 28, y + sine(i) / 28, SHIELD);
}

static void draw_score(int score, int color) {
    /* Three pixels by five, a row in each octal digit. */
    static const int digits[10] = {075557, 026227, 071747, 071717, 055711,
                                   074717, 074757, 071111, 075757, 075717};
    for (int place = 4, left = score > 0 ? score : 0; place >= 0; --place, left /= 10) {
        for (int bit = 0; bit < 15; ++bit) {
            if (digits[left % 10] >> bit & 1) plot(6 + 4 * place - bit % 3, 8 - bit / 3, color);
        }
    }
}

void draw_screen(int viewer) {
    memset(screen, SPACE, sizeof screen);
    for (int star = 1; star <= 70; ++star)
        plot(star * star * 37 % WIDTH, star * star * star * 11 % 157, STAR);
    for (const Rock* rock = rocks; rock; rock = rock->next) draw_rock(rock);
    for (const Missile* missile = missiles; missile; missile = missile->next) {
        for (int i = 0; i < 4; ++i)
            plot((missile->x - missile->dx / 3 * i) / ONE, (missile->y - missile->dy / 3 * i) / ONE,
                 i == 0 ? FIRST_SHIP + missile->owner : FLAME);
    }
    for (int i = 0; i < players; ++i) draw_ship(&ships[i], FIRST_SHIP + i);
    draw_score(ships[viewer].score, FIRST_SHIP + viewer);
}
