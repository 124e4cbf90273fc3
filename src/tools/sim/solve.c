/* Scans the range for a crossing, since a win rate need not rise steadily, and then bisects. */
#include "tools/sim/solve.h"

#include <math.h>

enum {
    SCAN_STEPS = 8
};

typedef struct search {
    const solve_problem *problem;
    solve_result result;
    int probe_count;
} search;

/* To about five digits of the range, so that the answer is a value that one would write. */
static double round_value(const solve_problem *problem, double value)
{
    double digits = problem->is_integer ? 0 : 4 - floor(log10(problem->high - problem->low));
    double scale = pow(10, fmin(fmax(digits, 0), 6));
    return fmin(fmax(round(value * scale) / scale, problem->low), problem->high);
}

static double error_of(const search *s, solve_probe probe)
{
    return probe.wins.rate - s->problem->target;
}

static bool try_value(search *s, double value, solve_probe *probe)
{
    *probe = (solve_probe){.value = value};
    if (!s->problem->measure(s->problem->context, value, &probe->wins)) {
        s->result.outcome = SOLVE_STOPPED;
        return false;
    }
    if (s->probe_count++ == 0 || fabs(error_of(s, *probe)) < fabs(error_of(s, s->result.best))) {
        s->result.best = *probe;
    }
    return true;
}

/* Nearer than this, a further probe would only chase noise. */
static bool is_close_enough(const search *s)
{
    estimate wins = s->result.best.wins;
    return fabs(error_of(s, s->result.best)) <= (wins.high - wins.low) / 8;
}

static bool straddle(const search *s, solve_probe a, solve_probe b)
{
    return (error_of(s, a) < 0) != (error_of(s, b) < 0);
}

/* Leaves the first crossing in `before` and `after`, and says whether there is one. */
static bool scan(search *s)
{
    const solve_problem *problem = s->problem;
    solve_result *result = &s->result;
    if (!try_value(s, problem->low, &result->after)) {
        return false;
    }
    for (int step = 1; step <= SCAN_STEPS && !is_close_enough(s); step++) {
        double value =
            round_value(problem, problem->low + (problem->high - problem->low) * step / SCAN_STEPS);
        if (value <= result->after.value) {
            continue;
        }
        result->before = result->after;
        if (!try_value(s, value, &result->after)) {
            return false;
        }
        if (straddle(s, result->before, result->after)) {
            return true;
        }
    }
    return false;
}

static void bisect(search *s)
{
    solve_result *result = &s->result;
    result->outcome = SOLVE_JUMPS;
    while (s->probe_count < SOLVE_MAX_PROBES && !is_close_enough(s)) {
        double value = round_value(s->problem, (result->before.value + result->after.value) / 2);
        solve_probe middle;
        if (value <= result->before.value || value >= result->after.value ||
            !try_value(s, value, &middle)) {
            return;
        }
        *(straddle(s, result->before, middle) ? &result->after : &result->before) = middle;
    }
}

solve_result solve(const solve_problem *problem)
{
    search s = {.problem = problem, .result.outcome = SOLVE_OUT_OF_RANGE};
    if (scan(&s)) {
        bisect(&s);
    }
    estimate best = s.result.best.wins;
    if (s.result.outcome != SOLVE_STOPPED && best.low <= problem->target &&
        problem->target <= best.high) {
        s.result.outcome = SOLVE_FOUND;
    }
    return s.result;
}
