/* Using abilities: the checks, cast times, channels, charges, the queue, cooldowns and defences. */
#ifndef FR_COMBAT_CAST_H
#define FR_COMBAT_CAST_H

#include "state/world.h"

typedef struct fr_cast {
    fray_def ability; /* 0 is no cast */
    fray_def item;    /* that it comes from, and uses up */
    fray_entity target;
    fr_position point; /* for a ground ability, or a cone or line aimed at no one */
    uint32_t order;    /* the id to echo if it is refused later */
    bool has_point;
    bool is_repeat; /* a swing under an attack order, which ignores the global cooldown */
    bool is_silent; /* a refusal raises no event, as for a mind's own choice */
} fr_cast;

typedef enum fr_cast_stage {
    FR_CAST_WINDING,
    FR_CAST_CHARGING,
    FR_CAST_CHANNELLING
} fr_cast_stage;

typedef struct fr_cooldown {
    fray_def ability;
    fr_time ready;
} fr_cooldown;

/* What few casters ever need. */
typedef struct fr_caster_extra {
    fr_cast queued;
    fray_def defence; /* the last one raised */
    fr_time defence_ends;
    fr_time recovery_ends;
} fr_caster_extra;

typedef struct fr_caster {
    fr_cast cast;
    fr_time started; /* the present stage */
    fr_time due;     /* its end, or the channel's next pulse */
    uint8_t stage;   /* fr_cast_stage */
    bool has_paid;
    bool is_attacking;      /* repeats its attack on its target */
    bool is_rooted_by_cast; /* the cast under way takes time and allows no moving */
    fr_time global_ready;
    FR_LIST(fr_cooldown) cooldowns;
    fr_caster_extra *extra; /* null until it is needed */
} fr_caster;

/* All zeros if it has none. */
static inline const fr_caster_extra *fr_caster_extra_of(const fr_caster *caster)
{
    static const fr_caster_extra none = {0};
    return caster->extra ? caster->extra : &none;
}

/* Makes it if need be. Null without memory. */
fr_caster_extra *fr_caster_extra_edit(fray_world *world, fr_index index);

static inline bool fr_has_queued_cast(const fr_caster *caster)
{
    return caster->extra && caster->extra->queued.ability;
}

static inline bool fr_is_casting(const fray_world *world, fr_index index)
{
    return world->casters[index].cast.ability != 0;
}

/* While true, a chase stands still: a step would cancel the cast. */
static inline bool fr_cast_holds_still(const fray_world *world, fr_index index)
{
    return world->casters[index].is_rooted_by_cast;
}

/* The ability's range for this creature, as fr_reach takes it: 0 is melee. */
fr_length fr_cast_range(const fray_world *world, fr_index index, fray_def ability);

/* When the ability is off cooldown (and a defence has recovered). The second also counts the global
 * cooldown. */
fr_time fr_cast_own_ready_time(const fray_world *world, fr_index index, fray_def ability);
fr_time fr_cast_ready_time(const fray_world *world, fr_index index, fray_def ability);

/* The checks that need no target: state, cooldown and cost. It ignores a cast that is under way. */
fray_refusal fr_cast_check_caster(const fray_world *world, fr_index index, fray_def ability);
bool fr_cast_can_afford(const fray_world *world, fr_index index, fray_def ability);
/* Whether the ability may be aimed at that creature and its condition holds; not range or sight. */
fray_refusal fr_cast_check_target(const fray_world *world, fr_index index, fray_def ability,
                                  fr_index target);

/*
 * Checks everything and starts the cast, or queues it behind the one under way. It executes in this
 * tick's cast phase at the earliest. A defence goes up at once, whatever else is being cast.
 * A self ability needs no target, and a ground ability given a target lands where that stands.
 * `not_before` is 0, or the moment within this tick at which a repeating cast fell due, so that it
 * does not drift. The caller reports a refusal.
 */
fray_refusal fr_cast_request(fray_world *world, fr_index index, const fr_cast *cast,
                             fr_time not_before);

/* Ends the cast under way, at no cost, and drops the queued one. */
void fr_cast_cancel(fray_world *world, fr_index index);

/* Makes every check except the global cooldown. Call fr_cast_aim first. */
fray_refusal fr_cast_check(const fray_world *world, fr_index index, const fr_cast *cast);
/* The checks that are made again at execution. A channel pays its costs only once. */
fray_refusal fr_cast_recheck(const fray_world *world, fr_index index, const fr_cast *cast,
                             bool has_paid);
/* Fills in the target or the point that the ability implies. */
fr_cast fr_cast_aim(const fray_world *world, fr_index index, fr_cast cast);

/* The rest is for combat's own files and the tick. */

fray_refusal fr_cast_release(fray_world *world, fr_index index);
/* Starts or ends repeating its attack on its target. */
void fr_cast_set_attacking(fray_world *world, fr_index index, bool is_attacking);
/* Runs what is due, and returns when it next needs to. */
fr_time fr_cast_advance(fray_world *world, fr_index index);

/*
 * A cooldown is the moment at which an ability can next be used. With charges banked, that lies in
 * the past: by one cooldown for each charge beyond the first. A cooldown group has one entry.
 */
void fr_cooldown_spend(fray_world *world, fr_index index, fray_def ability, fr_time at,
                       fr_time length);
/* The uses that are ready now. */
int32_t fr_cooldown_charges(const fray_world *world, fr_index index, fray_def ability);
void fr_cooldown_start(fray_world *world, fr_index index, fray_def ability, fr_time ready);
/* Every ability is ready again, with all of its charges. */
void fr_cooldowns_clear(fray_world *world, fr_index index);
fr_time fr_cooldown_end(const fray_world *world, fr_index index, fray_def ability);

/* For a saved character: when its global cooldown and its recovery from a defence end. */
void fr_caster_restore(fray_world *world, fr_index index, fr_time global_ready,
                       fr_time recovery_ends);

void fr_caster_drop_defence(fray_world *world, fr_index index);

/* Refuses if one is queued already. */
fray_refusal fr_caster_enqueue(fray_world *world, fr_index index, const fr_cast *cast);

void fr_caster_free(fray_world *world, fr_index index);
void fr_caster_archive(fr_archive *archive, fray_world *world, fr_index index);

/* Gives the reason for a refusal of this cast (see fr_give_reason), and returns the refusal. */
fray_refusal fr_cast_explain(fray_world *world, fr_index index, const fr_cast *cast,
                             fray_refusal refusal);

#endif
