/*
 * A real world with only the player in it. Predicting means restoring a capture into it and
 * stepping it, so no game rule is written twice.
 */
#ifndef FR_PREDICT_REPLICA_H
#define FR_PREDICT_REPLICA_H

#include "combat/vitals.h"
#include "predict/capture.h"

/* It points into itself, so it must not move. */
typedef struct fr_replica {
    fr_rules_header header;
    fray_defs *defs;
    fray_world *world;
    fray_entity player;
    fr_index index;
    fr_creature creature; /* the player's definition, which knows every ability */
    fr_fixed *stats;      /* that definition's */
    uint32_t sequence;    /* its own count of inputs, which a replay never rewinds */

    /* By ability: false while it has formulas whose values the last capture did not give. */
    bool *has_values;
    bool *has_formulas;
    bool are_values_stale;  /* something that they may read has changed since the capture */
    bool has_derived_stats; /* as in the capture */
    bool awaits_server;     /* it has met what it cannot foresee, and runs no cast after that */
} fr_replica;

/* Starts from all zeros. After a failure it must still be destroyed. */
fray_status fr_replica_create(fr_replica *replica, const fray_predictor_def *def);
void fr_replica_destroy(fr_replica *replica);

void fr_replica_restore(fr_replica *replica, const fr_capture *capture);

/* One tick, with an input and those of its orders that can be predicted. */
fray_status fr_replica_step(fr_replica *replica, const fray_input *input);

/* Whether the order starts a cast that moving would cancel. */
bool fr_replica_is_stationary_cast(const fr_replica *replica, const fray_order *order);

static inline bool fr_replica_is_for_ground(const fr_replica *replica, fray_def ability)
{
    return ability && fr_defs_ability(replica->defs, ability)->target == FRAY_TARGET_GROUND;
}

static inline bool fr_replica_is_feared(const fr_replica *replica)
{
    return replica->world->vitals[replica->index].is_feared;
}

static inline const fr_body *fr_replica_body(const fr_replica *replica)
{
    return &replica->world->bodies[replica->index];
}

#endif
