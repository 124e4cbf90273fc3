/*
 * What a predictor can foresee of an ability. It never has a formula's text: each capture tells it
 * what the formula comes to. That holds only for a steady formula, which reads nothing but the
 * caster's stats, auras, flags and equipment, and only until one of those changes.
 */
#ifndef FR_PREDICT_FORESIGHT_H
#define FR_PREDICT_FORESIGHT_H

#include "defs/defs.h"

#define FR_AURA_CHANGES                                                    \
    (FR_EFFECT_BIT(FRAY_EFFECT_AURA) | FR_EFFECT_BIT(FRAY_EFFECT_DISPEL) | \
     FR_EFFECT_BIT(FRAY_EFFECT_REMOVE_AURA))

typedef enum fr_foresight {
    FR_FORESEES_ALL,
    FR_FORESEES_PART,   /* the cast, but not all that it does to its caster */
    FR_FORESEES_NOTHING /* not even whether it can be paid for, or when */
} fr_foresight;

/* Whether the stat is the maximum or the regeneration of a predicted pool, or a speed. */
bool fr_is_predicted_stat(const fray_defs *defs, uint32_t stat);

/* Whether the numbers of an aura's effect bear on what is predicted. */
bool fr_aura_effect_matters(const fray_defs *defs, const fr_aura *aura, const fr_effect *effect);

enum {
    FR_MAX_ABILITY_FORMULAS = 24
};

typedef struct fr_ability_plan {
    fr_foresight foresight;
    uint64_t effects; /* a bit for each that the predictor runs */
    /* Those that it needs the values of. A predictor's copy of the ability lists its own likewise.
     */
    const fr_expr *formulas[FR_MAX_ABILITY_FORMULAS];
    size_t formula_count;
} fr_ability_plan;

void fr_plan_ability(const fray_defs *defs, const fr_ability *ability, fr_ability_plan *plan);

#endif
