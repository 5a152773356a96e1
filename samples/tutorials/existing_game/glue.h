#ifndef COMETS_GLUE_H
#define COMETS_GLUE_H

#include <lockstep/lockstep.h>

/* Comets as Lockstep sees it, with the first `rungs` of the tutorial. */
lockstep_game_def describe_comets(int rungs);

#endif
