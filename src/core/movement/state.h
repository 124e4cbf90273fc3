/* Movement's per-world state, and helpers for the files in this folder. */
#ifndef FR_MOVEMENT_STATE_H
#define FR_MOVEMENT_STATE_H

#include "movement/motor.h"
#include "movement/movement.h"
#include "movement/mover.h"
#include "pools/pools.h"
#include "space/index.h"
#include "space/pathfinder.h"

#define FR_NO_MOVE ((fr_point){0, 0})

/* Sets of creatures, by index. */
typedef enum fr_set {
    FR_SET_HAS_INPUT,   /* has inputs waiting */
    FR_SET_BUSY,        /* has a goal or is not yet at rest; extra members are harmless */
    FR_SET_CHASING,     /* its goal is a chase */
    FR_SET_SLOTS_DIRTY, /* its attackers' slots need reassigning */
    FR_SET_WALKERS,     /* within a tick: busy, awake and not chasing; only for prefetching */
    FR_SET_PENDING,     /* within a tick: a chaser whose intent is not yet resolved */
    FR_SET_MARKED,      /* within a tick: visited while following a chain of targets */
    FR_SET_RESERVING,   /* within a tick: its tiles are counted in `reservations` */
    FR_SET_MOVED,       /* within a tick: the index has its new position, but its body does not */
    FR_SET_COUNT
} fr_set;

typedef struct fr_tile_change {
    uint32_t tile; /* its row-major index */
    uint8_t value;
} fr_tile_change;

typedef struct fr_movement {
    fr_motor_rules rules;
    fr_pathfinder pathfinder;
    /* During the Intents phase, an entry holds the body's next position once that is decided. */
    fr_spatial_index index;
    uint64_t *sets[FR_SET_COUNT];
    uint32_t set_words[FR_SET_COUNT];
    uint8_t *reservations; /* in a tile zone, how many bodies hold each tile during a tick */
    FR_LIST(uint64_t) scratch;
    FR_LIST(fr_tile_change) changes; /* where the tiles differ from the zone's, in order */
    bool have_tiles_changed;         /* since routes were last checked */
    fr_length max_radius;            /* the largest radius of any NPC that has been in the zone */
    fr_position start;
    fr_grid index_grid;  /* in a host zone: only a size, for `index` to wrap at */
    bool is_host_asking; /* see fr_set_host_asking */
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

/* Null if out of memory. */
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

/* A duration in ticks, rounded up. It must be at most 4 seconds, to fit in a byte at 60 Hz. */
static inline uint8_t fr_ticks_in(const fray_world *world, uint32_t milliseconds)
{
    return (uint8_t)((milliseconds * world->tick_rate + 999) / 1000);
}

/* Decrements a timer. Returns true if it was already 0. */
static inline bool fr_count_down(uint8_t *timer)
{
    bool is_over = *timer == 0;
    *timer = (uint8_t)(*timer - !is_over);
    return is_over;
}

/* Where it will be after this tick's move. Until its intent is resolved, where it is. */
static inline fr_point fr_next_position(const fray_world *world, fr_index index)
{
    return world->movement->index.entries[index].position;
}

static inline fr_motor fr_motor_at_pace(fray_world *world, fr_index index, fr_fixed pace)
{
    return fr_motor_of(&world->movement->rules, &world->bodies[index],
                       fr_pool_of(world, index, FRAY_POOL_EP), world->regen_ticks, pace);
}

static inline bool fr_wants_to_sprint(const fr_mover *mover)
{
    return (mover->flags & (FR_MOVE_SPRINT | FR_MOVE_NO_RUN)) == FR_MOVE_SPRINT;
}

/* The first factions each get a kind bit in the spatial index; the rest share the last bit. */
#define FR_INDEXED_FACTIONS 7

static inline uint8_t fr_kind_of_faction(uint32_t faction)
{
    return (uint8_t)(1U << fr_min(faction, FR_INDEXED_FACTIONS));
}

static inline uint8_t fr_kind_of(const fray_world *world, fr_index index)
{
    return fr_kind_of_faction(world->entities[index].faction);
}

/* Null if out of memory. */
fr_move_queues *fr_move_queues_of(fray_world *world, fr_index index);

/* Gives a body the radius and size of its definition. */
void fr_body_shape(const fray_world *world, fr_body *body, const fr_creature *def);

#endif
