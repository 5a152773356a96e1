/* A state with each kind of field. The same walk is compiled as C, in kinds.c, and as C++. */
#ifndef LOCKSTEP_TEST_KINDS_H
#define LOCKSTEP_TEST_KINDS_H

#include <lockstep/lockstep.h>

/* NOLINTBEGIN: it is C */
enum Tone { LOW, HIGH = 0x10000 };

struct Kinds {
    lockstep_bool flag;
    char letter;
    signed char tiny;
    unsigned short small[3];
    long wide;
    float ratio;
    double far_off;
    int32_t place;
    enum Tone tone;
    unsigned bit : 1;
    char name[8];
    int first, second[2];
    int* stray;
};

static inline void walk_kinds(struct Kinds* it, lockstep_walk* w) {
    static const lockstep_member table[] = {
        LOCKSTEP_MEMBER(struct Kinds, first), LOCKSTEP_MEMBER(struct Kinds, second), {NULL}};
    LOCKSTEP_MEMBERS(w, it, flag, letter, tiny, small, wide, ratio);
    LOCKSTEP_FIELD(w, "far", &it->far_off);
    LOCKSTEP_FIXED_MEMBERS(w, it, place);
    LOCKSTEP_MEMBERS(w, it, tone);
    it->bit = lockstep_value(w, "bit", it->bit) != 0;
    lockstep_text(w, "name", it->name, sizeof it->name);
    lockstep_begin(w, "table");
    lockstep_table(w, it, table);
    lockstep_end(w);
}
/* NOLINTEND */

#ifdef __cplusplus
extern "C"
#endif
    void
    walk_kinds_in_c(void* kinds, lockstep_walk* w);

#endif
