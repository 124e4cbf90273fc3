/* Creatures, archetypes and dialogue as the simulation reads them; see defs/combat.h. */
#ifndef FR_DEFS_CREATURE_H
#define FR_DEFS_CREATURE_H

#include "defs/combat.h"
#include "fray/creature_defs.h"
#include "fray/progress.h"

enum {
    FR_BUILT_IN_POOLS = FRAY_POOL_EP + 1,
    FR_MAX_POOLS = FR_BUILT_IN_POOLS + FRAY_MAX_RESOURCES
};

typedef struct fr_archetype {
    fr_length preferred_distance;
    fr_length min_comfort_distance;
    fr_fixed emergency_retreat_threshold;
    fray_maneuver emergency_retreat_state;
    fr_time retreat_time;
    fr_time retreat_cooldown;
    fr_time attack_cooldown;
    fr_time attack_cooldown_jitter;
    fr_time retarget_interval;
    fr_fixed switch_threshold;
    fr_fixed variety_chance;
    const fray_maneuver *variety_states;
    size_t variety_state_count;
    fr_fixed variety_range_multiplier;
    fr_time variety_time;
    bool use_slots;
    fr_time unreachable_timeout;
    fr_length owner_leash_range;
    fray_specialty specialty;
    fr_fixed heal_below;
    fr_length heal_range;
    fr_time opener_time;
    const fr_expr *target_score;
    bool intercepts;
} fr_archetype;

typedef struct fr_personality {
    fray_style style;
    fray_targeting targeting;
    fr_fixed flee_at; /* negative if unset */
    fr_fixed retarget_chance;
} fr_personality;

typedef struct fr_named_number {
    const char *name;
    fr_fixed value;
} fr_named_number;

typedef struct fr_location {
    fr_length x, y, height;
    fray_def zone; /* 0 is the present one */
} fr_location;

typedef struct fr_pick {
    fray_def item; /* 0 is nothing */
    fr_fixed weight;
} fr_pick;

typedef struct fr_loot {
    fray_def item;
    fr_fixed chance;
    int32_t min_count;
    int32_t max_count;
    const fr_expr *chance_formula;
    const fr_pick *one_of;
    size_t one_of_count;
} fr_loot;

typedef struct fr_possession {
    fray_def item;
    int32_t count;
    bool equipped;
} fr_possession;

/* In the order written, with no two at the same hour. */
typedef struct fr_schedule {
    fr_fixed hour;
    fray_behavior state;
    const fr_location *location;
    const fr_position *waypoints;
    size_t waypoint_count;
} fr_schedule;

typedef struct fr_unlock {
    fray_def ability;
    int32_t level;
} fr_unlock;

typedef struct fr_shop {
    fray_def currency;
    const fray_def *sells;
    size_t sell_count;
    fr_fixed buys_at;
} fr_shop;

/* A mob or a class. */
typedef struct fr_creature {
    fray_kind kind;
    fray_def number;
    const char *name;             /* as fray_defs_name gives it; null if it has no definition */
    const fr_fixed *stats;        /* the base value of every stat */
    fr_fixed start[FR_MAX_POOLS]; /* by fray_pool; FR_FIXED_MAX is full */
    const fray_def *resources;
    size_t resource_count;
    uint32_t pools; /* a bit for each fray_pool that it has */
    /* The stats that formulas give it, each after those that it reads. Their `stats` are 0. */
    const fr_derived_stat *derived_stats;
    size_t derived_stat_count;
    fr_length radius;
    int32_t size;
    fr_time step_interval;
    bool can_fly; /* also set if it starts flying */
    bool flying;

    const fray_def *abilities; /* with its moves and its attack, each once */
    size_t ability_count;
    const fray_def *moves;
    size_t move_count;
    fray_def attack;           /* 0 only if it has no abilities */
    fr_length combat_distance; /* negative if unset; see fr_cast_range */
    fr_effect_set immunities;
    fray_defeat defeat; /* never DEFAULT */
    fr_time respawn;    /* negative if unset */
    const fray_def *auras;
    size_t aura_count;
    const fr_trigger *triggers;
    size_t trigger_count;
    const fr_loot *loot;
    size_t loot_count;
    const fr_possession *inventory;
    size_t inventory_count;
    const fr_named_number *flags;
    size_t flag_count;
    const char *faction;     /* null if unset */
    uint32_t faction_number; /* if set */

    fray_def archetype;
    const fr_archetype *tactics;       /* that archetype, or "melee", or the defaults; never null */
    const fr_personality *personality; /* never null */
    fray_temper temper;
    fray_behavior behavior;
    fray_emotion emotion;
    const fr_position *waypoints;
    size_t waypoint_count;
    const fr_box *home;
    const fr_position *flee_from;
    fr_length aggro_range;
    fr_length detection_range;
    fr_length leash_range;
    fr_time reaction_time;
    fr_time flee_time;
    const char *group;
    fray_role role;
    fray_stance stance;
    const fr_schedule *schedule;
    size_t schedule_count;
    fray_def dialogue;
    bool boss;
    int32_t level;
    fr_fixed experience;
    const fr_expr *experience_formula;
    const fr_unlock *unlocks;
    size_t unlock_count;
    fray_def counts_as;
    const fr_shop *shop;
    bool bank;
} fr_creature;

typedef struct fr_choice {
    const char *text;
    const fr_expr *condition;
    const fr_expr *const *action;
    size_t action_count;
    int32_t next; /* a position in the dialogue's nodes, or -1 to end */
    const char *refusal;
} fr_choice;

typedef struct fr_node {
    const char *id;
    const char *text;
    const fr_choice *choices; /* at most FRAY_MAX_CHOICES */
    size_t choice_count;
} fr_node;

typedef struct fr_dialogue {
    const fr_node *nodes;
    size_t node_count;
    int32_t greeting;
    bool has_quests; /* a choice starts or finishes one */
} fr_dialogue;

typedef struct fr_objective {
    fray_def kill;
    fray_def item;
    const fr_expr *condition;
    int32_t count;
    const char *flag; /* that counts the kills */
} fr_objective;

#define FR_QUEST_FLAG_PREFIX "quest."

typedef struct fr_quest {
    const fr_objective *objectives;
    size_t objective_count;
    const fr_expr *const *reward;
    size_t reward_count;
    bool repeatable;
    const char *flag; /* that holds its fray_quest_status */
} fr_quest;

#endif
