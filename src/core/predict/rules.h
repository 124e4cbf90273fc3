/*
 * The rules: the part of a world's definitions that affects a player's own body, pools and
 * cooldowns. What abilities do to others, conditions, formulas, triggers and names stay on the
 * server.
 */
#ifndef FR_PREDICT_RULES_H
#define FR_PREDICT_RULES_H

#include "defs/defs.h"
#include "fray/predict.h"

/* The start of the rules, which is all that an interpolator or a capture needs. */
typedef struct fr_rules_header {
    int32_t tick_rate;
    fr_zone zone; /* only its numbers and flags */
    uint32_t ability_count;
    uint32_t aura_count;
    uint32_t item_count;
    uint32_t resource_count;
    const uint8_t *foresights; /* an fr_foresight for each ability; only after fr_rules_read */
} fr_rules_header;

fr_rules_header fr_rules_header_of(const fray_world *world);
fray_status fr_rules_header_read(const fray_predictor_def *def, fr_rules_header *header);

/*
 * Makes definitions of one zone, in which abilities, auras and items have the server's numbers.
 * The caller destroys them, after a failure too.
 */
fray_status fr_rules_read(const fray_predictor_def *def, fr_rules_header *header, fray_defs **defs);

#endif
