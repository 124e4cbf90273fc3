/* A sweep is `KEY=V1,V2,...`. A variant is one combination of values from several sweeps. */
#ifndef TOOLS_SIM_SWEEP_H
#define TOOLS_SIM_SWEEP_H

#include <stdbool.h>
#include <stddef.h>

enum {
    SWEEP_MAX_VARIANTS = 4096
};

/*
 * How many values it lists, or 0 unless it has a key and no empty value. Commas within quotes,
 * brackets or braces belong to a value.
 */
size_t sweep_value_count(const char *sweep);

/* The number of combinations. Each sweep must have values. Anything above SWEEP_MAX_VARIANTS stands
 * for "too many". */
size_t sweep_variant_count(const char *const *sweeps, size_t count);

/*
 * Fills `overrides` with a `KEY=VALUE` for each sweep; the last sweep varies fastest. False
 * without memory. Either way the caller frees each.
 */
bool sweep_variant(const char *const *sweeps, size_t count, size_t variant, char **overrides);

#endif
