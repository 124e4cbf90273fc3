/* The small values and the enumerations that definitions, orders and events have in common. */
#ifndef FRAY_TYPES_H
#define FRAY_TYPES_H

#include "fray/base.h"

FRAY_BEGIN_DECLS

typedef struct fray_world fray_world;
typedef struct fray_defs fray_defs;

/*
 * A handle to a creature in one world; 0 is none. Handles are never reused: once the creature has
 * despawned, its handle is "stale".
 */
typedef struct fray_entity {
    uint64_t id;
} fray_entity;

/* An index for the host's own arrays: below fray_world_capacity, and reused after a despawn. */
static inline uint32_t fray_entity_index(fray_entity entity)
{
    return (uint32_t)(entity.id & UINT32_MAX);
}

/*
 * A definition's number within its kind, from 1; 0 is none. A reload can renumber definitions, so
 * store their ids instead.
 */
typedef uint32_t fray_def;

/* Means "not given, use the fallback" in a number that cannot otherwise be negative. */
#define FRAY_UNSET (-1)

typedef struct fray_point {
    double x, y;
} fray_point;

typedef struct fray_rect {
    double x_min, y_min, x_max, y_max;
} fray_rect;

/* A point and a rectangle with heights, for zones with FRAY_MOVEMENT_HOST. */
typedef struct fray_point_3d {
    double x, y, height;
} fray_point_3d;

typedef struct fray_rect_3d {
    double x_min, y_min, x_max, y_max;
    double height_min, height_max;
} fray_rect_3d;

/* An entry of a table such as `attributes`. */
typedef struct fray_named_number {
    const char *name;
    double value;
} fray_named_number;

/* One value of a definition's free `custom` table, which only the host reads. */
typedef struct fray_custom {
    const char *key;  /* nested tables and arrays are flattened: "drops.0.name" */
    const char *text; /* null for a number or a boolean */
    double number;    /* a boolean is 0 or 1 */
} fray_custom;

/*
 * A formula in place of one of a definition's numbers, such as {"amount", "roll(10, 20)"}. The
 * member that `key` names is then not read. docs/formulas.md lists the keys that can have one.
 */
typedef struct fray_formula {
    const char *key;
    const char *text;
    uint32_t number; /* set by fray_defs_create in its own copy, for fray_formula_range */
} fray_formula;

typedef enum fray_kind {
    FRAY_KIND_ABILITY,
    FRAY_KIND_AURA,
    FRAY_KIND_ARCHETYPE,
    FRAY_KIND_MOB,
    FRAY_KIND_CLASS,
    FRAY_KIND_ITEM,
    FRAY_KIND_ZONE,
    FRAY_KIND_DIALOGUE,
    FRAY_KIND_WORLD, /* the settings: always exactly one */
    FRAY_KIND_RESOURCE,
    FRAY_KIND_STAT,
    FRAY_KIND_QUEST
} fray_kind;

typedef enum fray_tile {
    FRAY_TILE_OPEN,
    FRAY_TILE_WALL, /* blocks movement and sight */
    FRAY_TILE_LOW   /* blocks movement, except a flyer's */
} fray_tile;

typedef enum fray_movement {
    FRAY_MOVEMENT_FREE,
    FRAY_MOVEMENT_TILE,
    FRAY_MOVEMENT_HOST /* see host_movement.h */
} fray_movement;

#define FRAY_MAX_RESOURCES 8

/* The pool of a world's own resource, a FRAY_KIND_RESOURCE, is FRAY_POOL_EP + its number. */
typedef enum fray_pool {
    FRAY_POOL_HP,
    FRAY_POOL_MP,
    FRAY_POOL_EP
} fray_pool;

typedef enum fray_damage_type {
    FRAY_DAMAGE_DEFAULT, /* that of the school, or else physical */
    FRAY_DAMAGE_PHYSICAL,
    FRAY_DAMAGE_MAGICAL,
    FRAY_DAMAGE_TRUE
} fray_damage_type;

typedef enum fray_emotion {
    FRAY_EMOTION_CALM,
    FRAY_EMOTION_ALERT,
    FRAY_EMOTION_ANGRY,
    FRAY_EMOTION_AFRAID,
    FRAY_EMOTION_HAPPY,
    FRAY_EMOTION_SAD,
    FRAY_EMOTION_CONFUSED
} fray_emotion;

typedef enum fray_behavior {
    FRAY_BEHAVIOR_IDLE,
    FRAY_BEHAVIOR_PATROL,
    FRAY_BEHAVIOR_CHASE,
    FRAY_BEHAVIOR_FLEE,
    FRAY_BEHAVIOR_INTERACT,
    FRAY_BEHAVIOR_RETURN,
    FRAY_BEHAVIOR_WANDER,
    FRAY_BEHAVIOR_GUARD,
    FRAY_BEHAVIOR_FOLLOW,
    FRAY_BEHAVIOR_ATTACK,
    FRAY_BEHAVIOR_WORKING
} fray_behavior;

typedef enum fray_combat_state {
    FRAY_COMBAT_OUT,
    FRAY_COMBAT_ENGAGING,
    FRAY_COMBAT_IN,
    FRAY_COMBAT_DISENGAGING,
    FRAY_COMBAT_DEAD
} fray_combat_state;

typedef enum fray_posture {
    FRAY_POSTURE_STANDING,
    FRAY_POSTURE_RESTING,
    FRAY_POSTURE_SLEEPING,
    FRAY_POSTURE_FLYING,
    FRAY_POSTURE_FIGHTING,
    FRAY_POSTURE_UNCONSCIOUS
} fray_posture;

typedef enum fray_stance {
    FRAY_STANCE_DEFAULT, /* the mob's own, or else defensive */
    FRAY_STANCE_PASSIVE,
    FRAY_STANCE_DEFENSIVE,
    FRAY_STANCE_AGGRESSIVE
} fray_stance;

/* An NPC's role in its group. */
typedef enum fray_role {
    FRAY_ROLE_NONE,
    FRAY_ROLE_TANK,
    FRAY_ROLE_DPS,
    FRAY_ROLE_SUPPORT
} fray_role;

/* The names used in content and traces, such as "in_combat"; "unknown" for any other value. */
FRAY_API const char *fray_kind_name(fray_kind kind);
FRAY_API const char *fray_damage_type_name(fray_damage_type type);
FRAY_API const char *fray_emotion_name(fray_emotion emotion);
FRAY_API const char *fray_behavior_name(fray_behavior behavior);
FRAY_API const char *fray_combat_state_name(fray_combat_state state);
FRAY_API const char *fray_posture_name(fray_posture posture);
FRAY_API const char *fray_stance_name(fray_stance stance);
FRAY_API const char *fray_role_name(fray_role role);

FRAY_END_DECLS

#endif
