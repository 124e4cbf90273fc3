/* A creature's stats and pools, and the states that modify them. */
#ifndef FR_COMBAT_VITALS_H
#define FR_COMBAT_VITALS_H

#include "combat/pools.h"
#include "world/state.h"

enum {
    FR_POOL_COUNT = FRAY_POOL_EP + 1
};

typedef struct fr_vitals {
    fr_pool pools[FR_POOL_COUNT];
    const fr_fixed *stats; /* current: its definition's own array while nothing modifies them */
    uint8_t emotion;       /* fray_emotion; after a change, call fr_vitals_refresh */
    uint8_t rest;          /* fray_posture: standing, resting or sleeping */
    bool is_stunned;
    bool is_rooted;
    uint32_t tally; /* during the damage phase, its place in the tallies, from 1 */
} fr_vitals;

static inline fr_fixed fr_stat_of(const fray_world *world, fr_index index, uint32_t stat)
{
    return world->vitals[index].stats[stat];
}

/* Its definition's value with its permanent changes. */
fr_fixed fr_base_stat_of(const fray_world *world, fr_index index, uint32_t stat);

static inline fr_drops fr_drops_of(const fray_world *world, fr_index index, fray_pool pool)
{
    return fr_pool_level(&world->vitals[index].pools[pool], world->regen_ticks);
}

static inline fr_fixed fr_level_of(const fray_world *world, fr_index index, fray_pool pool)
{
    return fr_drops_of(world, index, pool) / world->tick_rate;
}

/* From 0 to FR_ONE, rounded up: it is at or under a threshold only if it truly is. */
fr_fixed fr_hp_fraction(const fray_world *world, fr_index index);

static inline const fr_emotion *fr_emotion_of(const fray_world *world, fr_index index)
{
    return &world->settings->emotion[world->vitals[index].emotion];
}

fray_posture fr_posture_of(const fray_world *world, fr_index index);
fray_refusal fr_posture_order(fray_world *world, fr_index index, fray_posture posture);

/* Ends resting or sleeping. Movement calls it for a body that moves while `rest` is set. */
void fr_stand_up(fray_world *world, fr_index index);

/* Tiles a second before sprint and behaviour. `change` is boosts less slows. */
fr_length fr_speed_from(fr_fixed speed, fr_fixed multiplier, fr_fixed change, fr_fixed slowest,
                        fr_fixed emotion);

/* Works out stats, maxima, speed and regeneration again, after anything that they depend on. */
void fr_vitals_refresh(fray_world *world, fr_index index);
/* Regeneration alone, after a change of combat state or posture. */
void fr_vitals_refresh_regen(fray_world *world, fr_index index);

/* Adds to a pool, or takes from it. HP goes through combat/damage.h instead. */
void fr_vitals_change(fray_world *world, fr_index index, fray_pool pool, fr_fixed amount);
/* Sets a pool, within its bounds, as when loading. */
void fr_vitals_set(fray_world *world, fr_index index, fray_pool pool, fr_fixed level);
/* Every pool to its maximum, as on respawning or arriving home from an evade. */
void fr_vitals_fill(fray_world *world, fr_index index);

void fr_vitals_spawn(fray_world *world, fr_index index);
void fr_vitals_free(fray_world *world, fr_index index);
void fr_vitals_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
