/* Searches a range of values for the one that gives a win rate. */
#ifndef TOOLS_SIM_SOLVE_H
#define TOOLS_SIM_SOLVE_H

#include "tools/sim/summary.h"

enum {
    SOLVE_MAX_PROBES = 24
};

typedef struct solve_problem {
    double low, high;
    bool is_integer; /* only whole values can be tried */
    double target;
    /* Measures the win rate at a value, never the same one twice. False stops the search. */
    bool (*measure)(void *context, double value, estimate *wins);
    void *context;
} solve_problem;

typedef struct solve_probe {
    double value;
    estimate wins;
} solve_probe;

typedef enum solve_outcome {
    SOLVE_FOUND,        /* the target lies within the best probe's interval */
    SOLVE_OUT_OF_RANGE, /* every probe is on one side of it */
    SOLVE_JUMPS,        /* the rate leaps over it between `before` and `after` */
    SOLVE_STOPPED
} solve_outcome;

typedef struct solve_result {
    solve_outcome outcome;
    solve_probe best; /* the nearest to the target */
    solve_probe before, after;
} solve_result;

solve_result solve(const solve_problem *problem);

#endif
