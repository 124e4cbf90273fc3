/*
 * A world from the inside. Creatures are indexes into parallel arrays; each subsystem declares its
 * own part in its own header, so this file knows only their names.
 *
 * An index is good for one tick. State that lasts holds a fray_entity, a fray_def or an fr_name,
 * never an index or a pointer into the definitions, since a reload renumbers those.
 */
#ifndef FR_STATE_WORLD_H
#define FR_STATE_WORLD_H

#include "base/bits.h"
#include "base/random.h"
#include "defs/defs.h"
#include "fray/events.h"
#include "fray/host.h"
#include "fray/orders.h"
#include "state/timers.h"

typedef uint32_t fr_index;
#define FR_NOBODY UINT32_MAX

typedef struct fr_archive fr_archive;
typedef struct fr_notification fr_notification;

/* A string that the world has interned, such as a flag's or a group's name; 0 is none. */
typedef uint32_t fr_name;

typedef FR_LIST(fray_entity) fr_entity_list;

/* Whether a creature can act, and if not, why. */
typedef enum fr_life {
    FR_LIFE_GONE,
    FR_LIFE_ACTIVE,
    FR_LIFE_UNCONSCIOUS,
    FR_LIFE_DEAD
} fr_life;

/* What nearly every rule asks about a creature, kept small. */
typedef struct fr_entity_info {
    uint32_t generation;
    uint16_t faction; /* a pet has its owner's */
    uint8_t life;     /* fr_life */
    bool is_player : 1;
    bool is_players_side : 1; /* a player, or a player's pet */
    bool is_evading : 1;
    bool is_summon : 1;        /* it leaves when its owner dies, evades or leaves */
    bool gives_no_rewards : 1; /* a summon with `rewards = false` */
    bool is_hidden : 1;        /* it has a `hidden` effect */
    bool is_protected : 1;     /* it has just respawned */
} fr_entity_info;

typedef struct fr_identity {
    const fr_creature *def;
    fray_entity owner;
} fr_identity;

struct fray_world {
    const fray_defs *defs;
    const fr_settings *settings;
    const fr_zone *zone;
    fray_def zone_number;
    fray_host host;
    void (*listener)(fray_world *world, const fr_notification *notification); /* state/notify.h */
    fr_store store; /* for lists and small blocks; its allocator is the world's */
    fr_random random;
    bool keep_awake;
    bool is_host_zone;
    bool is_stepping;

    /*
     * A tick covers the moments from `begin` to `now`, and a timer is due when it is <= now.
     * Between steps both are the end of the last tick. So that no fraction of a tick is lost, what
     * repeats is timed from the moment it was due, or from `begin`.
     */
    uint32_t tick_rate;
    uint32_t pool_count;
    uint64_t first_tick;
    fr_fixed start_hour;
    int64_t ticks;       /* begun so far */
    int64_t regen_ticks; /* ticks of regeneration so far: `ticks` after upkeep, else one less */
    fr_time begin;
    fr_time now;

    /* By index, `capacity` long. They move when a creature spawns, and at no other time. */
    void *column_block; /* holds all of these */
    uint32_t capacity;
    uint32_t index_limit; /* one past the highest index ever used */
    uint32_t population;
    uint64_t *present;
    uint64_t *awake; /* present, and not an NPC that sleeps far from the players */
    uint64_t *players;
    fr_entity_info *entities;
    fr_identity *identities;
    uint64_t *user_data;
    struct fr_body *bodies;
    struct fr_mover *movers;
    struct fr_pool *pools; /* `pool_count` for each creature */
    uint64_t *unhurt;      /* known to have full HP that is not draining; others may have too */
    struct fr_vitals *vitals;
    struct fr_fighter *fighters;
    struct fr_caster *casters;
    struct fr_aura_set *aura_sets;
    struct fr_sheet **sheets;
    struct fr_mind *minds;
    uint32_t *spawn_slot_of; /* see state/spawn_slots.h */
    /* Only a host zone has these, so that other zones spend no memory on heights. */
    fr_length *heights; /* of the bodies */
    struct fr_hosted *hosted;
    struct fr_answer_cache *answer_caches;
    struct fr_mind_heights *mind_heights;
    /* When combat's phases next look at a creature. Too early is harmless, so none is saved. */
    fr_timers cast_timers;
    fr_timers aura_timers;
    fr_timers upkeep_timers;
    fr_time *mind_due;  /* when it next thinks, if it is awake */
    uint64_t *thinkers; /* who was due as the Minds phase began; only for prefetching */

    /* What each subsystem keeps for the world as a whole. */
    struct fr_population *population_lists;
    struct fr_spawners *spawners;
    struct fr_spawn_queue *spawn_queue;
    struct fr_order_queue *order_queue;
    struct fr_event_queue *event_queue;
    struct fr_movement *movement;
    struct fr_combat_queues *combat;
    struct fr_minds_shared *minds_shared;
    struct fr_talks *talks;
    struct fr_trades *trades;
    struct fr_zone_state *zone_state;
    fr_id_table names;
};

/* Whether the zone has `movement = "host"`: it has heights and no grid, and Fray moves nobody. */
static inline bool fr_is_host_zone(const fray_world *world)
{
    return world->is_host_zone;
}

static inline fray_entity fr_entity_at(const fray_world *world, fr_index index)
{
    if (index == FR_NOBODY) {
        return (fray_entity){0};
    }
    return (fray_entity){(uint64_t)world->entities[index].generation << 32 | index};
}

/* FR_NOBODY for none and for a stale id. */
static inline fr_index fr_index_of(const fray_world *world, fray_entity entity)
{
    fr_index index = fray_entity_index(entity);
    bool is_current = index < world->index_limit && world->entities[index].life != FR_LIFE_GONE &&
                      world->entities[index].generation == entity.id >> 32;
    return is_current ? index : FR_NOBODY;
}

/* Present, alive and conscious. FR_NOBODY is allowed. */
static inline bool fr_is_active(const fray_world *world, fr_index index)
{
    return index != FR_NOBODY && world->entities[index].life == FR_LIFE_ACTIVE;
}

static inline const fr_creature *fr_def_of(const fray_world *world, fr_index index)
{
    return world->identities[index].def;
}

/* The creature at the top of its chain of owners, which is itself if it has none. */
static inline fr_index fr_master_of(const fray_world *world, fr_index index)
{
    while (index != FR_NOBODY && world->identities[index].owner.id) {
        index = fray_entity_index(world->identities[index].owner);
    }
    return index;
}

/* Of no hostile faction. Players in a pvp zone can be both allied and hostile. */
static inline bool fr_is_allied(const fray_world *world, fr_index a, fr_index b)
{
    return fr_defs_allied(world->defs, world->entities[a].faction, world->entities[b].faction);
}

/* Whether two on the players' side are of different parties, a pet counting as its owner. */
bool fr_are_rivals(const fray_world *world, fr_index a, fr_index b);

/* Whether each may harm the other. */
static inline bool fr_is_hostile(const fray_world *world, fr_index a, fr_index b)
{
    if (world->entities[a].is_players_side && world->entities[b].is_players_side) {
        return world->zone->pvp && fr_are_rivals(world, a, b);
    }
    return !fr_is_allied(world, a, b);
}

/* Friendly fire is possible, where content asks for it, except among players and their pets. */
static inline bool fr_may_harm(const fray_world *world, fr_index a, fr_index b)
{
    bool are_players = world->entities[a].is_players_side && world->entities[b].is_players_side;
    return a == b || !are_players || fr_is_hostile(world, a, b);
}

#endif
