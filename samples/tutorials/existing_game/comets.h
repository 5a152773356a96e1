/* Comets: ships shoot at rocks that drift across a screen whose edges meet. It is written the old way, with
 * globals, linked lists, a generator of its own and a framebuffer. */
#ifndef COMETS_H
#define COMETS_H

#include <stdint.h>

enum { WIDTH = 256, HEIGHT = 160, MAX_PLAYERS = 4, TICK_RATE = 30, DIRECTIONS = 16 };

/* Pixels, with 16 fraction bits. */
typedef int32_t fixed;
#define ONE 65536

typedef struct {
    int radius;
    int points;
} RockKind;

typedef struct Rock {
    struct Rock* next;
    fixed x, y, dx, dy;
    const RockKind* kind;
    int number;
} Rock;

typedef struct Missile {
    struct Missile* next;
    fixed x, y, dx, dy;
    Rock* target;
    short fuel;
    unsigned char owner;
} Missile;

typedef struct {
    fixed x, y, dx, dy;
    int heading, reload, shield, score;
} Ship;

typedef struct {
    int turn, thrust, fire;
} Pad;

extern const RockKind rock_kinds[3];
extern Rock* rocks;
extern Missile* missiles;
extern Ship ships[MAX_PLAYERS];
extern int players, wave, rocks_made;
extern uint32_t random_state;

extern unsigned char screen[HEIGHT][WIDTH];
extern const unsigned char palette[256 * 3];

void new_game(uint32_t seed, int player_count);
void run_frame(const Pad* pads);
/* What the game has always sent over the wire to notice a desync. */
uint32_t sync_check(void);
void draw_screen(int viewer);

/* Each gives a zeroed one, which is on no list. */
Rock* new_rock(void);
Missile* new_missile(void);
void free_everything(void);

/* What the attract mode presses. */
Pad demo_pad(uint32_t frame, int player);

/* The sine of a heading, in 256ths. */
int sine(int heading);

#endif
