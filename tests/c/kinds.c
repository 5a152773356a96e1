#include "kinds.h"

void walk_kinds_in_c(void* kinds, lockstep_walk* w) { walk_kinds(kinds, w); }
