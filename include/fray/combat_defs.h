/*
 * Definitions of abilities, auras, triggers and items.
 *
 * A member has the name and meaning of its content key: docs/content-reference.md describes each.
 * Definitions refer to each other by id. A list is a pointer followed by its count.
 */
#ifndef FRAY_COMBAT_DEFS_H
#define FRAY_COMBAT_DEFS_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_AURA_EFFECTS 8

typedef enum fray_effect_type {
    /* In abilities and triggers. */
    FRAY_EFFECT_DAMAGE,
    FRAY_EFFECT_HEAL,
    FRAY_EFFECT_RESTORE_MP,
    FRAY_EFFECT_RESTORE_EP,
    FRAY_EFFECT_AURA,
    FRAY_EFFECT_DISPEL,
    FRAY_EFFECT_TAUNT,
    FRAY_EFFECT_INTERRUPT,
    FRAY_EFFECT_TELEPORT,
    FRAY_EFFECT_DASH,
    FRAY_EFFECT_KNOCKBACK,
    FRAY_EFFECT_SUMMON,
    FRAY_EFFECT_EMOTION,
    /* In auras. */
    FRAY_EFFECT_PERIODIC_DAMAGE,
    FRAY_EFFECT_PERIODIC_HEAL,
    FRAY_EFFECT_STAT,
    FRAY_EFFECT_SPEED_BOOST,
    FRAY_EFFECT_SLOW,
    FRAY_EFFECT_STUN,
    FRAY_EFFECT_ROOT,
    FRAY_EFFECT_ABSORB,

    /* In abilities and triggers. */
    FRAY_EFFECT_RESTORE,
    FRAY_EFFECT_REMOVE_AURA,
    FRAY_EFFECT_REVIVE,
    FRAY_EFFECT_THREAT,
    FRAY_EFFECT_PULL,

    /* In auras. */
    FRAY_EFFECT_BLOCK,
    FRAY_EFFECT_IMMUNE,
    FRAY_EFFECT_HIDDEN,
    FRAY_EFFECT_FLEE
} fray_effect_type;

typedef enum fray_recipient {
    FRAY_RECIPIENT_TARGET,
    FRAY_RECIPIENT_SELF
} fray_recipient;

typedef enum fray_aura_kind {
    /* For an aura: decided by its effects. For a dispel: an enemy's buffs, or a friend's
     * debuffs. */
    FRAY_AURA_DEFAULT,
    FRAY_AURA_BUFF,
    FRAY_AURA_DEBUFF
} fray_aura_kind;

typedef struct fray_effect_def {
    size_t struct_size;
    fray_effect_type type;
    fray_recipient on;
    double amount;
    double scaling;
    const char *attribute;
    fray_damage_type damage_type;
    const char *school;
    const char *aura;
    fray_aura_kind removes;
    int32_t count;
    double distance;
    const char *mob;
    double duration;
    fray_emotion emotion;
    double period;
    double magnitude;
    const char *stat;
    double add;
    double percent;
    const char *resource;
    const char *const *tags;
    size_t tag_count;
    const char *const *schools;
    size_t school_count;
    bool rewards;
    const char *condition;
    double chance;
    const fray_formula *formulas;
    size_t formula_count;
} fray_effect_def;

typedef enum fray_target {
    FRAY_TARGET_ENEMY,
    FRAY_TARGET_SELF,
    FRAY_TARGET_ALLY,
    FRAY_TARGET_ANY,
    FRAY_TARGET_GROUND,
    FRAY_TARGET_DEAD_ALLY
} fray_target;

typedef enum fray_shape {
    FRAY_SHAPE_CIRCLE,
    FRAY_SHAPE_CONE,
    FRAY_SHAPE_LINE,
    FRAY_SHAPE_CHAIN
} fray_shape;

typedef enum fray_affects {
    FRAY_AFFECTS_DEFAULT, /* enemies if any effect does harm, else allies */
    FRAY_AFFECTS_ENEMIES,
    FRAY_AFFECTS_ALLIES,
    FRAY_AFFECTS_ALL
} fray_affects;

/* A circle lies around the target. A cone or a line starts at the caster and points at it. */
typedef struct fray_area_def {
    size_t struct_size;
    fray_shape shape;
    double radius;
    double angle; /* degrees, from edge to edge */
    double length;
    double width;
    fray_affects affects;
    double falloff;
    double duration;
    double period;
    int32_t max_targets;
    bool follows;
} fray_area_def;

typedef struct fray_cost_def {
    size_t struct_size;
    const char *resource;
    double amount;
    const fray_formula *formulas;
    size_t formula_count;
} fray_cost_def;

typedef struct fray_ability_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *description;
    const char *icon;
    const char *sound;
    const char *graphic;
    fray_target target;
    double range; /* 0 is melee reach */
    const fray_area_def *area;
    double projectile_speed;
    double mp_cost;
    double ep_cost;
    double cast_time;
    double channel_time;
    double channel_period;
    double charge_time;
    double charge_minimum;
    double cooldown;
    bool off_global_cooldown;
    bool while_moving;
    const char *condition;
    const fray_effect_def *effects;
    size_t effect_count;
    const char *telegraph;
    const char *const *countered_by;
    size_t countered_by_count;
    double active;
    double recovery;
    const fray_custom *custom;
    size_t custom_count;
    const fray_cost_def *cost;
    size_t cost_count;
    const char *const *tags;
    size_t tag_count;
    int32_t charges;
    const char *cooldown_group;
    const fray_formula *formulas;
    size_t formula_count;
    double score;
    const char *refusal;
} fray_ability_def;

typedef enum fray_trigger_type {
    FRAY_TRIGGER_AGGRO,
    FRAY_TRIGGER_HIT,
    FRAY_TRIGGER_DAMAGED,
    FRAY_TRIGGER_HEALTH_BELOW,
    FRAY_TRIGGER_TIMER,
    FRAY_TRIGGER_KILL,
    FRAY_TRIGGER_DEATH,
    FRAY_TRIGGER_EVADE,
    FRAY_TRIGGER_CAST,
    FRAY_TRIGGER_HEALED,
    FRAY_TRIGGER_MISSED,
    FRAY_TRIGGER_AVOIDED,
    FRAY_TRIGGER_RESPAWN,
    FRAY_TRIGGER_ENTER,
    FRAY_TRIGGER_LEVEL_UP
} fray_trigger_type;

typedef enum fray_trigger_target {
    FRAY_TRIGGER_ON_SELF,
    FRAY_TRIGGER_ON_OTHER,
    FRAY_TRIGGER_ON_CREDITED
} fray_trigger_target;

typedef struct fray_trigger_def {
    size_t struct_size;
    fray_trigger_type on;
    fray_trigger_target target;
    const char *condition;
    double chance;
    double cooldown;
    double threshold;
    double interval;
    const fray_effect_def *effects;
    size_t effect_count;
    const char *const *action;
    size_t action_count;
    const fray_formula *formulas;
    size_t formula_count;
    const fray_rect_3d *region;
} fray_trigger_def;

/* What ends an aura early. */
typedef enum fray_aura_end {
    FRAY_ENDS_ON_DAMAGED,
    FRAY_ENDS_ON_HIT,
    FRAY_ENDS_ON_CAST,
    FRAY_ENDS_ON_MOVE,
    FRAY_ENDS_ON_COMBAT
} fray_aura_end;

typedef struct fray_aura_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *description;
    const char *icon;
    double duration; /* 0 lasts until removed */
    int32_t max_stacks;
    const char *group;
    fray_aura_kind kind;
    bool dispellable;
    const fray_effect_def *effects;
    size_t effect_count;
    const fray_trigger_def *triggers;
    size_t trigger_count;
    const fray_custom *custom;
    size_t custom_count;
    const char *const *tags;
    size_t tag_count;
    const fray_aura_end *ends_on;
    size_t ends_on_count;
    const char *lasts_while;
    int32_t charges;
    bool keeps_through_death;
    const fray_formula *formulas;
    size_t formula_count;
} fray_aura_def;

typedef struct fray_item_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *description;
    const char *icon;
    const char *ability;
    const char *const *action;
    size_t action_count;
    bool reusable;
    const char *slot;
    const char *aura;
    const fray_custom *custom;
    size_t custom_count;
    const char *plural;
    const fray_named_number *stats;
    size_t stat_count;
    const char *attack;
    const char *condition;
    const char *refusal;
    int32_t price;
    bool bound;
} fray_item_def;

/* A pool of the world's own, beside HP, MP and EP. */
typedef struct fray_resource_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *color;
    double max;
    double start;
    double regen;
    double combat_regen; /* FRAY_SAME_REGEN for that of `regen` */
    const fray_custom *custom;
    size_t custom_count;
} fray_resource_def;

/* A rate can be negative, so FRAY_UNSET cannot stand for one that is not given. */
#define FRAY_SAME_REGEN (-1000000000)

/* A stat whose base value is worked out from others. */
typedef struct fray_stat_def {
    size_t struct_size;
    const char *id;
    const char *formula;
    const fray_custom *custom;
    size_t custom_count;
} fray_stat_def;

FRAY_DEFAULTS(fray_resource_def, fray_resource_defaults);
FRAY_DEFAULTS(fray_stat_def, fray_stat_defaults);
FRAY_DEFAULTS(fray_cost_def, fray_cost_defaults);
FRAY_DEFAULTS(fray_effect_def, fray_effect_defaults);
FRAY_DEFAULTS(fray_area_def, fray_area_defaults);
FRAY_DEFAULTS(fray_ability_def, fray_ability_defaults);
FRAY_DEFAULTS(fray_trigger_def, fray_trigger_defaults);
FRAY_DEFAULTS(fray_aura_def, fray_aura_defaults);
FRAY_DEFAULTS(fray_item_def, fray_item_defaults);

FRAY_END_DECLS

#endif
