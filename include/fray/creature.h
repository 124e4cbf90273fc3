/*
 * Reading creatures. For a stale entity, functions return FRAY_ERROR_STALE, or zero if they do not
 * return a status. A function that fills a list writes at most `capacity` entries and returns the
 * total. Strings are valid until the next step, spawn or reload.
 */
#ifndef FRAY_CREATURE_H
#define FRAY_CREATURE_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

enum {
    FRAY_IS_PLAYER = 1 << 0,
    FRAY_IS_MOVING = 1 << 1, /* in the last tick; in a tile zone, within the last step_time */
    FRAY_IS_SPRINTING = 1 << 2,
    FRAY_IS_FLYING = 1 << 3,
    FRAY_IS_STUNNED = 1 << 4,
    FRAY_IS_ROOTED = 1 << 5,
    FRAY_IS_LOCKED = 1 << 6,
    FRAY_IS_EVADING = 1 << 7,
    FRAY_IS_ASLEEP = 1 << 8,    /* far from every player, and not simulated */
    FRAY_IS_ATTACKING = 1 << 9, /* under an attack order */
    FRAY_IS_DEFENDING = 1 << 10,
    FRAY_HAS_LOOT = 1 << 11,
    FRAY_HAS_DIALOGUE = 1 << 12,
    FRAY_IS_HIDDEN = 1 << 13,   /* from some: see fray_creature_is_hidden_from */
    FRAY_IS_FEARED = 1 << 14,   /* a `flee` effect makes it run */
    FRAY_IS_PROTECTED = 1 << 15 /* by the world's `respawn_protection` */
};

typedef struct fray_creature {
    size_t struct_size; /* set by the caller: start from FRAY_CREATURE_INIT */
    fray_kind kind;
    fray_def def;
    const char *name;
    const char *faction;
    uint32_t flags;
    fray_point position;
    fray_point facing; /* of length 1 */
    double radius;
    int32_t size;
    double speed; /* tiles a second, with every modifier but sprint */
    double hp, hp_max;
    double mp, mp_max;
    double ep, ep_max;
    fray_emotion emotion;
    fray_behavior behavior;
    fray_combat_state combat;
    fray_posture posture;
    double disengage_remaining;
    double respawn_remaining;
    fray_entity target;
    fray_entity owner;
    int64_t party;
    fray_def attack;
    fray_def casting;
    fray_entity cast_target;
    double cast_duration;
    double cast_remaining;
    double global_cooldown_remaining;
    uint32_t last_input; /* the sequence of the last input that was used or skipped */
    uint32_t waiting_inputs;
    /* Increases whenever the inventory, flags, abilities or permanent stats change. */
    uint32_t sheet_revision;
    double height; /* in a host zone */
} fray_creature;

#define FRAY_CREATURE_INIT FRAY_INIT(fray_creature)

FRAY_API bool fray_creature_exists(const fray_world *world, fray_entity entity);
FRAY_API fray_status fray_creature_get(const fray_world *world, fray_entity entity,
                                       fray_creature *creature);

/* A creature's visible state, compact enough to read for a whole zone every tick. */
typedef struct fray_look {
    fray_entity entity; /* none where the index is free */
    fray_entity target;
    float x, y;
    float facing_x, facing_y;
    float hp, hp_max;
    uint32_t flags;
    fray_def casting;
    uint32_t aura_revision; /* changes when an aura comes, goes or is renewed */
    uint8_t emotion, behavior, combat, posture;
    float height; /* in a host zone */
    uint32_t reserved;
} fray_look;

/* Fills looks[fray_entity_index] for every index up to the highest that has been in use. */
FRAY_API size_t fray_world_looks(const fray_world *world, fray_look *looks, size_t capacity);

/* The same for one creature. False, with a look of all zeros, for a stale entity. */
FRAY_API bool fray_creature_look(const fray_world *world, fray_entity entity, fray_look *look);

typedef struct fray_aura_state {
    fray_def aura;
    int32_t stacks;
    fray_entity source;
    double duration, remaining; /* both FRAY_UNSET if it does not expire */
    double absorb;              /* what is left of its shields */
    bool is_suppressed;         /* by a stronger one of its group */
    uint64_t reserved;
} fray_aura_state;

typedef struct fray_threat {
    fray_entity entity;
    double amount;
    uint64_t reserved;
} fray_threat;

typedef struct fray_ability_state {
    fray_def ability;
    double cooldown_remaining; /* until it can be used */
    int32_t charges;           /* uses that are ready now */
    uint32_t reserved;
} fray_ability_state;

typedef struct fray_pool_state {
    uint32_t pool; /* a fray_pool */
    double value, max;
    double regen; /* a second, as things stand; negative while it drains */
    uint64_t reserved;
} fray_pool_state;

typedef struct fray_item_state {
    uint64_t instance; /* unique within this creature's inventory */
    fray_def item;
    const char *id;
    int64_t count;
    const char *slot; /* null unless equipped */
    uint32_t worn;    /* how many are equipped, as two rings may be */
    uint32_t reserved;
} fray_item_state;

typedef struct fray_flag_state {
    const char *name;
    int64_t value;
    uint64_t reserved;
} fray_flag_state;

/* Oldest first. */
FRAY_API size_t fray_creature_auras(const fray_world *world, fray_entity entity,
                                    fray_aura_state *auras, size_t capacity);
/* In the order they joined the list. */
FRAY_API size_t fray_creature_threats(const fray_world *world, fray_entity entity,
                                      fray_threat *threats, size_t capacity);
/* HP, MP and EP, and then the world's own resources that it has. */
FRAY_API size_t fray_creature_pools(const fray_world *world, fray_entity entity,
                                    fray_pool_state *pools, size_t capacity);

/* What an ability would take from a fray_pool now, used on the creature's target. */
FRAY_API double fray_creature_cost(const fray_world *world, fray_entity entity, fray_def ability,
                                   uint32_t pool);

FRAY_API size_t fray_creature_abilities(const fray_world *world, fray_entity entity,
                                        fray_ability_state *abilities, size_t capacity);
/*
 * Its inventory or, for a dead NPC, its loot. Items whose definition has been removed from the
 * content are kept, but not listed.
 */
FRAY_API size_t fray_creature_items(const fray_world *world, fray_entity entity,
                                    fray_item_state *items, size_t capacity);
FRAY_API size_t fray_creature_flags(const fray_world *world, fray_entity entity,
                                    fray_flag_state *flags, size_t capacity);
FRAY_API size_t fray_creature_pets(const fray_world *world, fray_entity entity, fray_entity *pets,
                                   size_t capacity);
/* The remaining waypoints of its path. */
FRAY_API size_t fray_creature_path(const fray_world *world, fray_entity entity, fray_point *points,
                                   size_t capacity);

/* A stat by name, such as "armor", "intellect" or "fire_resist". Either result may be null. */
FRAY_API fray_status fray_creature_stat(const fray_world *world, fray_entity entity,
                                        const char *stat, double *base, double *current);
FRAY_API int64_t fray_creature_flag(const fray_world *world, fray_entity entity, const char *name);

/* Whether `entity` may harm `other`. */
FRAY_API bool fray_creature_is_hostile(const fray_world *world, fray_entity entity,
                                       fray_entity other);

/* Whether a `hidden` effect keeps it from that observer. Do not send it to that one's client. */
FRAY_API bool fray_creature_is_hidden_from(const fray_world *world, fray_entity entity,
                                           fray_entity observer);

/*
 * What a formula comes to for a creature now, as in a tooltip: with every roll at its lowest, and
 * at its highest. `formula` is a fray_formula's number, and `target` may be none. False if it
 * depends on something that is not there, such as a target or an event. It draws no chance.
 */
FRAY_API bool fray_formula_range(const fray_world *world, uint32_t formula, fray_entity self,
                                 fray_entity target, double *low, double *high);
/* Whether `entity` may loot `corpse` now. */
FRAY_API bool fray_creature_may_loot(const fray_world *world, fray_entity entity,
                                     fray_entity corpse);

/* A value for the host's own use. The simulation never reads it, and it is not hashed. */
FRAY_API uint64_t fray_creature_user_data(const fray_world *world, fray_entity entity);
FRAY_API fray_status fray_creature_set_user_data(fray_world *world, fray_entity entity,
                                                 uint64_t user_data);

FRAY_END_DECLS

#endif
