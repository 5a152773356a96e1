/* Lockstep for games in C, and for any language that can call C. It is C99, and all of it is in the shared
 * library `lockstep`. docs/reference/c-api.md is the manual.
 *
 * Errors. A function that fails returns LOCKSTEP_ERROR or NULL, and lockstep_error says why. Nothing here
 * throws or aborts, whatever handle it is given.
 *
 * Ownership. What you pass is copied or used before the call returns, apart from a `user` pointer. What a
 * callback is given lasts until it returns. Each handle is yours until you give it to lockstep_close.
 *
 * Structs. One that you fill in starts with its `size`, so that later versions can add members at the end.
 * Zero is the default of every other member:
 *
 *     lockstep_setup setup = {sizeof setup, .seed = 7};
 *
 * Threads. A game and the handles made from it belong to one thread at a time. Text is UTF-8.
 */
#ifndef LOCKSTEP_LOCKSTEP_H
#define LOCKSTEP_LOCKSTEP_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(LOCKSTEP_EXPORTS)
#define LOCKSTEP_API __declspec(dllexport)
#else
#define LOCKSTEP_API
#endif

/* Many an old game has a `bool` of its own, so <stdbool.h> stays out. */
#ifdef __cplusplus
extern "C" {
typedef bool lockstep_bool;
#else
typedef _Bool lockstep_bool;
#endif

/* As the exit statuses of the tools. */
typedef enum lockstep_status { LOCKSTEP_OK, LOCKSTEP_DIFFERS, LOCKSTEP_ERROR } lockstep_status;

/* Why the last call on this thread failed or differed, until the next that does. Never NULL. */
LOCKSTEP_API const char* lockstep_error(void);

/* Ends any handle, and does nothing for NULL. A recording is finished by this, which can fail; the handle is
 * gone even then. Handles may be closed in any order, but not from within their own callbacks. */
LOCKSTEP_API lockstep_status lockstep_close(void* handle);

/* Setup and input
 * ---------------------------------------------------------------------------------------------- */

/* One number that each player gives on each tick. From 0 to 1 it is a button. */
typedef struct lockstep_control {
    const char* name;
    int32_t min, max;
    lockstep_bool wraps; /* Its ends meet, like those of an angle. */
} lockstep_control;

/* How a match starts. With the input, it decides everything. */
typedef struct lockstep_setup {
    size_t size;
    uint64_t seed;
    const char* level;           /* By default the game's first. The one that `start` gets is never NULL. */
    uint32_t players;            /* By default the fewest that the game takes. */
    const char* const* settings; /* Each as "key=value", and then NULL. */
} lockstep_setup;

/* The value of a setting, or `fallback` if the setup has none. */
LOCKSTEP_API const char* lockstep_setting(const lockstep_setup* setup, const char* key, const char* fallback);

/* Input of any length that counts for one tick, such as an order to a squad. */
typedef struct lockstep_command {
    uint32_t player;
    const void* bytes;
    size_t count;
} lockstep_command;

/* All that reaches a game on one tick. */
typedef struct lockstep_input {
    size_t size;
    const int32_t* values; /* Control c of player p is at [p * controls + c]. */
    uint64_t absent;       /* A bit for each slot that nobody occupies, with player 0 in the lowest. */
    const lockstep_command* commands;
    uint32_t command_count;
    /* Lockstep fills in the rest. */
    uint32_t players, controls;
    uint32_t tick;
    lockstep_bool repeated; /* This tick has been played before, as in a rollback, so make no sound. */
} lockstep_input;

/* Describing a game
 * -------------------------------------------------------------------------------------------- */

typedef struct lockstep_game lockstep_game;
typedef struct lockstep_walk lockstep_walk;
typedef struct lockstep_save lockstep_save;
typedef struct lockstep_scene lockstep_scene;

typedef enum lockstep_pixels {
    LOCKSTEP_INDEXED, /* A byte for each pixel, which picks a colour of the palette. */
    LOCKSTEP_RGB,     /* Three bytes, red first. */
    LOCKSTEP_RGBA,    /* Four bytes, red first. Alpha is ignored. */
    LOCKSTEP_XRGB,    /* A uint32_t 0x00RRGGBB, as SDL and Windows have it. */
    LOCKSTEP_RGB565   /* A uint16_t. */
} lockstep_pixels;

/* A frame of the game's own. What it points to must outlive the callback that fills it in. */
typedef struct lockstep_picture {
    const void* pixels;     /* The top row. */
    uint32_t width, height; /* Each at most 4096. */
    lockstep_pixels format;
    const uint8_t* palette;             /* 256 times red, green and blue. */
    uint16_t shown_width, shown_height; /* Such as 4 by 3, if its pixels are not square. */
    ptrdiff_t pitch;                    /* Bytes from a row to the next, if rows have gaps or run upwards. */
} lockstep_picture;

/* A game has one match at a time, wherever it keeps that. It needs a name, and `checksum` or `walk`. Each of
 * the other callbacks is a rung of the ladder. */
typedef struct lockstep_game_def {
    size_t size;
    const char* name;
    const char* version;
    uint32_t tick_rate;                /* By default 15. */
    uint32_t min_players, max_players; /* By default 1 and 64. */
    const lockstep_control* controls;  /* It ends with one that has no name. */
    const char* const* levels;         /* It ends with NULL, as does the next. */
    const char* const* settings;       /* The keys that a setup may have. */
    const char* looks;                 /* TOML for the scene. */
    void* user;                        /* The first argument of each callback. */

    /* Begins a match, whatever came before. */
    void (*start)(void* user, const lockstep_setup* setup);
    void (*step)(void* user, const lockstep_input* input);
    /* The game's own, which replays then store as it is. Without it the hash is that of the walk's fields. */
    uint64_t (*checksum)(void* user);
    /* Names the state, for hashes, dumps and diffs. */
    void (*walk)(void* user, lockstep_walk* walk);
    /* The walk names all that affects play, and can load it. */
    lockstep_bool walk_loads;
    /* The game's own save states, in place of a walk that loads. The bytes to load may be a stranger's. */
    void (*save_state)(void* user, lockstep_save* out);
    void (*load_state)(void* user, const void* bytes, size_t count);
    void (*scene)(void* user, lockstep_scene* out);
    void (*picture)(void* user, uint32_t player, lockstep_picture* out);
} lockstep_game_def;

LOCKSTEP_API lockstep_game* lockstep_create_game(const lockstep_game_def* def);

/* In any callback: the call that led to it fails with this message, once the callback has returned. So it
 * does after a mistake in any function below that returns no status. */
LOCKSTEP_API void lockstep_fail(const char* message);

/* Sets this thread's rounding and denormal modes to their defaults. Callbacks run in those. A game with
 * floats calls this before each step that it makes by itself, since a driver or a plug-in may have changed
 * them. */
LOCKSTEP_API void lockstep_reset_float_mode(void);

/* Appends to a save state. */
LOCKSTEP_API void lockstep_write(lockstep_save* out, const void* bytes, size_t count);

/* In `step`: tells a trace of a number that your own generator has given, and returns it. */
#define LOCKSTEP_DRAW(generator, result) lockstep_draw(generator, result, __FILE__, __LINE__)
LOCKSTEP_API int64_t lockstep_draw(const char* generator, int64_t result, const char* file, int line);

/* In `step`: a named part of it starts here. The state must be fit to walk. */
#define LOCKSTEP_SYSTEM(name) lockstep_system(name, __FILE__, __LINE__)
LOCKSTEP_API void lockstep_system(const char* name, const char* file, int line);

/* Something to be seen in a scene. Lengths are metres, and z is up. */
typedef struct lockstep_entity {
    size_t size;
    uint32_t id; /* Its own, from one tick to the next. */
    const char* look;
    double x, y, z;
    double degrees;               /* Its heading, from x towards y. */
    double length, width, height; /* By default those of its look. */
    const char* path;             /* Where its fields are, such as "state.rocks[3]". */
    lockstep_bool is_avatar;      /* The camera of `player` follows it. */
    uint32_t player;
} lockstep_entity;

LOCKSTEP_API void lockstep_add_entity(lockstep_scene* scene, const lockstep_entity* entity);
/* Something that has just happened, which the looks may give an effect. */
LOCKSTEP_API void lockstep_add_event(lockstep_scene* scene, const char* name, double x, double y, double z);
/* A card on the display of `player`, or of everyone if that is -1. It shows `text`, or if that is NULL,
 * `value`. */
LOCKSTEP_API void lockstep_add_hud(lockstep_scene* scene, int player, const char* name, int32_t value,
                                   const char* text);

/* Serves the game to `replaycli --exec` until that hangs up. Returns the exit status for `main`. */
LOCKSTEP_API int lockstep_serve(lockstep_game* game, int argc, char** argv);

/* Recording from your own loop
 * --------------------------------------------------------------------------------- */

typedef struct lockstep_recorder lockstep_recorder;

typedef struct lockstep_record_options {
    size_t size;
    uint32_t keyframe_ticks; /* Between stored states. By default 30 seconds, if the game can load them. */
    uint32_t hash_ticks;     /* Between stored hashes. By default 1. */
    lockstep_bool states;    /* Stores the fields of every tick. */
    lockstep_bool scenes;    /* Stores the scene of every tick. */
    const char* const* player_names; /* It ends with NULL. */
} lockstep_record_options;

/* Call it when the game has just started a match of `setup`. That and `options` may be NULL. */
LOCKSTEP_API lockstep_recorder* lockstep_record(lockstep_game* game, const char* path,
                                                const lockstep_setup* setup,
                                                const lockstep_record_options* options);
/* Before each step. Once it has returned, a crash cannot lose this input. */
LOCKSTEP_API lockstep_status lockstep_record_input(lockstep_recorder* recorder, const lockstep_input* input);
/* After each step. It stores the hash, and any keyframe that is due. */
LOCKSTEP_API lockstep_status lockstep_record_step(lockstep_recorder* recorder);
/* Puts a note on the timeline. `text` may be NULL. */
LOCKSTEP_API lockstep_status lockstep_record_marker(lockstep_recorder* recorder, const char* name,
                                                    const char* text);

/* Reading, playing and verifying
 * ------------------------------------------------------------------------------- */

typedef struct lockstep_replay lockstep_replay;
typedef struct lockstep_player lockstep_player;

typedef struct lockstep_replay_info {
    const char* game;
    const char* version;
    const lockstep_setup* setup;
    const lockstep_control* controls; /* It ends with one that has no name. */
    uint32_t tick_rate;
    uint32_t first_tick, last_tick;
    lockstep_bool complete; /* If not, it is what a crash has left. */
} lockstep_replay_info;

LOCKSTEP_API lockstep_replay* lockstep_open(const char* path);
/* It lasts as long as the handle. */
LOCKSTEP_API const lockstep_replay_info* lockstep_info(lockstep_replay* replay);
/* The input that leads from `tick` to the next. It lasts until the next call on this handle. */
LOCKSTEP_API const lockstep_input* lockstep_read_input(lockstep_replay* replay, uint32_t tick);
LOCKSTEP_API lockstep_status lockstep_read_hash(lockstep_replay* replay, uint32_t tick, uint64_t* hash);

/* Plays all of it, and compares every hash. If it differs or the game fails, `tick` gets the first such tick,
 * unless it is NULL. */
LOCKSTEP_API lockstep_status lockstep_verify(lockstep_game* game, lockstep_replay* replay, uint32_t* tick);

/* Puts the game in the state of the replay's first tick. */
LOCKSTEP_API lockstep_player* lockstep_play(lockstep_game* game, lockstep_replay* replay);
/* Puts the game in the state of `tick`: by one step if that is the next, and otherwise from a keyframe or
 * from the start. It differs if the last stored hash up to that tick is not met. */
LOCKSTEP_API lockstep_status lockstep_seek(lockstep_player* player, uint32_t tick);

/* Network play
 * ------------------------------------------------------------------------------------------------- */

typedef struct lockstep_session lockstep_session;

typedef struct lockstep_session_options {
    size_t size;
    /* "HOST:PORT" over ENet. A host listens there, and port 0 picks a free one. Leave it out to use `send`.
     */
    const char* address;
    const char* name;
    const char* password;  /* NULL for none. A host refuses "", so that a blank field opens no match. */
    const char* record_to; /* A host also writes the bundle of each desync beside it. */
    lockstep_bool
        predict; /* Runs ahead of the others' input, and rolls back. The game must be able to load. */
    lockstep_bool spectate; /* Takes no slot. */
    uint32_t timeout_ms;    /* By default 10 seconds. */
    uint32_t start_with;    /* For a host: the players to wait for. By default, one for each slot. */
    uint32_t last_tick;     /* For a host: where the match ends. By default, nowhere. */
    uint32_t speed;         /* For a host: a multiple of the tick rate, for unattended matches. */

    void* user;
    /* Writes a local player's controls for `tick` over those of the last. It is called for each in turn, and
     * may call lockstep_add_command. */
    void (*input)(void* user, uint32_t tick, uint32_t slot, int32_t* values);
    /* Your own transport, for datagrams of up to 1,200 bytes. It may lose, repeat and reorder them. A
     * client's only peer is 0. */
    void (*send)(void* user, uint64_t peer, const void* bytes, size_t count);
    /* A host is done with this peer. It may be NULL. */
    void (*hang_up)(void* user, uint64_t peer);
    /* Microseconds from any origin, which never go back. By default the system's. */
    int64_t (*clock)(void* user);

    uint32_t local_players;  /* Each gets a slot. By default 1. */
    uint32_t input_delay;    /* See lockstep_set_input_delay. */
    uint32_t max_prediction; /* The most ticks to show on a guess. By default 64, which is the limit. */
    /* For a host: input that is more than `deadline_ms` late is replaced by the last. By default all wait. */
    lockstep_bool has_deadline;
    uint32_t deadline_ms;
    uint32_t grace_ms; /* For a host: how long a lost player's slot is kept. By default a minute. */
    /* Keeps the slot's secret for the next start after a crash. By default `record_to` with ".ticket" added.
     */
    const char* ticket_file;
    /* Guesses another player's controls, over those last known, which are `age` ticks old. By default they
     * hold. It is asked many times for one tick, and must give the same for the same. */
    void (*guess)(void* user, uint32_t tick, uint32_t slot, uint32_t age, int32_t* values);
} lockstep_session_options;

typedef struct lockstep_session_state {
    lockstep_bool playing; /* The game has a state to draw. */
    lockstep_bool paused;
    lockstep_bool over;   /* Nothing more will happen, so close the session. */
    lockstep_bool failed; /* It did not end in good order. */
    const char* ending;   /* Why it is over, or "". It may quote a peer. */
    int32_t slot;         /* -1 while there is none. */
    uint32_t tick;        /* That of the game's state, which under prediction is a guess. */
    float blend;          /* How far the time is from that tick to the next, from 0 to 1. */
    uint32_t confirmed_tick;
    uint64_t confirmed_hash;
    uint32_t desyncs;
    uint32_t round_trip_ms;
    uint64_t rollbacks;
    uint16_t port;              /* On which a host over ENet listens. */
    lockstep_bool reconnecting; /* It was lost, its slot is kept, and it is not back yet. */
    const char* reason;         /* The ending in one word, such as "wrong_password" or "full", or "". */
    uint32_t waiting_for;       /* A bit for each slot whose input the match waits for. */
    uint32_t slot_count;
    const uint32_t* slots; /* Those of the local players. `slot` is the first. */
    /* Why the recording or the ticket cannot be written, or "". The match goes on. */
    const char* write_error;

    /* With `round_trip_ms` and `rollbacks`, these are for a network graph. A host gives its worst path to a
     * player. */
    uint32_t silence_ms; /* Since the server was last heard. */
    float jitter_ms;
    float loss;               /* Of late, from 0 to 1. */
    uint32_t input_delay;     /* In ticks, with what `max_prediction` adds. */
    uint32_t predicted_ticks; /* Of those shown now, the ones that are played on a guess. */
    uint32_t rollback_depth;  /* The steps that this update did again. */
    uint64_t steps;
    uint64_t stalled_ticks;
    uint64_t replaced_inputs;            /* They missed the deadline. */
    uint64_t bytes_sent, bytes_received; /* To and from the other machines. */
} lockstep_session_state;

LOCKSTEP_API lockstep_session* lockstep_host(lockstep_game* game, const lockstep_setup* setup,
                                             const lockstep_session_options* options);
/* With your own transport, call it once that has connected. */
LOCKSTEP_API lockstep_session* lockstep_join(lockstep_game* game, const lockstep_session_options* options);

/* Call it on every frame. It exchanges datagrams, steps the game as often as is due, and leaves it in the
 * state to draw. Over ENet it first waits up to `wait_ms` for a datagram. The result lasts until the next
 * call. */
LOCKSTEP_API const lockstep_session_state* lockstep_update(lockstep_session* session, uint32_t wait_ms);

/* Goes with this player's next input. */
LOCKSTEP_API lockstep_status lockstep_add_command(lockstep_session* session, const void* bytes, size_t count);
/* Under prediction, the ticks from an input until it is shown, and otherwise the least such delay. At
 * most 30. */
LOCKSTEP_API lockstep_status lockstep_set_input_delay(lockstep_session* session, uint32_t ticks);
LOCKSTEP_API lockstep_status lockstep_pause(lockstep_session* session, lockstep_bool paused);
/* A client gives up its slot, and a host ends the match. Go on updating until it is over. Without this,
 * lockstep_close sends one goodbye over ENet and none over your own transport, and those who miss it wait out
 * the timeout. */
LOCKSTEP_API lockstep_status lockstep_leave(lockstep_session* session);

/* What your own transport has to tell. A host numbers its peers from 1, and never uses a number again. A
 * client that is over with `reconnecting` set goes on once it is told of a new connection. */
LOCKSTEP_API lockstep_status lockstep_connected(lockstep_session* session, uint64_t peer);
LOCKSTEP_API lockstep_status lockstep_received(lockstep_session* session, uint64_t peer, const void* bytes,
                                               size_t count);
LOCKSTEP_API lockstep_status lockstep_disconnected(lockstep_session* session, uint64_t peer);

#ifdef __cplusplus
}
#endif

#include <lockstep/walk.h>

#endif
