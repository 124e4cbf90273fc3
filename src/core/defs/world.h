/* Zones and settings as the simulation reads them; see defs/combat.h. */
#ifndef FR_DEFS_WORLD_H
#define FR_DEFS_WORLD_H

#include "defs/creature.h"
#include "fray/world_defs.h"

enum {
    FR_MAX_OUTCOMES = 16,
    FR_MAX_ZONE_TRIGGERS = 64,
    FR_EMOTION_COUNT = FRAY_EMOTION_CONFUSED + 1,
    FR_BEHAVIOR_COUNT = FRAY_BEHAVIOR_WORKING + 1,
    FR_COMBAT_STATE_COUNT = FRAY_COMBAT_DEAD + 1
};

typedef struct fr_spawner {
    fray_def mob;
    int32_t count;
    const fr_box *region; /* null is the whole zone */
    fr_time respawn;      /* never unset: else the mob's, else the settings' mob_respawn */
    const fr_position *patrol;
    size_t patrol_count;
    const char *group;
} fr_spawner;

typedef struct fr_warp {
    const fr_box *region;
    const fr_location *to;
    const fr_expr *condition;
    const char *refusal;
} fr_warp;

typedef struct fr_door {
    const char *id;
    const char *name; /* never null */
    const fr_box *region;
    bool open; /* at the start */
    const fr_expr *condition;
    const char *refusal;
    fr_time closes_after;               /* 0 for never */
    int32_t x_min, y_min, x_max, y_max; /* the tiles that it covers, the maxima included */
} fr_door;

typedef struct fr_zone {
    int32_t width, height;
    const uint8_t *tiles; /* null is all open */
    fray_movement movement;
    bool wrap;
    bool pvp;
    fr_time step_time;
    const fr_position *start;
    const fr_spawner *spawners;
    size_t spawner_count;
    const fr_warp *warps;
    size_t warp_count;
    const fr_door *doors;
    size_t door_count;
    const fr_trigger *triggers;
    size_t trigger_count;
    const fr_location *respawn_at;
    fr_time lockout;
} fr_zone;

/* All are factors, but for flee_at and the two that make up the interaction value. */
typedef struct fr_emotion {
    fray_emotion emotion;
    fr_fixed damage;
    fr_fixed defence;
    fr_fixed accuracy;
    fr_fixed speed;
    fr_fixed hp_regen;
    fr_fixed detection;
    fr_fixed aggro_range;
    fr_fixed reaction_time;
    fr_fixed flee_at;
    fr_fixed interaction_bonus;
    fr_fixed interaction_penalty;
} fr_emotion;

typedef struct fr_regen {
    fray_combat_state state;
    fr_fixed hp_regen;
    fr_fixed ep_regen;
} fr_regen;

/* Null for the built-in one. */
typedef struct fr_formulas {
    const fr_expr *hit;
    const fr_expr *mitigation;
    const fr_expr *threat;
} fr_formulas;

typedef struct fr_outcome {
    fr_fixed chance;
    fr_fixed damage;
    const fr_expr *chance_formula, *damage_formula;
} fr_outcome;

typedef struct fr_settings {
    int32_t tick_rate;
    fray_def start_zone;
    fr_fixed start_hour;
    fr_time hour_length;
    const char *const *host_actions;
    size_t host_action_count;

    /* The built-in tables with the world's changes, indexed by their enumerations. */
    fr_emotion emotion[FR_EMOTION_COUNT];
    fr_regen regen[FR_COMBAT_STATE_COUNT];
    fr_fixed behavior_speed[FR_BEHAVIOR_COUNT];
    /* Those changes. */
    const fr_emotion *emotions;
    size_t emotion_count;
    const fr_regen *combat_states;
    size_t combat_state_count;

    fr_fixed resting_regen;
    fr_fixed sleeping_regen;
    fr_fixed sprint_multiplier;
    fr_fixed sprint_cost;
    fr_fixed sprint_restart;
    fr_fixed slowest_player;
    fr_fixed slot_spacing;
    int32_t slots_per_ring;

    fray_defeat defeat;
    fr_fixed wake_at;
    fr_time respawn;
    fr_time mob_respawn;
    fr_time corpse_time;
    fr_time loot_lock_time;
    fr_length use_range;

    fr_time global_cooldown;
    fr_time diminishing_window;
    fr_fixed undefended_multiplier;
    fr_fixed counter_chance;
    fr_time move_interval;

    bool abilities_while_disengaging;
    fr_time combat_timeout;
    fr_time disengage_time;
    fr_time threat_timeout;
    fr_fixed healing_threat;
    fr_time taunt_time;

    bool safe_spots;
    fr_time evade_timeout;
    fr_time watch_time;
    fr_length follow_distance;
    fr_length sleep_distance;
    fr_length talk_range;
    fr_time talk_timeout;
    const fr_formulas *formulas; /* never null */
    const fr_outcome *outcomes;
    size_t outcome_count;
    fr_time respawn_protection;
    const int32_t *levels; /* the experience that each needs, from level 1; none without levels */
    size_t level_count;
    fr_length share_range;
} fr_settings;

#endif
