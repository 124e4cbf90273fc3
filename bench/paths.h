/* The two sides of the paths benchmark, on one map. Times are seconds of CPU. */
#ifndef BENCH_PATHS_H
#define BENCH_PATHS_H

#include "space/moving_ai.h"

/* The peer is slow, so it runs one row in this many, and is compared on those. */
#define PATHS_SAMPLE_STRIDE 10
#define PATHS_CHASES 10000

/* The first five are for one path. */
typedef struct paths_result {
    double sampled_row;
    double chase;
    double row;         /* over every row */
    double first_row;   /* the same the first time, when nothing is known yet */
    double unreachable; /* to the nearest point of a goal that cannot be reached */
    double door;        /* opening one, and finding the first path after that */
    double setup;       /* making the world */
    size_t bytes;       /* of the whole world, after every path */
    size_t wrong;       /* rows whose path is not legal, or not as long as listed */
} paths_result;

/* Also fills `chases`, which has room for PATHS_CHASES. */
paths_result paths_run_fray(const moving_ai_map *map, moving_ai_row *chases);

/* Opening or shutting one tile of a generated map of the largest size, and the next path. */
typedef struct paths_toggles {
    double door; /* between two rooms */
    double gate; /* the only way between the halves of the map */
} paths_toggles;

paths_toggles paths_toggle_doors(void);

/* Gives only `sampled_row` and `chase`. */
paths_result paths_run_peer(const moving_ai_map *map, const moving_ai_row *chases);

#endif
