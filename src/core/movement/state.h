/* What movement keeps for a whole world, and what its files share. */
#ifndef FR_MOVEMENT_STATE_H
#define FR_MOVEMENT_STATE_H

#include "movement/movement.h"
#include "movement/mover.h"
#include "movement/stride.h"
#include "pools/pools.h"
#include "space/index.h"
#include "space/pathfinder.h"

#define FR_NO_MOVE ((fr_point){0, 0})

/* Sets of creatures, by index. */
typedef enum fr_set {
    FR_SET_FED,       /* has inputs waiting */
    FR_SET_BUSY,      /* has a goal or is not yet at rest; a member too many does no harm */
    FR_SET_CHASING,   /* its goal is a chase */
    FR_SET_UNDEALT,   /* its attackers' slots are due to be dealt again */
    FR_SET_PENDING,   /* within a tick: a chaser whose intent is not yet resolved */
    FR_SET_MARKED,    /* within a tick: on the chain of targets being followed */
    FR_SET_RESERVING, /* within a tick: its tiles are counted in `reservations` */
    FR_SET_MOVED,     /* within a tick: its entry in the index is ahead of its body */
    FR_SET_COUNT
} fr_set;

typedef struct fr_tile_change {
    uint32_t tile; /* its place in reading order */
    uint8_t value;
} fr_tile_change;

typedef struct fr_movement {
    fr_stride_rules rules;
    fr_pathfinder pathfinder;
    /* While intents are resolved, a body's entry is where it will be, as soon as that is known. */
    fr_spatial_index index;
    uint64_t *sets[FR_SET_COUNT];
    uint32_t set_words[FR_SET_COUNT];
    uint8_t *reservations; /* in a tile zone, how many bodies hold each tile during a tick */
    FR_LIST(uint64_t) scratch;
    FR_LIST(fr_tile_change) changes; /* where the tiles differ from the zone's, in order */
    bool has_ground_changed;         /* since routes were last checked */
    fr_length widest;                /* the greatest radius that an NPC has had here */
    fr_position start;
} fr_movement;

static inline const fr_grid *fr_grid_of(const fray_world *world)
{
    return &world->movement->pathfinder.grid;
}

static inline bool fr_is_on_tiles(const fray_world *world)
{
    return world->movement->rules.on_tiles;
}

static inline const fr_mask *fr_mask_of(const fray_world *world, const fr_body *body)
{
    return fr_grid_mask(fr_grid_of(world), body->is_flying);
}

/* Null without memory. */
static inline fr_layer *fr_layer_of(const fray_world *world, const fr_body *body)
{
    return fr_pathfinder_layer(&world->movement->pathfinder, body->size, body->is_flying);
}

static inline fr_cell fr_corner_of(const fr_body *body)
{
    return fr_footprint_corner(body->position, body->size);
}

static inline uint64_t *fr_set_of(const fray_world *world, fr_set set)
{
    return world->movement->sets[set];
}

/* A length of time as a wait: at least one tick, and at most four seconds. */
static inline uint8_t fr_wait_of(const fray_world *world, uint32_t milliseconds)
{
    return (uint8_t)((milliseconds * world->tick_rate + 999) / 1000);
}

/* Counts a wait down. True if it was already over. */
static inline bool fr_wait_is_over(uint8_t *wait)
{
    bool is_over = *wait == 0;
    *wait = (uint8_t)(*wait - !is_over);
    return is_over;
}

/* Where it will be after this tick's move, once its own intent is resolved. */
static inline fr_point fr_look_ahead(const fray_world *world, fr_index index)
{
    return world->movement->index.entries[index].position;
}

static inline fr_legs fr_legs_at_pace(fray_world *world, fr_index index, fr_fixed pace)
{
    return fr_legs_of(&world->movement->rules, &world->bodies[index],
                      fr_pool_of(world, index, FRAY_POOL_EP), world->regen_ticks, pace);
}

/* In the index, this many factions are each a kind, and any others share the last. */
#define FR_FACTIONS_APART 7

static inline uint8_t fr_kind_of_faction(uint32_t faction)
{
    return (uint8_t)(1U << fr_min(faction, FR_FACTIONS_APART));
}

static inline uint8_t fr_kind_of(const fray_world *world, fr_index index)
{
    return fr_kind_of_faction(world->entities[index].faction);
}

/* Null without memory. */
fr_agenda *fr_agenda_of(fray_world *world, fr_index index);

/* Gives a body the radius and size of its definition. */
void fr_body_shape(const fray_world *world, fr_body *body, const fr_creature *def);

#endif
