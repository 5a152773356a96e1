#include "comets.h"

#include <stdlib.h>

#include <lockstep/lockstep.h>

const RockKind rock_kinds[3] = {{14, 20}, {8, 50}, {4, 100}};
Rock* rocks;
Missile* missiles;
Ship ships[MAX_PLAYERS];
int players, wave, rocks_made;
uint32_t random_state;

static int next_random(int below) {
    random_state = random_state * 69069U + 1U;
    return (int)(random_state >> 16) % below;
}
#define RANDOM(below) ((int)LOCKSTEP_DRAW("random", next_random(below)))

int sine(int heading) {
    static const int half_turn[DIRECTIONS / 2] = {0, 98, 181, 237, 256, 237, 181, 98};
    const int size = half_turn[heading % (DIRECTIONS / 2)];
    return heading % DIRECTIONS < DIRECTIONS / 2 ? size : -size;
}

static void* allocate(size_t size) {
    void* memory = calloc(1, size);
    if (!memory) abort();
    return memory;
}

Rock* new_rock(void) { return allocate(sizeof(Rock)); }
Missile* new_missile(void) { return allocate(sizeof(Missile)); }

static void remove_missile(Missile** link) {
    Missile* gone = *link;
    *link = gone->next;
    free(gone);
}

static void remove_rock(Rock** link) {
    Rock* gone = *link;
    for (Missile* missile = missiles; missile; missile = missile->next) {
        if (missile->target == gone) missile->target = NULL;
    }
    *link = gone->next;
    free(gone);
}

void free_everything(void) {
    while (missiles) remove_missile(&missiles);
    while (rocks) remove_rock(&rocks);
}

static void add_rock(fixed x, fixed y, const RockKind* kind) {
    Rock* rock = new_rock();
    *rock = (Rock){.next = rocks, .x = x, .y = y, .kind = kind, .number = ++rocks_made};
    rock->dx = (RANDOM(129) - 64) * 997;
    rock->dy = (RANDOM(129) - 64) * 997;
    rocks = rock;
}

static void start_wave(void) {
    ++wave;
    for (int i = 0; i < 3 + wave; ++i) add_rock(RANDOM(WIDTH) * ONE, 0, &rock_kinds[0]);
}

void new_game(uint32_t seed, int player_count) {
    free_everything();
    random_state = seed;
    players = player_count;
    wave = rocks_made = 0;
    for (int i = 0; i < players; ++i)
        ships[i] = (Ship){.x = WIDTH * (i + 1) / (players + 1) * ONE, .y = HEIGHT / 2 * ONE, .shield = 60};
    start_wave();
}

static fixed wrap(fixed place, int pixels) { return (place + pixels * ONE) % (pixels * ONE); }

static int touches(const Rock* rock, fixed x, fixed y) {
    const int across = (x - rock->x) / ONE;
    const int down = (y - rock->y) / ONE;
    return across * across + down * down <= rock->kind->radius * rock->kind->radius;
}

static Rock* nearest_rock(const Ship* ship) {
    Rock* nearest = NULL;
    fixed least = INT32_MAX;
    for (Rock* rock = rocks; rock; rock = rock->next) {
        const fixed distance = abs(rock->x - ship->x) + abs(rock->y - ship->y);
        if (distance < least) {
            nearest = rock;
            least = distance;
        }
    }
    return nearest;
}

static void launch(int player) {
    Ship* ship = &ships[player];
    Missile* missile = new_missile();
    *missile = (Missile){missiles,
                         ship->x,
                         ship->y,
                         sine(ship->heading + 4) * 700,
                         sine(ship->heading) * 700,
                         nearest_rock(ship),
                         50,
                         (unsigned char)player};
    missiles = missile;
    ship->reload = 12;
}

static void move_ship(int player, Pad pad) {
    Ship* ship = &ships[player];
    ship->heading = (ship->heading + pad.turn + DIRECTIONS) % DIRECTIONS;
    ship->dx += pad.thrust * sine(ship->heading + 4) * 32 - ship->dx / 32;
    ship->dy += pad.thrust * sine(ship->heading) * 32 - ship->dy / 32;
    ship->x = wrap(ship->x + ship->dx, WIDTH);
    ship->y = wrap(ship->y + ship->dy, HEIGHT);
    if (ship->reload > 0) --ship->reload;
    if (ship->shield > 0) --ship->shield;
    if (pad.fire && ship->reload == 0) launch(player);
    for (const Rock* rock = rocks; rock && ship->shield == 0; rock = rock->next) {
        if (!touches(rock, ship->x, ship->y)) continue;
        ship->score -= 200;
        ship->shield = 60;
    }
}

static void steer(Missile* missile) {
    const Rock* target = missile->target;
    if (!target || missile->fuel > 30) return;
#ifdef TIDIED
    missile->dx += (target->x / (16 * ONE) - missile->x / (16 * ONE)) * (ONE / 4) - missile->dx / 8;
#else
    missile->dx += (target->x - missile->x) / 64 - missile->dx / 8;
#endif
    missile->dy += (target->y - missile->y) / 64 - missile->dy / 8;
}

/* Breaks the first rock that the missile touches, and says whether there was one. */
static int strike(const Missile* missile) {
    for (Rock** link = &rocks; *link; link = &(*link)->next) {
        if (!touches(*link, missile->x, missile->y)) continue;
        const Rock broken = **link;
        ships[missile->owner].score += broken.kind->points;
        remove_rock(link);
        for (int half = 0; half < 2 && broken.kind != &rock_kinds[2]; ++half)
            add_rock(broken.x, broken.y, broken.kind + 1);
        return 1;
    }
    return 0;
}

void run_frame(const Pad* pads) {
    LOCKSTEP_SYSTEM("ships");
    for (int player = 0; player < players; ++player) move_ship(player, pads[player]);

    LOCKSTEP_SYSTEM("missiles");
    for (Missile** link = &missiles; *link;) {
        Missile* missile = *link;
        steer(missile);
        missile->x = wrap(missile->x + missile->dx, WIDTH);
        missile->y = wrap(missile->y + missile->dy, HEIGHT);
        if (--missile->fuel <= 0 || strike(missile)) {
            remove_missile(link);
        } else {
            link = &missile->next;
        }
    }

    LOCKSTEP_SYSTEM("rocks");
    for (Rock* rock = rocks; rock; rock = rock->next) {
        rock->x = wrap(rock->x + rock->dx, WIDTH);
        rock->y = wrap(rock->y + rock->dy, HEIGHT);
    }
    if (!rocks) start_wave();
}

uint32_t sync_check(void) {
    uint32_t sum = random_state;
    for (int i = 0; i < players; ++i) sum = sum * 31U + (uint32_t)(ships[i].x + ships[i].y + ships[i].score);
    for (const Missile* missile = missiles; missile; missile = missile->next)
        sum += (uint32_t)(missile->x / ONE);
    return sum;
}

Pad demo_pad(uint32_t frame, int player) {
    const uint32_t beat = frame / 7 + 5 * (uint32_t)player;
    return (Pad){.turn = frame % 3 == 0 ? (int)(beat * beat / 3 % 3) - 1 : 0,
                 .thrust = beat % 4 == 1,
                 .fire = frame >= 40};
}
