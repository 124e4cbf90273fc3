/* A creature's stats and pools, and the states that modify them. */
#ifndef FR_COMBAT_VITALS_H
#define FR_COMBAT_VITALS_H

#include "pools/pools.h"
#include "state/world.h"

typedef struct fr_vitals {

    const fr_fixed *stats; /* current: its definition's own array while nothing modifies them */
    uint8_t emotion;       /* fray_emotion */
    uint8_t rest;          /* fray_posture: standing, resting or sleeping */
    bool is_stunned : 1;
    bool is_rooted : 1;
    bool is_feared : 1;
    bool has_block : 1;    /* some abilities may be blocked */
    bool has_immunity : 1; /* from an aura */
    uint32_t total;        /* in the damage phase, its position in `totals`, from 1 */
} fr_vitals;

static inline fr_fixed fr_stat_of(const fray_world *world, fr_index index, uint32_t stat)
{
    return world->vitals[index].stats[stat];
}

/* Its definition's value, or its formula's, with its permanent changes. */
fr_fixed fr_base_stat_of(const fray_world *world, fr_index index, uint32_t stat);

static inline const fr_emotion *fr_emotion_of(const fray_world *world, fr_index index)
{
    return &world->settings->emotion[world->vitals[index].emotion];
}

/* Stunned or feared, and so unable to do anything of its own will. */
static inline bool fr_is_controlled(const fray_world *world, fr_index index)
{
    return world->vitals[index].is_stunned || world->vitals[index].is_feared;
}

fray_posture fr_posture_of(const fray_world *world, fr_index index);
fray_refusal fr_posture_order(fray_world *world, fr_index index, fray_posture posture);

/* Ends resting or sleeping. */
void fr_stand_up(fray_world *world, fr_index index);

/* Tiles a second before sprint and behaviour. `change` is boosts less slows. */
fr_length fr_speed_from(fr_fixed speed, fr_fixed multiplier, fr_fixed change, fr_fixed slowest,
                        fr_fixed emotion);

/* Works out stats, maxima, speed and regeneration again, after anything that they depend on. */
void fr_vitals_refresh(fray_world *world, fr_index index);
/* The same if it has stats with formulas, after a change to something that those can read. */
void fr_vitals_refresh_derived(fray_world *world, fr_index index);

/* Regeneration alone, after a change of combat state or posture. */
void fr_vitals_refresh_regen(fray_world *world, fr_index index);

void fr_vitals_set_emotion(fray_world *world, fr_index index, fray_emotion emotion);

/* A permanent change to a base stat. */
void fr_stat_add(fray_world *world, fr_index index, uint32_t stat, fr_fixed amount);

/* Tells movement whether it is casting, resting or fighting, after one of those changed. */
void fr_update_move_status(fray_world *world, fr_index index);

void fr_vitals_spawn(fray_world *world, fr_index index);
void fr_vitals_free(fray_world *world, fr_index index);
void fr_vitals_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
