/*
 * What clients can see of a zone in one tick. It is read from the world once, and shared by every
 * client's snapshot: each creature's position, what changed about it, and its events.
 */
#ifndef NET_SCENE_H
#define NET_SCENE_H

#include "fray/creature.h"
#include "fray/events.h"
#include "fray/world.h"
#include "memory/buffer.h"
#include "net/arena.h"
#include "net/grid.h"

enum {
    SCENE_UNITS_PER_TILE = 64, /* positions are in these units, here and on the wire */
    SCENE_FACINGS_PER_TURN = 128
};

/* The flags that clients are sent. Movement is evident from positions. */
#define SCENE_SHOWN_FLAGS (~(uint32_t)(FRAY_IS_MOVING | FRAY_IS_ASLEEP))

/* A record is one protobuf message about a creature. Bit 1 << kind of `changes`: resend it. */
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
    SCENE_TURNED = 1 << SCENE_RECORD_COUNT, /* it does not face the way that it moved */
    SCENE_HEALTH = SCENE_TURNED << 1,
    SCENE_LONG_MOVE = SCENE_TURNED << 2, /* its move is too long for `move_x` and `move_y` */
    SCENE_REPLACED = SCENE_TURNED << 3,  /* the creature that had this index is gone */
    SCENE_HAS_EVENTS = SCENE_TURNED << 4,
    SCENE_HIDING = SCENE_TURNED << 5, /* no change, but a state: some may not be sent it */

    SCENE_RECORDS = SCENE_TURNED - 1,
    SCENE_NON_MOVES = SCENE_RECORDS | SCENE_TURNED | SCENE_HEALTH
};

/* The hot data, which is read for every creature in every view. Kept small for the cache. */
typedef struct scene_body {
    int32_t x, y;
    uint32_t rank;          /* its place in `grid`; neighbours' ranks are close */
    uint8_t move_x, move_y; /* since the last tick, zigzag-encoded */
    uint16_t changes;       /* since the last tick */
} scene_body;

/* The cold data. Members that count from 1 use 0 for "not yet". */
typedef struct scene_detail {
    int32_t previous_x, previous_y;
    uint32_t health;
    uint32_t first_link;      /* the head of its list in `links`, from 1 */
    uint32_t records;         /* its place in `record_spans`, from 1 */
    uint32_t facing;          /* the wire's value, from 1 */
    float facing_x, facing_y; /* the facing that clients have now */
} scene_detail;

/* A node in the list of one creature's events. */
typedef struct scene_link {
    uint32_t event;
    uint32_t next;
    bool is_private; /* only this body's own player is told */
} scene_link;

typedef struct scene_span {
    uint32_t start, end; /* within `packed`; both 0 until it has been packed */
} scene_span;

/* Start from all zeros. */
struct scene {
    const fray_world *world;
    uint64_t tick;
    uint64_t read_count;   /* calls of scene_read */
    int32_t width, height; /* in units */
    bool wraps;
    bool has_hiding;    /* whether any body has SCENE_HIDING */
    bool has_resources; /* whether the content has any */
    bool has_formulas;  /* likewise */
    bool fills_texts;   /* set by its owner, from own_needs_filled_texts */

    /* By entity index. */
    size_t count, capacity;
    scene_body *bodies;
    scene_detail *details;
    fray_look *looks, *previous_looks;

    grid_point *points;
    struct grid grid;
    uint32_t *marks; /* by rank: equal to `mark` if it is in the view being updated */
    uint32_t mark;

    fray_lasting_area *areas;
    size_t area_count, area_capacity;

    uint32_t *open_doors; /* their numbers, from 1 */
    size_t open_door_count, open_door_capacity;
    uint64_t door_revision; /* rises when those change */

    const fray_event *events;
    size_t event_count;
    uint32_t *nearby_events; /* those with AUDIENCE_NEARBY, which are in no creature's list */
    size_t nearby_event_count, nearby_event_capacity;
    scene_link *links;
    size_t link_count, link_capacity;

    /* This tick's encoded records and events, to copy into each snapshot that needs them. */
    buffer packed;
    buffer tile_changes;
    scene_span *record_spans; /* SCENE_RECORD_COUNT for each body that has any */
    size_t record_span_count, record_span_capacity;
    scene_span *event_spans;
    size_t event_span_capacity;

    /* Scratch, used for one client at a time. */
    arena scratch;
    buffer section;
    buffer columns;
    uint32_t *picked; /* room for every slot of a view */
    uint64_t *event_bits;
    size_t event_bit_capacity;
    uint32_t *seen_events;
    size_t seen_event_capacity;
};

void scene_free(struct scene *scene);

/* After a step. The scene is good until the world next steps or reloads. */
void scene_read(struct scene *scene, const fray_world *world);

/* Null unless the entity was there when the scene was read. */
const scene_body *scene_find(const struct scene *scene, fray_entity entity);

/* A difference along an axis of `length`, the short way if the zone wraps. */
static inline int32_t scene_short_way(bool wraps, int32_t difference, int32_t length)
{
    if (wraps && 2 * difference > length) {
        return difference - length;
    }
    return wraps && 2 * difference < -length ? difference + length : difference;
}

uint32_t scene_facing_of(struct scene *scene, uint32_t index);

/* Whole points: HP is rounded up, so that the living never show 0, and the others down. */
uint32_t scene_points_up(double amount);
uint32_t scene_points_down(double amount);

#endif
