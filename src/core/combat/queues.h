/* The work that waits for combat's phases. Only combat's own files look in here. */
#ifndef FR_COMBAT_QUEUES_H
#define FR_COMBAT_QUEUES_H

#include "state/world.h"

typedef enum fr_delivery_kind {
    FR_DELIVER_ABILITY,
    FR_DELIVER_AURA,
    FR_DELIVER_AURA_REMOVAL
} fr_delivery_kind;

/*
 * An executed ability on its way to its target. Even an instant one lands only after every cast of
 * the tick has executed, so that of two who stun each other neither comes first.
 */
typedef struct fr_delivery {
    fr_time at;
    fray_entity source;
    fray_entity target;
    fr_position point; /* where it lands if it has no target */
    fr_fixed power;    /* the share of its amounts that a charge reached */
    fray_def def;      /* the ability or the aura */
    uint8_t kind;      /* fr_delivery_kind */
    bool is_reaction;
} fr_delivery;

typedef enum fr_operation_kind {
    FR_OPERATION_DAMAGE,
    FR_OPERATION_HEAL,
    FR_OPERATION_FINISH
} fr_operation_kind;

/* A change of HP that has been rolled, and waits for resistances, shields and its target's sum. */
typedef struct fr_operation {
    fray_entity source;
    fray_entity credit;
    fray_entity target;
    fr_fixed amount;
    const char *sound; /* these two last only for this tick */
    const char *graphic;
    fray_def ability;
    fray_def aura;
    uint32_t resistance; /* its school's stat, or FR_NO_STAT */
    uint8_t kind;        /* fr_operation_kind */
    uint8_t damage_type;
    uint8_t event_flags;
    bool is_reaction; /* a trigger caused it, so it fires no hit or damaged trigger */
} fr_operation;

/* One target's sum. */
typedef struct fr_hp_total {
    fr_index index;
    fr_index attacker; /* the last one */
    fr_fixed damage;
    fr_fixed healing;
    bool has_fallen;
    bool is_finished;
} fr_hp_total;

/* A trigger that has passed its checks and is about to run. */
typedef struct fr_queued_trigger {
    fray_entity self;
    fray_entity other;
    fray_entity credit;
    fray_def aura; /* 0 for the creature's own */
    uint32_t number;
} fr_queued_trigger;

/* The strongest so far of a group of auras. */
typedef struct fr_strongest_aura {
    fray_def group;
    uint32_t position;
    fr_fixed strength;
} fr_strongest_aura;

typedef struct fr_combat_queues {
    FR_LIST(fr_delivery) deliveries;
    FR_LIST(fr_operation) operations;
    FR_LIST(fr_queued_trigger) triggers;
    /* The rest is scratch, which means nothing between ticks. */
    FR_LIST(fr_hp_total) totals;
    FR_LIST(fr_index) victims;
    FR_LIST(fr_strongest_aura) strongest_auras;
    fr_fixed *percents; /* by stat */
} fr_combat_queues;

#endif
