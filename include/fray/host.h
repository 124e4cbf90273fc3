/*
 * Callbacks through which the host (the program that embeds Fray) takes part in a step. Each may be
 * null. A callback may read the world and submit orders; stepping, spawning or reloading returns
 * FRAY_ERROR_BUSY. A run is reproducible only if the callbacks give the same answers.
 */
#ifndef FRAY_HOST_H
#define FRAY_HOST_H

#include "fray/mind.h"
#include "fray/world.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_DROPS 64
#define FRAY_MAX_ACTION_ARGUMENTS 8

/* An attack that is about to land, filled in with the engine's result for the host to change. */
typedef struct fray_attack {
    fray_entity source;
    fray_entity target;
    fray_def ability;
    /* The result. Resistances and shields apply after it. */
    double amount;
    fray_damage_type damage_type;
    bool hits;
    bool is_critical;
    const char *sound; /* sound and graphic are copied */
    const char *graphic;
} fray_attack;

typedef struct fray_drop {
    fray_def item;
    int32_t count;
} fray_drop;

/* The loot for a new corpse, filled in with the engine's roll for the host to change. */
typedef struct fray_drops {
    fray_entity victim;
    fray_entity credited;
    size_t count;
    fray_drop drops[FRAY_MAX_DROPS];
} fray_drops;

typedef struct fray_argument {
    const char *text; /* null for a number */
    double number;
} fray_argument;

/* A call of one of the settings' `host_actions`. */
typedef struct fray_action {
    const char *name;
    fray_entity subject; /* whom it applies to: in a dialogue, the player */
    fray_entity speaker; /* whose dialogue, trigger or item it is */
    size_t argument_count;
    fray_argument arguments[FRAY_MAX_ACTION_ARGUMENTS];
} fray_action;

/* A question about the level of a zone with FRAY_MOVEMENT_HOST. Positions are at the feet. */
typedef struct fray_level_query {
    fray_entity creature; /* who looks or walks. For can_see it may be none, as for an area */
    fray_entity target;   /* who stands at `to`, or none */
    fray_point_3d from, to;
    /* For can_reach: how close it must get, with `to` in sight. 0 is the ground at `to` itself. */
    double range;
    bool is_flying;
    uint64_t reserved[2];
} fray_level_query;

#define FRAY_PICK_NONE (-1)

/* A choice that an NPC is making, filled in with the engine's pick for the host to change. */
typedef struct fray_pick {
    fray_entity npc;
    const fray_option *options; /* valid during the call */
    size_t option_count;        /* at least 1 */
    /* A position in `options`, or FRAY_PICK_NONE. Any other value leaves the engine's pick. */
    int32_t chosen;
} fray_pick;

typedef enum fray_phase {
    FRAY_PHASE_ORDERS,
    FRAY_PHASE_SPAWNS,
    FRAY_PHASE_MINDS,
    FRAY_PHASE_INTENTS,
    FRAY_PHASE_MOVEMENT,
    FRAY_PHASE_CASTS,
    FRAY_PHASE_DAMAGE,
    FRAY_PHASE_UPKEEP,
    FRAY_PHASE_DESPAWNS
} fray_phase;

struct fray_host {
    size_t struct_size;
    void *context;
    /* For each damage effect of an ability; not for pulses, triggers or FRAY_ORDER_DAMAGE. */
    void (*resolve_attack)(void *context, fray_world *world, fray_attack *attack);
    void (*resolve_drops)(void *context, fray_world *world, fray_drops *drops);
    /* Called before a list of actions runs. If it returns false for one of them, none runs. */
    bool (*allow_action)(void *context, fray_world *world, const fray_action *action);
    void (*run_action)(void *context, fray_world *world, const fray_action *action);
    /* The core has no clock. Read yours here to time the tick's phases. */
    void (*phase_done)(void *context, fray_phase phase);
    /* In a host zone: whether nothing blocks the line, and whether there is a path. Null is yes. */
    bool (*can_see)(void *context, const fray_world *world, const fray_level_query *query);
    bool (*can_reach)(void *context, const fray_world *world, const fray_level_query *query);
    /* Called when an NPC needs a target or reconsiders it, unless a taunt or an order holds it. */
    void (*pick_target)(void *context, fray_world *world, fray_pick *pick);
    /* Called when an NPC is free to act, with the abilities that it could use now. */
    void (*pick_ability)(void *context, fray_world *world, fray_pick *pick);
};

FRAY_DEFAULTS(fray_host, fray_host_defaults);
FRAY_API const char *fray_phase_name(fray_phase phase);

FRAY_END_DECLS

#endif
