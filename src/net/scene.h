/*
 * A zone as its onlookers see it in one tick: read from the world once, however many they are.
 * It knows where everyone is, what changed about them, and which events concern them.
 */
#ifndef NET_SCENE_H
#define NET_SCENE_H

#include "fray/creature.h"
#include "fray/events.h"
#include "memory/buffer.h"
#include "net/arena.h"
#include "net/grid.h"

enum {
    SCENE_STEPS = 64,   /* to a tile: the unit of positions here and on the wire */
    SCENE_FACINGS = 128 /* to a turn */
};

/* The flags that onlookers are told of. They can see for themselves who is moving. */
#define SCENE_SHOWN_FLAGS (~(uint32_t)(FRAY_IS_MOVING | FRAY_IS_ASLEEP))

/* The messages about one creature. Bit 1 << kind of `changes` says that one must be sent again. */
typedef enum scene_record {
    SCENE_STATS,
    SCENE_STATE,
    SCENE_STATUS,
    SCENE_AURAS,
    SCENE_ENTRY,
    SCENE_RECORD_COUNT
} scene_record;

/* The other bits of `changes`. */
enum {
    SCENE_TURNED = 1 << SCENE_RECORD_COUNT, /* it faces another way than its move implies */
    SCENE_HEALTH = SCENE_TURNED << 1,
    SCENE_LEAPT = SCENE_TURNED << 2,    /* its move is too long for `move_x` and `move_y` */
    SCENE_REPLACED = SCENE_TURNED << 3, /* whoever had its index before is gone */
    SCENE_EVENTFUL = SCENE_TURNED << 4,

    SCENE_RECORDS = SCENE_TURNED - 1,
    SCENE_NEWS = SCENE_RECORDS | SCENE_TURNED | SCENE_HEALTH
};

/* All that the loops over a view read. They wait on memory, so it is kept small. */
typedef struct scene_body {
    int32_t x, y;
    uint32_t rank;          /* in `cells`: neighbours have ranks close together */
    uint8_t move_x, move_y; /* since the last reading, as the wire has them */
    uint16_t changes;       /* likewise */
} scene_body;

/* The rest of what is known of it. */
typedef struct scene_detail {
    int32_t former_x, former_y;
    uint32_t health;
    uint32_t first_link;      /* of its events, counted from 1 */
    uint32_t records;         /* its place in `record_spans`, counted from 1, once it has one */
    uint32_t facing;          /* as the wire has it, counted from 1, once that is worked out */
    float facing_x, facing_y; /* as clients take it to be */
} scene_detail;

typedef struct scene_link {
    uint32_t event;
    uint32_t next;
    bool is_private; /* only this body's own player is told */
} scene_link;

typedef struct scene_span {
    uint32_t start, end; /* within `packed`; both 0 until it has been packed */
} scene_span;

/* Start from all zeros. */
typedef struct scene {
    const fray_world *world;
    uint64_t tick;
    uint64_t readings;     /* so far */
    int32_t width, height; /* in steps */
    bool wraps;

    /* By entity index. */
    size_t count, capacity;
    scene_body *bodies;
    scene_detail *details;
    fray_look *looks, *former_looks;

    grid_point *places;
    grid cells;
    uint32_t *marks; /* by rank: equal to `mark` if it is in the view being updated */
    uint32_t mark;

    const fray_event *events;
    size_t event_count;
    scene_link *links;
    size_t link_count, link_capacity;

    /* What has been packed in this tick, to be copied for each who needs it. */
    buffer packed;
    buffer tile_changes;
    scene_span *record_spans; /* SCENE_RECORD_COUNT for each body that has any */
    size_t record_span_count, record_span_capacity;
    scene_span *event_spans;
    size_t event_span_capacity;

    /* Scratch, for one onlooker at a time. */
    arena scratch;
    buffer section;
    buffer columns;
    uint32_t *picked; /* room for every slot of a view */
    uint64_t *event_bits;
    size_t event_bit_capacity;
    uint32_t *seen_events;
    size_t seen_event_capacity;
} scene;

void scene_free(scene *stage);

/* After a step. The scene is good until the world next steps or reloads. */
void scene_read(scene *stage, const fray_world *world);

/* Null unless the entity was there when the scene was read. */
const scene_body *scene_find(const scene *stage, fray_entity entity);

/* A difference along an axis of `length`, the short way if the zone wraps. */
static inline int32_t scene_short_way(bool wraps, int32_t difference, int32_t length)
{
    if (wraps && 2 * difference > length) {
        return difference - length;
    }
    return wraps && 2 * difference < -length ? difference + length : difference;
}

uint32_t scene_facing_of(scene *stage, uint32_t index);

/* Whole points: HP is rounded up, so that the living never show 0, and the others down. */
uint32_t scene_points_up(double amount);
uint32_t scene_points_down(double amount);

#endif
