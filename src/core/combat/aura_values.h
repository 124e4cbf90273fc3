/*
 * The numbers that an aura instance keeps in `amounts`. All are read once, when it is applied.
 *
 * First comes one for each effect: a pulse, what is left of a shield, or what the effect's formula
 * gave. Only an aura with `has_extra_values` goes on, with each effect's `percent` and then these.
 */
#ifndef FR_COMBAT_AURA_VALUES_H
#define FR_COMBAT_AURA_VALUES_H

#include "combat/aura.h"

typedef enum fr_aura_extra {
    FR_AURA_DURATION,
    FR_AURA_CHARGES_SPENT,
    FR_AURA_SKIPPED, /* a bit for each effect whose condition or chance failed */
    FR_AURA_EXTRA_COUNT
} fr_aura_extra;

enum {
    FR_MAX_AURA_VALUES = 2 * FRAY_MAX_AURA_EFFECTS + FR_AURA_EXTRA_COUNT
};

static inline size_t fr_aura_value_count(const fr_aura *aura)
{
    return aura->has_extra_values ? 2 * aura->effect_count + FR_AURA_EXTRA_COUNT
                                  : aura->effect_count;
}

static inline size_t fr_aura_extra_at(const fr_aura *aura, fr_aura_extra extra)
{
    return 2 * aura->effect_count + extra;
}

/* How long it was applied for. */
static inline fr_time fr_aura_duration(const fr_aura *aura, const fr_fixed *values)
{
    return aura->duration_formula ? values[fr_aura_extra_at(aura, FR_AURA_DURATION)]
                                  : aura->duration;
}

/* Reads them, for one stack. Returns the types of the effects that were not skipped. */
fr_effect_set fr_aura_read_values(fray_world *world, fr_index index,
                                  const fr_aura_application *application, fr_fixed *values);

/* Takes saved ones, which may be damaged, or from before the aura was edited. */
void fr_aura_restore_values(const fr_aura *aura, const fr_fixed *saved, size_t saved_count,
                            fr_fixed *values);

/* The effect at a position, with what its formulas gave. `scratch` may be what is returned. */
const fr_effect *fr_aura_effect_at(const fr_aura *aura, const fr_fixed *values, size_t position,
                                   fr_effect *scratch);

/* Adds to what is spent of an equipment aura's shield. */
void fr_spent_shield_add(fray_world *world, fr_index index, fray_def aura, fr_fixed amount);

#endif
