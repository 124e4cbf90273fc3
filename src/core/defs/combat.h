/*
 * Abilities, auras, triggers and items as the simulation reads them: each member of the public def,
 * converted to integers, with references as numbers. What is optional and unset is negative.
 *
 * Beside a number that may be a formula is that formula, or null. The number is then 1, or -1 if
 * the formula begins with a minus: enough to tell that an ability takes time, or an aura harms.
 */
#ifndef FR_DEFS_COMBAT_H
#define FR_DEFS_COMBAT_H

#include "base/fixed.h"
#include "defs/effect_types.h"

typedef struct fr_expr fr_expr;

/* The built-in stats. A world's attributes and then its schools' resistances follow them. */
typedef enum fr_stat {
    FR_STAT_HP_MAX, /* these six are in the order of fray_pool */
    FR_STAT_MP_MAX,
    FR_STAT_EP_MAX,
    FR_STAT_HP_REGEN,
    FR_STAT_MP_REGEN,
    FR_STAT_EP_REGEN,
    FR_STAT_ARMOR,
    FR_STAT_MAGIC_RESIST,
    FR_STAT_SPEED,
    FR_STAT_SPEED_MULTIPLIER,
    FR_STAT_ACCURACY,
    FR_STAT_CRIT_CHANCE,
    FR_STAT_CRIT_MULTIPLIER,
    FR_STAT_BUILT_IN_COUNT
} fr_stat;

#define FR_NO_STAT UINT32_MAX

/* Numbers of tags or of schools. */
typedef struct fr_number_list {
    const uint32_t *items;
    size_t count;
} fr_number_list;

static inline bool fr_list_has(fr_number_list list, uint32_t number)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i] == number) {
            return true;
        }
    }
    return false;
}

static inline bool fr_lists_meet(fr_number_list a, fr_number_list b)
{
    for (size_t i = 0; i < a.count; i++) {
        if (fr_list_has(b, a.items[i])) {
            return true;
        }
    }
    return false;
}

typedef struct fr_effect {
    fray_effect_type type;
    fray_recipient on;
    fr_fixed amount;
    fr_fixed scaling;
    fray_damage_type damage_type; /* never DEFAULT */
    fray_def aura;
    fray_aura_kind removes;
    int32_t count;
    fr_length distance;
    fray_def mob;
    fray_emotion emotion;
    /* These three are stats, or FR_NO_STAT. */
    uint32_t attribute;
    uint32_t resistance; /* of its school */
    uint32_t stat;
    fr_time duration;
    fr_time period;
    fr_fixed magnitude;
    fr_fixed add;
    fr_fixed percent;
    fray_pool pool;
    bool rewards;
    fr_number_list tags;
    fr_number_list resistances; /* of its `schools` */
    const fr_expr *condition;
    fr_fixed chance;

    const fr_expr *amount_formula, *count_formula, *distance_formula, *duration_formula;
    const fr_expr *magnitude_formula, *add_formula, *percent_formula, *chance_formula;
} fr_effect;

typedef struct fr_area {
    fray_shape shape;
    fr_length radius;
    fr_fixed angle;
    fr_length length;
    fr_length width;
    fray_affects affects; /* never DEFAULT */
    fr_fixed falloff;
    fr_time duration; /* 0 hits once */
    fr_time period;
    int32_t max_targets; /* negative for no limit */
    bool follows;
} fr_area;

typedef struct fr_cost {
    fray_pool pool;
    fr_fixed amount;
    const fr_expr *amount_formula;
} fr_cost;

typedef struct fr_ability {
    fray_target target;
    fr_length range;
    const fr_area *area;
    fr_length projectile_speed;
    fr_fixed mp_cost;
    fr_fixed ep_cost;
    const fr_cost *cost; /* all of its costs: those two as well */
    size_t cost_count;
    fr_time cast_time;
    fr_time channel_time;
    fr_time channel_period;
    fr_time charge_time;
    fr_fixed charge_minimum;
    fr_time cooldown;
    int32_t charges;
    fray_def cooldown_group; /* the first ability of its group, or 0 */
    bool off_global_cooldown;
    bool while_moving; /* also set for a telegraphed attack */
    const fr_expr *condition;
    const fr_effect *effects;
    size_t effect_count;
    const fray_def *countered_by; /* any makes it a telegraphed attack */
    size_t countered_by_count;
    fr_time active; /* any makes it a defence */
    fr_time recovery;
    const char *telegraph;
    const char *sound;
    const char *graphic;
    fr_number_list tags;
    const fr_expr *mp_cost_formula, *ep_cost_formula, *cast_time_formula, *cooldown_formula;
    /* What it does to its target, judged by its effects. Both or neither can be true. */
    bool harms;
    bool helps;
    fr_effect_set effect_types; /* its own and those of the auras it applies */
    fr_fixed score;             /* negative if unset */
    const fr_expr *score_formula;
    const char *refusal;
} fr_ability;

typedef struct fr_trigger {
    fray_trigger_type on;
    fray_trigger_target target;
    const fr_expr *condition;
    fr_fixed chance;
    fr_time cooldown;
    fr_fixed threshold;
    fr_time interval;
    const fr_effect *effects;
    size_t effect_count;
    const fr_expr *const *action;
    size_t action_count;
    const fr_expr *chance_formula;
    const fr_box *region; /* of a zone's `enter` trigger, or null */
} fr_trigger;

typedef struct fr_aura {
    fr_time duration;
    int32_t max_stacks;
    fray_aura_kind kind; /* never DEFAULT */
    bool dispellable;
    const fr_effect *effects;
    size_t effect_count;
    const fr_trigger *triggers;
    size_t trigger_count;
    fray_def group; /* the first aura of its group, or 0 */
    fr_effect_set effect_types;
    fr_number_list tags;
    uint8_t ends_on; /* a bit for each fray_aura_end */
    bool keeps_through_death;
    int32_t charges; /* negative for no limit */
    const fr_expr *lasts_while;
    const fr_expr *duration_formula;
    bool
        has_extra_values; /* its instances keep more than one number an effect: see combat/aura.h */
} fr_aura;

typedef struct fr_stat_bonus {
    uint32_t stat;
    fr_fixed amount;
} fr_stat_bonus;

typedef struct fr_item {
    fray_def ability;
    const fr_expr *const *action;
    size_t action_count;
    bool reusable;
    const char *slot;
    fray_def aura;
    int32_t places; /* how many things its slot holds */
    const fr_stat_bonus *bonuses;
    size_t bonus_count;
    fray_def attack;
    const fr_expr *condition;
    const char *refusal;
    int32_t price; /* negative if it has none */
    bool bound;
} fr_item;

typedef struct fr_resource {
    fr_fixed max;
    fr_fixed start;
    fr_fixed regen;
    fr_fixed combat_regen;
} fr_resource;

typedef struct fr_derived_stat {
    uint32_t stat;
    const fr_expr *formula;
} fr_derived_stat;

#endif
