/*
 * The part of a world's definitions that bears on a player's own body, pools and cooldowns.
 * What abilities do to others, conditions, triggers and every name stay on the server.
 */
#ifndef FR_PREDICT_RULES_H
#define FR_PREDICT_RULES_H

#include "defs/defs.h"
#include "fray/predict.h"

/* What the rules begin with. */
typedef struct fr_terms {
    int32_t tick_rate;
    fr_zone zone; /* its size and its way of moving alone */
    uint32_t ability_count;
    uint32_t aura_count;
    uint32_t item_count;
} fr_terms;

fr_terms fr_terms_of(const fray_world *world);
fray_status fr_terms_read(const fray_predictor_def *def, fr_terms *terms);

/*
 * Makes definitions of one zone, in which abilities, auras and items have the server's numbers.
 * The caller destroys them, after a failure too.
 */
fray_status fr_rules_read(const fray_predictor_def *def, fr_terms *terms, fray_defs **defs);

#endif
