/*
 * Abilities, auras, triggers and items as the simulation reads them: each member of the public def,
 * converted to integers, with references as numbers. What is optional and unset is negative.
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
} fr_effect;

typedef struct fr_area {
    fray_shape shape;
    fr_length radius;
    fr_fixed angle;
    fr_length length;
    fr_length width;
    fray_affects affects; /* never DEFAULT */
} fr_area;

typedef struct fr_ability {
    fray_target target;
    fr_length range;
    const fr_area *area;
    fr_length projectile_speed;
    fr_fixed mp_cost;
    fr_fixed ep_cost;
    fr_time cast_time;
    fr_time channel_time;
    fr_time channel_period;
    fr_time charge_time;
    fr_fixed charge_minimum;
    fr_time cooldown;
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
    /* What it does to its target, judged by its effects. Both or neither can be true. */
    bool harms;
    bool helps;
    uint32_t effect_types; /* its own and those of the auras it applies */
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
    uint32_t effect_types;
} fr_aura;

typedef struct fr_item {
    fray_def ability;
    const fr_expr *const *action;
    size_t action_count;
    bool reusable;
    const char *slot;
    fray_def aura;
} fr_item;

#endif
