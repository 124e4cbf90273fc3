/* Keeps an interest set up to date. */
#include "net/view.h"

#include "net/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    BEYOND_ANY_ZONE = 1 << 24,
    MARGIN = 2 * SCENE_STEPS /* so that one who walks along the edge does not flicker */
};

/* A circle in a zone, with all that a test against it needs in one place. */
typedef struct circle {
    int32_t x, y;
    int32_t width, height;
    bool wraps;
    int64_t radius_squared;
} circle;

view view_make(fray_entity owner, double distance)
{
    int32_t near = (int32_t)(distance * SCENE_STEPS);
    return (view){.owner = owner, .near = near, .far = near + MARGIN};
}

view view_make_whole(void)
{
    return (view){.is_whole = true, .near = BEYOND_ANY_ZONE, .far = BEYOND_ANY_ZONE};
}

void view_free(view *sight)
{
    free(sight->slots);
    free(sight->entered);
    free(sight->left);
    *sight = (view){0};
}

/* It holds nothing while the owner is not in the scene. */
static circle outer_circle(const view *sight, const scene *stage)
{
    if (sight->is_whole) {
        return (circle){.radius_squared = INT64_MAX};
    }
    const scene_body *owner = scene_find(stage, sight->owner);
    if (owner == NULL) {
        return (circle){.radius_squared = -1};
    }
    return (circle){owner->x,      owner->y,     stage->width,
                    stage->height, stage->wraps, (int64_t)sight->far * sight->far};
}

static inline bool holds(const circle *around, const scene_body *body)
{
    int64_t dx = scene_short_way(around->wraps, body->x - around->x, around->width);
    int64_t dy = scene_short_way(around->wraps, body->y - around->y, around->height);
    return dx * dx + dy * dy <= around->radius_squared;
}

bool view_reaches(const view *sight, const scene *stage, fray_entity entity)
{
    const scene_body *body = scene_find(stage, entity);
    circle around = outer_circle(sight, stage);
    return body != NULL && holds(&around, body);
}

static void renew_mark(scene *stage)
{
    if (++stage->mark == 0) {
        memset(stage->marks, 0, stage->capacity * sizeof *stage->marks);
        stage->mark = 1;
    }
}

/* Frees the slots of those who are gone, and marks the rest. */
static void drop_departed(view *sight, scene *stage, circle around)
{
    const uint32_t mark = stage->mark;
    uint32_t *marks = stage->marks;
    const scene_body *bodies = stage->bodies;
    view_slot *slots = sight->slots;
    HEAP_RESERVE(sight->left, sight->left_capacity, sight->slot_count);
    for (size_t slot = 0, count = sight->slot_count; slot < count; slot++) {
        fray_entity entity = slots[slot].entity;
        uint32_t index = fray_entity_index(entity);
        if (entity.id == 0) {
            continue;
        }
        if (bodies[index].entity.id == entity.id && holds(&around, &bodies[index])) {
            marks[index] = mark;
        } else {
            sight->left[sight->left_count++] = (view_change){entity, (uint32_t)slot};
            slots[slot].entity.id = 0;
        }
    }
}

/* Takes the lowest free slot. Those up to the last that was given out are full. */
static void admit(view *sight, scene *stage, uint32_t index)
{
    const scene_body *body = &stage->bodies[index];
    size_t slot = sight->entered_count == 0 ? 0 : sight->entered[sight->entered_count - 1].slot + 1;
    while (slot < sight->slot_count && sight->slots[slot].entity.id != 0) {
        slot++;
    }
    if (slot == sight->slot_count) {
        sight->slot_count++;
        HEAP_RESERVE(sight->slots, sight->slot_capacity, sight->slot_count);
    }
    sight->slots[slot] = (view_slot){body->entity, body->x, body->y, body->health, 0};
    HEAP_RESERVE(sight->entered, sight->entered_capacity, sight->entered_count + 1);
    sight->entered[sight->entered_count++] = (view_change){body->entity, (uint32_t)slot};
    stage->marks[index] = stage->mark;
}

static void admit_from_run(view *sight, scene *stage, const grid_point *point,
                           const grid_point *end, int32_t x, int32_t y)
{
    const int64_t radius_squared = (int64_t)sight->near * sight->near;
    const uint32_t *marks = stage->marks;
    const uint32_t mark = stage->mark;
    for (; point < end; point++) {
        int64_t dx = point->x - x;
        int64_t dy = point->y - y;
        /* Either test alone is a coin toss for the branch predictor; both together are rare. */
        int passed = (dx * dx + dy * dy <= radius_squared) + (marks[point->index] != mark);
        if (passed == 2) {
            admit(sight, stage, point->index);
        }
    }
}

static int32_t cell_within(int32_t position, int32_t length, int shift)
{
    if (position < 0) {
        return 0;
    }
    return (position < length ? position : length - 1) >> shift;
}

static void admit_around(view *sight, scene *stage, int32_t x, int32_t y)
{
    const grid *cells = &stage->cells;
    int32_t reach = sight->near;
    if (x + reach < 0 || y + reach < 0 || x - reach >= stage->width || y - reach >= stage->height) {
        return;
    }
    int32_t first = cell_within(x - reach, stage->width, cells->shift);
    int32_t last = cell_within(x + reach, stage->width, cells->shift);
    int32_t last_row = cell_within(y + reach, stage->height, cells->shift);
    for (int32_t row = cell_within(y - reach, stage->height, cells->shift); row <= last_row;
         row++) {
        const uint32_t *starts = &cells->starts[(size_t)row * (size_t)cells->columns];
        admit_from_run(sight, stage, cells->points + starts[first],
                       cells->points + starts[last + 1], x, y);
    }
}

void view_update(view *sight, scene *stage)
{
    circle around = outer_circle(sight, stage);
    sight->entered_count = 0;
    sight->left_count = 0;
    renew_mark(stage);
    drop_departed(sight, stage, around);
    if (around.radius_squared < 0) {
        return;
    }
    /* On a torus, the circle is also laid over the zone from each of its eight neighbours. */
    int32_t laps = around.wraps ? 1 : 0;
    for (int32_t down = -laps; down <= laps; down++) {
        for (int32_t across = -laps; across <= laps; across++) {
            admit_around(sight, stage, around.x + across * stage->width,
                         around.y + down * stage->height);
        }
    }
    while (sight->slot_count > 0 && sight->slots[sight->slot_count - 1].entity.id == 0) {
        sight->slot_count--;
    }
}

static inline void note_events(scene *stage, const circle *around, fray_entity entity)
{
    const scene_body *body = &stage->bodies[fray_entity_index(entity)];
    if (body->first_link == 0 || entity.id == 0 || !holds(around, body)) {
        return;
    }
    for (uint32_t link = body->first_link; link != 0; link = stage->links[link - 1].next) {
        uint32_t event = stage->links[link - 1].event;
        stage->event_bits[event / 64] |= UINT64_C(1) << event % 64;
    }
}

/* Reading the events out of a bit set puts them in order, and drops those noted twice. */
static size_t take_noted_events(scene *stage, const view *sight)
{
    size_t count = 0;
    for (size_t word = 0; word <= stage->event_count / 64; word++) {
        for (uint64_t bits = stage->event_bits[word]; bits != 0; bits &= bits - 1) {
            uint32_t index = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
            const fray_event *event = &stage->events[index];
            if (scene_audience_of(event->type) == SCENE_ONLOOKERS || sight->is_whole ||
                event->target.id == sight->owner.id) {
                stage->seen_events[count++] = index;
            }
        }
        stage->event_bits[word] = 0;
    }
    return count;
}

const uint32_t *view_events(const view *sight, scene *stage, size_t *count)
{
    *count = 0;
    if (stage->link_count > 0) {
        circle around = outer_circle(sight, stage);
        for (size_t i = 0; i < sight->slot_count; i++) {
            note_events(stage, &around, sight->slots[i].entity);
        }
        for (size_t i = 0; i < sight->left_count; i++) {
            note_events(stage, &around, sight->left[i].entity);
        }
        *count = take_noted_events(stage, sight);
    }
    return stage->seen_events;
}
