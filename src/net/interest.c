/* The zone is cut into squares, so that viewers who stand together share one search. */
#include "net/interest.h"

#include "fray/creature.h"
#include "fray/defs.h"
#include "memory/heap.h"

#include <math.h>
#include <stdlib.h>

enum {
    SQUARE_SIDE = 16 /* tiles */
};

void interest_free(struct interest *interest)
{
    free(interest->entities);
    free(interest->square_list);
    index_set_free(&interest->squares);
    *interest = (struct interest){0};
}

void interest_list_all(struct interest *interest, const fray_world *world)
{
    HEAP_RESERVE(interest->entities, interest->capacity, fray_world_capacity(world));
    interest->count = 0;
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
        interest->entities[interest->count++] = each;
    }
}

/* Into `square_list`, each as row * columns + column. Returns their count. */
static size_t list_squares(struct interest *interest, const fray_world *world,
                           const fray_entity *viewers, size_t viewer_count, uint32_t columns,
                           uint32_t rows)
{
    index_set_reserve(&interest->squares, (size_t)columns * rows);
    HEAP_RESERVE(interest->square_list, interest->square_capacity, viewer_count);
    for (size_t i = 0; i < viewer_count; i++) {
        fray_look look;
        if (fray_creature_look(world, viewers[i], &look)) {
            index_set_add(&interest->squares, (uint32_t)look.y / SQUARE_SIDE * columns +
                                                  (uint32_t)look.x / SQUARE_SIDE);
        }
    }
    return index_set_take(&interest->squares, (size_t)columns * rows, interest->square_list);
}

static void add_circle(struct interest *interest, fray_world *world, fray_point center,
                       double radius)
{
    size_t room = fray_world_capacity(world);
    HEAP_RESERVE(interest->entities, interest->capacity, interest->count + room);
    interest->count +=
        fray_world_find_near(world, center, radius, interest->entities + interest->count, room);
}

/* Of a row or a column of squares. The last may be cut short by the zone's edge. */
static double middle_of(uint32_t square, int32_t length)
{
    return fmin((square + 0.5) * SQUARE_SIDE, length - 0.5);
}

void interest_list_near(struct interest *interest, fray_world *world, const fray_entity *viewers,
                        size_t viewer_count, double distance)
{
    const fray_zone_def *zone = fray_defs_zone(fray_world_defs(world), fray_world_zone(world));
    uint32_t columns = (uint32_t)zone->width / SQUARE_SIDE + 1;
    uint32_t rows = (uint32_t)zone->height / SQUARE_SIDE + 1;
    size_t count = list_squares(interest, world, viewers, viewer_count, columns, rows);
    double radius = distance + 0.75 * SQUARE_SIDE; /* a little over half of a diagonal */
    if ((double)count * M_PI * radius * radius > (double)zone->width * zone->height) {
        interest_list_all(interest, world); /* searching would cost more than it saves */
        return;
    }
    interest->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t square = interest->square_list[i];
        fray_point center = {middle_of(square % columns, zone->width),
                             middle_of(square / columns, zone->height)};
        add_circle(interest, world, center, radius);
    }
}
