/* All the columns share one block, so that growing them succeeds or fails as a whole. */
#include "population/columns.h"

#include "base/memory.h"
#include "base/prefetch.h"
#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/state.h"
#include "movement/hosted.h"
#include "movement/movement.h"
#include "movement/mover.h"

typedef struct column {
    size_t offset; /* of its pointer in the world */
    size_t bits;   /* for each creature, or for each of its pools */
    bool is_host_only;
} column;

#define SET(member)                            \
    {                                          \
        offsetof(fray_world, member), 1, false \
    }
#define ARRAY(member, type)                                   \
    {                                                         \
        offsetof(fray_world, member), 8 * sizeof(type), false \
    }
/* A time for each group of 64 takes the room of one bit for each creature. */
#define TIMERS(member)                               \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */ \
    ARRAY(member.due, fr_time), SET(member.soonest), SET(member.candidates)
#define HOST_ARRAY(member, type)                             \
    {                                                        \
        offsetof(fray_world, member), 8 * sizeof(type), true \
    }

/* Those of one bit come last, so that the arrays of structs start on cache lines. */
static const column columns[] = {
    ARRAY(entities, fr_entity_info),
    ARRAY(identities, fr_identity),
    ARRAY(user_data, uint64_t),
    ARRAY(bodies, fr_body),
    ARRAY(movers, fr_mover),
    ARRAY(pools, fr_pool),
    ARRAY(vitals, fr_vitals),
    ARRAY(fighters, fr_fighter),
    ARRAY(casters, fr_caster),
    ARRAY(aura_sets, fr_aura_set),
    ARRAY(sheets, void *),
    ARRAY(minds, fr_mind),
    ARRAY(spawn_slot_of, uint32_t),
    ARRAY(mind_due, fr_time),
    HOST_ARRAY(heights, fr_length),
    HOST_ARRAY(hosted, fr_hosted),
    HOST_ARRAY(answer_caches, fr_answer_cache),
    HOST_ARRAY(mind_heights, fr_mind_heights),
    TIMERS(cast_timers),
    TIMERS(aura_timers),
    TIMERS(upkeep_timers),
    SET(thinkers),
    SET(unhurt),
    SET(present),
    SET(awake),
    SET(players),
};

/* A capacity is a multiple of this, which keeps every column aligned. */
enum {
    GRANULE = 64
};

static char *column_data(const fray_world *world, const column *which)
{
    char *data;
    memcpy(&data, (const char *)world + which->offset, sizeof data);
    return data;
}

static size_t bits_of(const fray_world *world, const column *which)
{
    if (which->is_host_only && !fr_is_host_zone(world)) {
        return 0;
    }
    return which->bits * (which->offset == offsetof(fray_world, pools) ? world->pool_count : 1);
}

static size_t granule_size(const fray_world *world)
{
    size_t bits = 0;
    for (size_t i = 0; i < FR_COUNT(columns); i++) {
        bits += bits_of(world, &columns[i]);
    }
    return bits * GRANULE / 8;
}

/* With room to start on a cache line. SIZE_MAX, which nothing can allocate, on overflow. */
static size_t block_size(const fray_world *world, uint32_t capacity)
{
    uint64_t size = (uint64_t)(capacity / GRANULE) * granule_size(world) + FR_CACHE_LINE;
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

bool fr_columns_reserve(fray_world *world, uint32_t capacity)
{
    capacity = (capacity + GRANULE - 1) / GRANULE * GRANULE;
    if (capacity <= world->capacity) {
        return true;
    }
    char *block = fr_movement_reserve(world, capacity)
                      ? fr_allocate(&world->store.allocator, 1, block_size(world, capacity))
                      : NULL;
    if (!block) {
        world->store.has_failed = true;
        return false;
    }
    char *next = block + (FR_CACHE_LINE - (uintptr_t)block % FR_CACHE_LINE);
    for (size_t i = 0; i < FR_COUNT(columns); i++) {
        size_t bits = bits_of(world, &columns[i]);
        if (world->column_block) {
            memcpy(next, column_data(world, &columns[i]), world->capacity / 8 * bits);
        }
        memcpy((char *)world + columns[i].offset, &next, sizeof next);
        next += capacity / 8 * bits;
    }
    fr_columns_release(world);
    world->column_block = block;
    world->capacity = capacity;
    return true;
}

void fr_columns_release(fray_world *world)
{
    fr_release(&world->store.allocator, world->column_block, 1, block_size(world, world->capacity));
}

static void set_due(fray_world *world, fr_index index, fr_time due)
{
    fr_timer_set(&world->cast_timers, index, due);
    fr_timer_set(&world->aura_timers, index, due);
    fr_timer_set(&world->upkeep_timers, index, due);
    world->mind_due[index] = due;
}

void fr_columns_clear(fray_world *world, fr_index index)
{
    uint32_t generation = world->entities[index].generation;
    for (size_t i = 0; i < FR_COUNT(columns); i++) {
        size_t size = bits_of(world, &columns[i]) / 8;
        memset(column_data(world, &columns[i]) + index * size, 0, size);
    }
    fr_bits_remove(world->present, index);
    fr_bits_remove(world->awake, index);
    fr_bits_remove(world->players, index);
    fr_bits_remove(world->unhurt, index);
    world->entities[index].generation = generation;
    set_due(world, index, FR_NEVER);
}

void fr_columns_make_due(fray_world *world, fr_index index)
{
    set_due(world, index, 0);
}
