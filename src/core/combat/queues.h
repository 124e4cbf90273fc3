/* The work that waits for combat's phases. Only combat's own files look in here. */
#ifndef FR_COMBAT_QUEUES_H
#define FR_COMBAT_QUEUES_H

#include "combat/area_grid.h"
#include "expr/expr.h"
#include "space/geometry.h"

typedef enum fr_delivery_kind {
    FR_DELIVER_ABILITY,
    FR_DELIVER_AURA,
    FR_DELIVER_AURA_REMOVAL
} fr_delivery_kind;

/*
 * An executed ability on its way to its target. Even an instant one lands only after every cast of
 * the tick has executed, so that two who stun each other in one tick are both stunned.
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
    fr_fixed absorbed; /* by shields, once it is summed */
    const char *sound; /* these two last only for this tick */
    const char *graphic;
    fray_def ability;
    fray_def aura;
    uint32_t resistance; /* its school's stat, or FR_NO_STAT */
    uint8_t kind;        /* fr_operation_kind */
    uint8_t damage_type;
    uint8_t event_flags;
    uint8_t outcome;   /* a row of the attack table from 1, or 0 */
    bool is_mitigated; /* resistance has been applied to `amount` */
    bool is_reaction;  /* a trigger caused it, so it fires no hit or damaged trigger */
} fr_operation;

/* One target's sum. */
typedef struct fr_hp_total {
    fr_index index;
    fr_index attacker;   /* the last one */
    fr_event_facts blow; /* the last one, for `death` and `kill` triggers */
    fr_fixed damage;
    fr_fixed healing;
    bool has_fallen;
    bool is_finished;
} fr_hp_total;

/* A trigger that has been set off. Its condition and chance are read when its turn comes. */
typedef struct fr_queued_trigger {
    fray_entity self; /* none once it is cancelled */
    fray_entity other;
    fray_entity credit;
    fray_def aura; /* 0 for the creature's own */
    uint32_t number;
    fr_event_facts event;
    bool has_passed; /* its checks were made when it was queued */
} fr_queued_trigger;

/* Where an area lies. */
typedef struct fr_area_place {
    fr_position origin;
    fr_point direction; /* of a cone or a line */
    fr_angle pitch;     /* how far it points upwards, in a host zone */
} fr_area_place;

typedef struct fr_lasting_area {
    uint32_t id;
    fray_def ability;
    fray_entity source;
    fr_area_place place;
    fr_time started;
    fr_fixed power;
    bool is_reaction;
} fr_lasting_area;

/* How an attack went for one target. One roll serves all of its damage effects. */
typedef struct fr_attack_roll {
    fr_fixed multiplier;
    uint8_t outcome; /* a row of the attack table from 1, or 0 */
    bool hits;
    bool is_undefended;
} fr_attack_roll;

/* One of those whom a list of effects lands on. */
typedef struct fr_victim {
    fr_index index;
    fr_length distance; /* from the area's origin, while the nearest are being chosen */
    fr_fixed falloff;
    fr_attack_roll roll;
    bool takes_harm;
    bool takes_help;
    bool takes_damage; /* it is not immune to that, and the host has not dealt it already */
} fr_victim;

/* The strongest so far of a group of auras. */
typedef struct fr_strongest_aura {
    fray_def group;
    uint32_t position;
    fr_fixed strength;
} fr_strongest_aura;

typedef struct fr_interceptor {
    fray_entity ward;
    fr_index index;
} fr_interceptor;

typedef struct fr_combat_queues {
    FR_LIST(fr_delivery) deliveries;
    FR_LIST(fr_operation) operations;
    FR_LIST(fr_queued_trigger) triggers;
    FR_LIST(fr_lasting_area) areas; /* oldest first */
    uint32_t last_area_id;
    fr_area_grid area_grid;               /* derived from `areas` */
    fr_entity_list feared;                /* derived from their auras */
    FR_LIST(fr_interceptor) interceptors; /* by ward and then index; derived from their minds */

    /* The rest is scratch, which means nothing between ticks. */
    FR_LIST(fr_hp_total) totals;
    FR_LIST(fr_victim) victims;
    FR_LIST(fr_index) casters; /* who used an ability, and have an aura that ends on that */
    bool is_running_triggers;
    FR_LIST(fr_strongest_aura) strongest_auras;
    fr_fixed *percents; /* by stat */
} fr_combat_queues;

#endif
