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
    FR_MAX_CAPTURED_COOLDOWNS = 48
};

typedef struct fr_capture {
    int64_t ticks;
    uint32_t last_input;
    uint32_t waiting_inputs;
    bool is_led;  /* it has a goal, which the predictor cannot follow */
    bool is_down; /* dead or unconscious */

    fr_body body;
    bool can_fly;
    fray_def attack;
    fr_effect_set immunities;
    fr_fixed base_stats[FR_STAT_BUILT_IN_COUNT]; /* 0 but for those of MP, EP and speed */
    int64_t mp, ep;                              /* in drops */
    uint8_t emotion;
    uint8_t rest;
    uint8_t combat_state;
    uint8_t promotion;
    fr_time combat_state_ends;

    fr_caster caster; /* without its lists */
    fr_cast queued;
    uint32_t cooldown_count;
    fr_cooldown cooldowns[FR_MAX_CAPTURED_COOLDOWNS];
    uint32_t aura_count;
    /* Without their amounts. A source is 1 for the player itself, and otherwise none. */
    fr_aura_instance auras[FR_MAX_CAPTURED_AURAS];
} fr_capture;

bool fr_capture_read(fr_capture *capture, const fr_rules_header *header, const void *bytes,
                     size_t size);

static inline fr_time fr_capture_time(const fr_capture *capture, const fr_rules_header *header)
{
    return capture->ticks * FR_SECOND / header->tick_rate;
}

#endif
