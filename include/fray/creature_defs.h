/*
 * Definitions of creatures, their AI and their dialogue.
 *
 * A member has the name and meaning of its content key: docs/content-reference.md describes each.
 *
 * A member that ends in _3d is the member of that name with heights, for host zones. Set either:
 * the library fills in the other, and the _3d one wins if both are set.
 */
#ifndef FRAY_CREATURE_DEFS_H
#define FRAY_CREATURE_DEFS_H

#include "fray/combat_defs.h"

FRAY_BEGIN_DECLS

/* Special behaviour that an archetype adds to the attack planner's. */
typedef enum fray_specialty {
    FRAY_SPECIALTY_NONE,
    FRAY_SPECIALTY_HEALER,
    FRAY_SPECIALTY_DEFENDER,
    FRAY_SPECIALTY_ROGUE
} fray_specialty;

typedef enum fray_maneuver {
    FRAY_MANEUVER_NONE,
    FRAY_MANEUVER_ORBIT,
    FRAY_MANEUVER_FLANK,
    FRAY_MANEUVER_STRAFE,
    FRAY_MANEUVER_FLEE
} fray_maneuver;

/* The defaults are those of the built-in melee archetype, except that variety_states is empty. */
typedef struct fray_archetype_def {
    size_t struct_size;
    const char *id;
    double preferred_distance;
    double min_comfort_distance;
    double emergency_retreat_threshold;
    fray_maneuver emergency_retreat_state;
    double retreat_time;
    double retreat_cooldown;
    double attack_cooldown;
    double attack_cooldown_jitter;
    double retarget_interval;
    double switch_threshold;
    double variety_chance;
    const fray_maneuver *variety_states;
    size_t variety_state_count;
    double variety_range_multiplier;
    double variety_time;
    bool use_slots;
    double unreachable_timeout;
    double owner_leash_range;
    fray_specialty specialty;
    double heal_below;
    double heal_range;
    double opener_time;
    const fray_custom *custom;
    size_t custom_count;
    const char *target_score;
    bool intercepts;
} fray_archetype_def;

typedef enum fray_style {
    FRAY_STYLE_BALANCED,
    FRAY_STYLE_AGGRESSIVE,
    FRAY_STYLE_DEFENSIVE,
    FRAY_STYLE_CAUTIOUS,
    FRAY_STYLE_PATHETIC,
    FRAY_STYLE_BERSERKER,
    FRAY_STYLE_DETERMINED,
    FRAY_STYLE_RAMPAGING
} fray_style;

typedef enum fray_targeting {
    FRAY_TARGETING_THREAT,
    FRAY_TARGETING_RANDOM,
    FRAY_TARGETING_WEAKEST,
    FRAY_TARGETING_NEAREST
} fray_targeting;

typedef struct fray_personality_def {
    size_t struct_size;
    fray_style style;
    fray_targeting targeting;
    double flee_at;
    double retarget_chance;
} fray_personality_def;

typedef enum fray_temper {
    FRAY_TEMPER_DEFENSIVE,
    FRAY_TEMPER_AGGRESSIVE,
    FRAY_TEMPER_WATCHFUL,
    FRAY_TEMPER_TIMID
} fray_temper;

typedef enum fray_defeat {
    FRAY_DEFEAT_DEFAULT, /* the world's, or else death */
    FRAY_DEFEAT_DEATH,
    FRAY_DEFEAT_KNOCKOUT
} fray_defeat;

typedef struct fray_location {
    double x, y;
    const char *zone; /* null is the zone that the creature is in */
} fray_location;

typedef struct fray_location_3d {
    double x, y;
    const char *zone;
    double height;
} fray_location_3d;

/* One of the things that a loot entry picks from. Without an item it is nothing. */
typedef struct fray_pick_def {
    size_t struct_size;
    const char *item;
    double weight;
} fray_pick_def;

typedef struct fray_loot_def {
    size_t struct_size;
    const char *item;
    double chance;
    int32_t min_count;
    int32_t max_count;
    const fray_formula *formulas;
    size_t formula_count;
    const fray_pick_def *one_of;
    size_t one_of_count;
} fray_loot_def;

/* An item in a creature's starting inventory. */
typedef struct fray_possession_def {
    size_t struct_size;
    const char *item;
    int32_t count;
    bool equipped;
} fray_possession_def;

typedef struct fray_schedule_def {
    size_t struct_size;
    double hour;
    fray_behavior state;
    const fray_location *location;
    const fray_point *waypoints;
    size_t waypoint_count;
    const fray_location_3d *location_3d;
    const fray_point_3d *waypoints_3d;
} fray_schedule_def;

typedef struct fray_unlock {
    const char *ability;
    int32_t level;
} fray_unlock;

typedef struct fray_shop_def {
    size_t struct_size;
    const char *currency;
    const char *const *sells;
    size_t sell_count;
    double buys_at;
} fray_shop_def;

/* A mob or a player's class. */
typedef struct fray_creature_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *description;
    const char *icon;
    const char *color;

    double hp, hp_max, hp_regen;
    double mp, mp_max, mp_regen;
    double ep, ep_max, ep_regen;
    double armor;
    double magic_resist;
    double speed;
    double speed_multiplier;
    double accuracy;
    double crit_chance;
    double crit_multiplier;
    const fray_named_number *attributes;
    size_t attribute_count;
    const fray_named_number *resistances;
    size_t resistance_count;

    double radius;
    int32_t size;
    double step_interval;
    bool can_fly;
    bool flying;

    const char *const *abilities;
    size_t ability_count;
    const char *const *moves;
    size_t move_count;
    const char *attack;
    double combat_distance;
    const fray_effect_type *immune;
    size_t immune_count;
    fray_defeat defeat;
    double respawn;
    const char *faction;
    const char *const *auras;
    size_t aura_count;
    const fray_trigger_def *triggers;
    size_t trigger_count;
    const fray_loot_def *loot;
    size_t loot_count;
    const fray_possession_def *inventory;
    size_t inventory_count;
    const fray_named_number *flags;
    size_t flag_count;

    const char *archetype;
    const fray_personality_def *personality;
    fray_temper temper;
    fray_behavior behavior;
    fray_emotion emotion;
    const fray_point *waypoints;
    size_t waypoint_count;
    const fray_rect *home;
    const fray_point *flee_from;
    double aggro_range;
    double detection_range;
    double leash_range;
    double reaction_time;
    double flee_time;
    const char *group;
    fray_role role;
    fray_stance stance;
    const fray_schedule_def *schedule;
    size_t schedule_count;
    const char *dialogue;

    const fray_custom *custom;
    size_t custom_count;
    const char *const *resources;
    size_t resource_count;
    const fray_point_3d *waypoints_3d;
    const fray_rect_3d *home_3d;
    const fray_point_3d *flee_from_3d;
    bool boss;
    int32_t level;
    double experience;
    const fray_unlock *unlocks;
    size_t unlock_count;
    const char *counts_as;
    const fray_shop_def *shop;
    bool bank;
    const fray_formula *formulas;
    size_t formula_count;
} fray_creature_def;

typedef struct fray_choice_def {
    size_t struct_size;
    const char *text;
    const char *next_node;
    const char *condition;
    const char *const *action;
    size_t action_count;
    const char *refusal;
} fray_choice_def;

typedef struct fray_node_def {
    size_t struct_size;
    const char *id;
    const char *text;
    const fray_choice_def *choices;
    size_t choice_count;
} fray_node_def;

/* A conversation starts at the node called "greeting". */
typedef struct fray_dialogue_def {
    size_t struct_size;
    const char *id;
    const fray_node_def *nodes;
    size_t node_count;
    const fray_custom *custom;
    size_t custom_count;
} fray_dialogue_def;

FRAY_DEFAULTS(fray_archetype_def, fray_archetype_defaults);
FRAY_DEFAULTS(fray_personality_def, fray_personality_defaults);
FRAY_DEFAULTS(fray_pick_def, fray_pick_defaults);
FRAY_DEFAULTS(fray_loot_def, fray_loot_defaults);
FRAY_DEFAULTS(fray_shop_def, fray_shop_defaults);
FRAY_DEFAULTS(fray_possession_def, fray_possession_defaults);
FRAY_DEFAULTS(fray_schedule_def, fray_schedule_defaults);
FRAY_DEFAULTS(fray_creature_def, fray_creature_defaults);
FRAY_DEFAULTS(fray_choice_def, fray_choice_defaults);
FRAY_DEFAULTS(fray_node_def, fray_node_defaults);
FRAY_DEFAULTS(fray_dialogue_def, fray_dialogue_defaults);

FRAY_END_DECLS

#endif
