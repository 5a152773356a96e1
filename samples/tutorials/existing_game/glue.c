#include "glue.h"

#include <stdbool.h>
#include <stdio.h>

#include "comets.h"

static const lockstep_control controls[] = {{"turn", -1, 1}, {"thrust", 0, 1}, {"fire", 0, 1}, {NULL}};

static uint64_t checksum(void* user) {
    (void)user;
    return sync_check();
}

static void start(void* user, const lockstep_setup* setup) {
    (void)user;
    new_game((uint32_t)setup->seed, (int)setup->players);
}

static void step(void* user, const lockstep_input* input) {
    (void)user;
    Pad pads[MAX_PLAYERS];
    for (size_t i = 0; i < input->players; ++i)
        pads[i] = (Pad){input->values[3 * i], input->values[3 * i + 1], input->values[3 * i + 2]};
    run_frame(pads);
}

static void walk(void* user, lockstep_walk* w) {
    (void)user;
    if (lockstep_loading(w)) free_everything();
    LOCKSTEP_GLOBALS(w, random_state, wave, rocks_made);

    LOCKSTEP_EACH(w, "ships", i, players) {
        LOCKSTEP_FIXED_MEMBERS(w, &ships[i], x, y, dx, dy);
        LOCKSTEP_MEMBERS(w, &ships[i], heading, reload, shield, score);
        if (ships[i].heading < 0 || ships[i].heading >= DIRECTIONS)
            lockstep_fail("a ship has no such heading");
    }

    lockstep_list(w, "rocks", 10000);
    for (Rock** rock = &rocks; LOCKSTEP_ITEM(w, *rock != NULL); rock = &(*rock)->next) {
        if (!*rock) *rock = new_rock();
        LOCKSTEP_OBJECT(w, *rock);
        LOCKSTEP_FIXED_MEMBERS(w, *rock, x, y, dx, dy);
        LOCKSTEP_MEMBERS(w, *rock, number);
        LOCKSTEP_INDEX(w, "kind", &(*rock)->kind, rock_kinds, 3);
        if (!(*rock)->kind) lockstep_fail("a rock has no kind");
    }

    lockstep_list(w, "missiles", 10000);
    for (Missile** missile = &missiles; LOCKSTEP_ITEM(w, *missile != NULL); missile = &(*missile)->next) {
        if (!*missile) *missile = new_missile();
        LOCKSTEP_FIXED_MEMBERS(w, *missile, x, y, dx, dy);
        LOCKSTEP_MEMBERS(w, *missile, fuel, owner);
        LOCKSTEP_POINTER(w, "target", &(*missile)->target);
        if ((*missile)->owner >= players) lockstep_fail("a missile has no owner");
    }
}

static void picture(void* user, uint32_t player, lockstep_picture* out) {
    (void)user;
    draw_screen((int)player);
    *out = (lockstep_picture){screen, WIDTH, HEIGHT, LOCKSTEP_INDEXED, palette};
}

static void add_thing(lockstep_scene* out, int id, const char* look, fixed x, fixed y, const char* list,
                      int index) {
    const double metres = 0.125 / ONE;
    char path[40];
    (void)snprintf(path, sizeof path, "state.%s[%d]", list, index);
    lockstep_add_entity(out, &(lockstep_entity){sizeof(lockstep_entity), (uint32_t)id, look, x * metres,
                                                -y * metres, .path = path});
}

static void scene(void* user, lockstep_scene* out) {
    (void)user;
    for (int i = 0; i < players; ++i) add_thing(out, i, "ship", ships[i].x, ships[i].y, "ships", i);
    int index = 0;
    for (const Rock* rock = rocks; rock; rock = rock->next)
        add_thing(out, MAX_PLAYERS + rock->number, "rock", rock->x, rock->y, "rocks", index++);
}

lockstep_game_def describe_comets(int rungs) {
    lockstep_game_def def = {sizeof def, "comets", .tick_rate = TICK_RATE, .max_players = MAX_PLAYERS};
    def.controls = controls;
    def.checksum = checksum;
    if (rungs >= 2) {
        def.start = start;
        def.step = step;
    }
    if (rungs >= 3) def.walk = walk;
    if (rungs >= 4) def.walk_loads = true;
    if (rungs >= 5) {
        def.picture = picture;
        def.scene = scene;
    }
    return def;
}
