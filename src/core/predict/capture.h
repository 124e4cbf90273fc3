/* A capture: the state that a player's next ticks depend on, apart from what others do to it. */
#ifndef FR_PREDICT_CAPTURE_H
#define FR_PREDICT_CAPTURE_H

#include "combat/aura.h"
#include "combat/cast.h"
#include "movement/body.h"
#include "predict/rules.h"

/* Any beyond these are left out, which keeps a capture within FRAY_MAX_CAPTURE_SIZE. */
enum {
    FR_MAX_CAPTURED_AURAS = 32,
    FR_MAX_CAPTURED_COOLDOWNS = 48,
    FR_MAX_CAPTURED_VALUES = 96,   /* of auras, and as many again of abilities */
    FR_MAX_CAPTURED_ABILITIES = 32 /* that have formulas */
};

/* The stats of MP, EP and speed. */
extern const fr_stat fr_captured_stats[6];

typedef struct fr_captured_resource {
    fr_fixed base_max, base_regen;
    int64_t level; /* in pool units */
} fr_captured_resource;

/* What formulas came to, for each of a list of auras or abilities in turn. */
typedef struct fr_captured_values {
    uint32_t count;
    fr_fixed items[FR_MAX_CAPTURED_VALUES];
} fr_captured_values;

typedef struct fr_capture {
    int64_t ticks;
    uint32_t last_input;
    uint32_t waiting_inputs;
    bool is_led;  /* it has a goal or is feared, which the predictor cannot follow */
    bool is_down; /* dead or unconscious */

    fr_body body;
    bool can_fly;
    fray_def attack;
    fr_effect_set immunities;
    fr_fixed base_stats[FR_STAT_BUILT_IN_COUNT]; /* 0 but for those of MP, EP and speed */
    int64_t mp, ep;                              /* in pool units */
    uint32_t resource_set;                       /* bit n: it has resource n + 1 */
    fr_captured_resource resources[FRAY_MAX_RESOURCES];
    bool has_derived_stats; /* one of those base stats has a formula, which may read auras */
    uint8_t emotion;
    uint8_t rest;
    uint8_t combat_state;
    uint8_t promotion;
    fr_time combat_state_ends;

    fr_caster caster; /* without its lists */
    fr_caster_extra caster_extra;
    uint32_t cooldown_count;
    fr_cooldown cooldowns[FR_MAX_CAPTURED_COOLDOWNS];
    uint32_t aura_count;
    /* Without their amounts. A source is 1 for the player itself, and otherwise none. */
    fr_aura_instance auras[FR_MAX_CAPTURED_AURAS];
    uint8_t aura_value_counts[FR_MAX_CAPTURED_AURAS]; /* 0 for one that has no formula */
    fr_captured_values aura_values;

    /* Those of its abilities that have formulas, and their values in the order of fr_plan_ability.
     */
    uint32_t ability_count;
    fray_def abilities[FR_MAX_CAPTURED_ABILITIES];
    uint8_t ability_value_counts[FR_MAX_CAPTURED_ABILITIES];
    fr_captured_values ability_values;
} fr_capture;

/* Sets only what is written: a capture is large, and this runs for every client in every tick. */
void fr_capture_take(fr_capture *capture, const fray_world *world, fr_index index);

bool fr_capture_read(fr_capture *capture, const fr_rules_header *header, const void *bytes,
                     size_t size);

static inline fr_time fr_capture_time(const fr_capture *capture, const fr_rules_header *header)
{
    return capture->ticks * FR_SECOND / header->tick_rate;
}

#endif
