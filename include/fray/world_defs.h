/*
 * Definitions of zones, and the settings that hold in all of them.
 * A member has the name and meaning of its content key: docs/content-reference.md describes each.
 * creature_defs.h explains the members that end in _3d.
 */
#ifndef FRAY_WORLD_DEFS_H
#define FRAY_WORLD_DEFS_H

#include "fray/creature_defs.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_ZONE_SIDE 4096
#define FRAY_MIN_TICK_RATE 10
#define FRAY_MAX_TICK_RATE 60
#define FRAY_KEEP_EMPTY 1800 /* the `keep_empty` of an instance that gives none */

typedef struct fray_spawner_def {
    size_t struct_size;
    const char *mob;
    int32_t count;
    const fray_rect *region; /* where its mobs appear, and their home; null is the whole zone */
    double respawn;
    const fray_point *patrol; /* a loop; to go back and forth, list the way back too */
    size_t patrol_count;
    const char *group;
    const fray_rect_3d *region_3d;
    const fray_point_3d *patrol_3d;
} fray_spawner_def;

typedef struct fray_warp_def {
    size_t struct_size;
    const fray_rect *region;
    const fray_location *to;
    const fray_rect_3d *region_3d;
    const fray_location_3d *to_3d;
    const char *condition;
    const char *refusal;
} fray_warp_def;

typedef struct fray_door_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const fray_rect_3d *region;
    bool open;
    const char *condition;
    const char *refusal;
    double closes_after;
} fray_door_def;

/* Each copy of a zone is a world of its own. The host makes them, and decides who goes into which.
 */
typedef enum fray_instance {
    FRAY_INSTANCE_NONE,
    FRAY_INSTANCE_PARTY,
    FRAY_INSTANCE_OVERFLOW
} fray_instance;

typedef struct fray_zone_def {
    size_t struct_size;
    const char *id;
    const char *name;
    const char *description;
    int32_t width, height;
    const uint8_t *tiles; /* width x height of fray_tile, row by row; null is all open */
    fray_movement movement;
    bool wrap;
    bool pvp;
    double step_time;
    const fray_point *start; /* null is an open tile of the largest open area */
    const fray_spawner_def *spawners;
    size_t spawner_count;
    const fray_warp_def *warps;
    size_t warp_count;
    const fray_custom *custom;
    size_t custom_count;
    const fray_point_3d *start_3d;
    const fray_door_def *doors;
    size_t door_count;
    const fray_trigger_def *triggers;
    size_t trigger_count;
    const char *const *saved;
    size_t saved_count;
    const fray_location_3d *respawn_at;
    fray_instance instance;
    int32_t max_players;
    double keep_empty;
    double lockout;
} fray_zone_def;

typedef struct fray_school_def {
    const char *name;
    fray_damage_type damage_type;
} fray_school_def;

/* The faction and each of `with` are not hostile to each other. */
typedef struct fray_alliance_def {
    const char *faction;
    const char *const *with;
    size_t with_count;
} fray_alliance_def;

/* Overrides an emotion's modifiers. A member left FRAY_UNSET keeps its built-in value. */
typedef struct fray_emotion_def {
    size_t struct_size;
    fray_emotion emotion;
    double damage;
    double defence;
    double accuracy;
    double speed;
    double hp_regen;
    double detection;
    double aggro_range;
    double reaction_time;
    double flee_at;
    double interaction_bonus;
    double interaction_penalty;
} fray_emotion_def;

/* Overrides a combat state's regeneration multipliers. FRAY_UNSET keeps the built-in value. */
typedef struct fray_regen_def {
    size_t struct_size;
    fray_combat_state state;
    double hp_regen;
    double ep_regen;
} fray_regen_def;

typedef struct fray_behavior_speed {
    fray_behavior behavior;
    double speed;
} fray_behavior_speed;

/* Each replaces a built-in formula, unless it is null. */
typedef struct fray_formulas_def {
    size_t struct_size;
    const char *hit;
    const char *mitigation;
    const char *threat;
} fray_formulas_def;

/* A row of the attack table, such as a dodge or a block. */
typedef struct fray_outcome_def {
    size_t struct_size;
    const char *id;
    const char *name;
    double chance;
    double damage;
    const fray_formula *formulas;
    size_t formula_count;
} fray_outcome_def;

/* The [world] table. */
typedef struct fray_settings_def {
    size_t struct_size;
    int32_t format;
    const char *name;
    int32_t tick_rate;
    const char *start_zone;
    double start_hour;
    double hour_length;

    const char *const *attributes;
    size_t attribute_count;
    const fray_school_def *schools;
    size_t school_count;
    const fray_alliance_def *allies;
    size_t ally_count;
    const char *const *host_actions;
    size_t host_action_count;
    const fray_emotion_def *emotions;
    size_t emotion_count;
    const fray_regen_def *combat_states;
    size_t combat_state_count;
    const fray_behavior_speed *behavior_speeds;
    size_t behavior_speed_count;

    double resting_regen;
    double sleeping_regen;
    double sprint_multiplier;
    double sprint_cost;
    double sprint_restart;
    double slowest_player;
    double slot_spacing;
    int32_t slots_per_ring;

    fray_defeat defeat;
    double wake_at;
    double respawn;
    double mob_respawn;
    double corpse_time;
    double loot_lock_time;
    double use_range;

    double global_cooldown;
    double diminishing_window;
    double undefended_multiplier;
    double counter_chance;
    double move_interval;

    bool abilities_while_disengaging;
    double combat_timeout;
    double disengage_time;
    double threat_timeout;
    double healing_threat;
    double taunt_time;

    bool safe_spots;
    double evade_timeout;
    double watch_time;
    double follow_distance;
    double sleep_distance;
    double talk_range;
    double talk_timeout;

    const fray_custom *custom;
    size_t custom_count;
    const fray_formulas_def *formulas;
    const fray_outcome_def *outcomes;
    size_t outcome_count;
    double respawn_protection;
    const int32_t *levels;
    size_t level_count;
    const char *levels_formula; /* in place of `levels` */
    int32_t max_level;
    double share_range;
    const fray_named_number *slots;
    size_t slot_count;
} fray_settings_def;

FRAY_DEFAULTS(fray_spawner_def, fray_spawner_defaults);
FRAY_DEFAULTS(fray_warp_def, fray_warp_defaults);
FRAY_DEFAULTS(fray_door_def, fray_door_defaults);
FRAY_DEFAULTS(fray_zone_def, fray_zone_defaults);
FRAY_DEFAULTS(fray_emotion_def, fray_emotion_defaults);
FRAY_DEFAULTS(fray_regen_def, fray_regen_defaults);
FRAY_DEFAULTS(fray_formulas_def, fray_formulas_defaults);
FRAY_DEFAULTS(fray_outcome_def, fray_outcome_defaults);
FRAY_DEFAULTS(fray_settings_def, fray_settings_defaults);

FRAY_END_DECLS

#endif
