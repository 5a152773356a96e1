#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "comets.h"
#include "glue.h"

enum { FRAMES = 600, ALL_RUNGS = 5 };

static int fail(void) {
    (void)fprintf(stderr, "%s\n", lockstep_error());
    return LOCKSTEP_ERROR;
}

/* The game's own loop, in its attract mode. */
static int record(lockstep_game* game, const char* path) {
    const lockstep_setup setup = {sizeof setup, .seed = 7};
    new_game(7, 1);
    lockstep_recorder* recorder = lockstep_record(game, path, &setup, NULL);
    if (!recorder) return fail();
    for (uint32_t frame = 0; frame < FRAMES; ++frame) {
        const Pad pad = demo_pad(frame, 0);
        const int32_t values[] = {pad.turn, pad.thrust, pad.fire};
        if (lockstep_record_input(recorder, &(lockstep_input){sizeof(lockstep_input), values})) return fail();
        run_frame(&pad);
        if (lockstep_record_step(recorder)) return fail();
    }
    return lockstep_close(recorder) ? fail() : 0;
}

static void read_pad(void* user, uint32_t tick, uint32_t slot, int32_t* values) {
    (void)user;
    const Pad pad = demo_pad(tick, (int)slot);
    values[0] = pad.turn;
    values[1] = pad.thrust;
    values[2] = pad.fire;
}

static int join(lockstep_game* game, const char* address) {
    lockstep_session_options options = {sizeof options, address, .predict = true, .input = read_pad};
    lockstep_session* session = lockstep_join(game, &options);
    if (!session) return fail();
    const lockstep_session_state* state = NULL;
    while ((state = lockstep_update(session, 5)) && !state->over) {
        if (state->playing) draw_screen(state->slot);
    }
    if (!state) return fail();
    printf("%u ticks, %u desyncs\n", (unsigned)state->confirmed_tick, (unsigned)state->desyncs);
    if (state->failed) (void)fprintf(stderr, "%s\n", state->ending);
    const int status = state->failed ? LOCKSTEP_ERROR : (state->desyncs != 0);
    return lockstep_close(session) ? fail() : status;
}

int main(int argc, char** argv) {
    const char* command = argc == 3 ? argv[1] : "";
    const int serving = strcmp(command, "serve") == 0;
    const int recording = strcmp(command, "record") == 0;
    const lockstep_game_def def =
        describe_comets(serving ? (int)strtol(argv[2], NULL, 10) : (recording ? 1 : ALL_RUNGS));
    lockstep_game* game = lockstep_create_game(&def);
    if (!game) return fail();
    if (serving) return lockstep_serve(game, argc, argv);
    if (recording) return record(game, argv[2]);
    if (strcmp(command, "join") == 0) return join(game, argv[2]);
    (void)fprintf(stderr, "Usage: comets record FILE | serve RUNG | join HOST:PORT\n");
    return LOCKSTEP_ERROR;
}
