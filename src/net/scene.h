/*
 * What clients can see of a zone in one tick. It is read from the world once, and shared by every
 * client's snapshot: each creature's position, what changed about it, and its events. Nothing
 * changes it until it is read again, so any number of threads may write snapshots from it.
 */
#ifndef NET_SCENE_H
#define NET_SCENE_H

#include "fray/creature.h"
#include "fray/events.h"
#include "fray/world.h"
#include "memory/buffer.h"
#include "net/arena.h"
#include "net/grid.h"
#include "net/interest.h"

#include <string.h>

enum {
    SCENE_UNITS_PER_TILE = 64, /* positions are in these units, here and on the wire */
    SCENE_FACINGS_PER_TURN = 128,
    SCENE_COPY_BLOCK = 32 /* lists are copied this many bytes at a time, and padded for that */
};

/* The flags that clients are sent. Movement is evident from positions. */
#define SCENE_SHOWN_FLAGS (~(uint32_t)(FRAY_IS_MOVING | FRAY_IS_ASLEEP))

/* What has happened to a creature since the last tick. */
typedef enum scene_change {
    SCENE_MOVED = 1 << 0,
    SCENE_NEW_MOVE = 1 << 1, /* it moved, and has no repeat code */
    SCENE_TURNED = 1 << 2,   /* it does not face the way that it moved */
    SCENE_HEALTH = 1 << 3,
    SCENE_RECORDS = 1 << 4, /* see net/records.h */
    SCENE_EVENTS = 1 << 5,
    /* It may have to leave a view, however near: it is gone, new at its index, or hiding. */
    SCENE_DOUBTFUL = 1 << 6,
    SCENE_NOBODY = 1 << 7 /* only of bodies[-1], and with no other */
} scene_change;

/* A repeat code is a value for WorldSnapshot.repeated_moves, or 0. */
enum {
    SCENE_REPEAT_CODE_SHIFT = 8
};

/*
 * The hot data, which is read for every creature in every view. It is small for the cache, and its
 * members have one type so that a loop over bodies can be vectorised.
 */
typedef struct scene_body {
    int32_t x, y;
    int32_t rank;    /* its place in `grid`, from 1; 0 if it is not in the scene */
    int32_t changes; /* of scene_change, and above them its repeat code */
} scene_body;

typedef struct scene_span {
    uint32_t start, size;
} scene_span;

/* The cold data. */
typedef struct scene_detail {
    int32_t move_x, move_y; /* since the last tick */
    uint32_t health;
    scene_span events;        /* within `event_lists` */
    scene_span records;       /* with SCENE_RECORDS: those that changed, within `packed` */
    uint8_t record_kinds;     /* which those are */
    uint8_t facing;           /* with SCENE_TURNED: the wire's value */
    uint32_t read_at;         /* the low half of `read_count` */
    float facing_x, facing_y; /* the facing that clients have now */
} scene_detail;

/* An entry in the list of one creature's events. */
typedef struct scene_mention {
    uint32_t event : 31;
    uint32_t is_private : 1; /* only this creature's own player is told */
} scene_mention;

typedef struct scene_link {
    uint32_t body;
    scene_mention mention;
} scene_link;

/* Start from all zeros. */
struct scene {
    const fray_world *world;
    uint64_t tick;
    int32_t tick_rate;
    uint64_t read_count; /* how often it has been read */
    grid_bounds bounds;  /* in units */
    bool has_hiding;     /* whether any creature that was read, or that an event names, is hidden */
    bool has_resources;  /* whether the content has any */
    bool has_formulas;   /* likewise */
    bool fills_texts;    /* set by its owner, from own_needs_filled_texts */

    /* By entity index. A look has no entity unless that creature is in the scene. */
    size_t count, capacity;
    scene_body *bodies; /* bodies[-1] stands for nobody */
    scene_body *body_room;
    scene_detail *details;
    fray_look *looks;
    struct grid grid;

    struct grid viewers; /* its `indexes` are places in the list of them, neighbours together */

    fray_lasting_area *areas;
    size_t area_count, area_capacity;
    struct grid area_grid;
    int32_t area_reach; /* how far the largest extends from its point, in units */

    uint32_t *open_doors; /* their numbers, from 1 */
    size_t open_door_count, open_door_capacity;
    uint64_t door_revision; /* rises when those change */

    const fray_event *events;
    size_t event_count;
    struct grid event_grid;     /* of those with AUDIENCE_NEARBY, which are in no creature's list */
    scene_link *links;          /* in the order of the events */
    scene_mention *event_lists; /* the same, by creature */
    size_t link_count, link_capacity, event_list_capacity;

    /* This tick's encoded records and events, to copy into each snapshot that needs them. */
    buffer packed;
    buffer tile_changes;
    scene_span *event_spans;
    size_t event_span_capacity;

    /* Used only while it is being read. */
    struct interest interest;
    arena scratch;
};

void scene_free(struct scene *scene);

/* After a step. The scene is good until the world next steps or reloads. */
void scene_read(struct scene *scene, const fray_world *world);

/*
 * The same for views that reach at most `distance` tiles from these creatures. Those who are far
 * from all of them, as sleepers are, may be left out and then cost nothing. Serve the viewers in
 * the order of `viewers.indexes`, so that what neighbours both see is still in the CPU cache.
 */
void scene_read_around(struct scene *scene, fray_world *world, const fray_entity *viewers,
                       size_t viewer_count, double distance);

/* Null unless the entity is in the scene. */
static inline const scene_body *scene_find(const struct scene *scene, fray_entity entity)
{
    uint32_t index = fray_entity_index(entity);
    bool is_there =
        entity.id != 0 && index < scene->count && scene->looks[index].entity.id == entity.id;
    return is_there ? &scene->bodies[index] : NULL;
}

/* A difference along an axis of `length`, the short way if the zone wraps. */
static inline int32_t scene_short_way(bool wraps, int32_t difference, int32_t length)
{
    int32_t laps = (2 * difference > length) - (2 * difference < -length);
    return wraps ? difference - laps * length : difference;
}

/* For short lists, on whose varying lengths memcpy mispredicts. It may copy a block too much. */
static inline void scene_copy_blocks(void *to, const void *from, size_t size)
{
    size_t done = 0;
    do {
        memcpy((char *)to + done, (const char *)from + done, SCENE_COPY_BLOCK);
        done += SCENE_COPY_BLOCK;
    } while (done < size);
}

/* Appends a part of `packed`. */
static inline void scene_add_span(buffer *out, const struct scene *scene, scene_span span)
{
    size_t size = out->size;
    scene_copy_blocks(buffer_room(out, span.size + SCENE_COPY_BLOCK),
                      scene->packed.data + span.start, span.size);
    out->size = size + span.size;
}

/* The wire's value. */
uint8_t scene_facing_of(const fray_look *look);

/* Whole points: HP is rounded up, so that the living never show 0, and the others down. */

static inline uint32_t scene_points_down(double amount)
{
    if (amount >= (double)UINT32_MAX) {
        return UINT32_MAX;
    }
    return amount > 0 ? (uint32_t)amount : 0;
}

static inline uint32_t scene_points_up(double amount)
{
    uint32_t whole = scene_points_down(amount);
    return whole + (whole < amount && whole < UINT32_MAX);
}

#endif
