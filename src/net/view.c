/* Keeps an interest set up to date. */
#include "net/view.h"

#include "memory/heap.h"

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
    free(sight->members);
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

/* For a view that has missed readings of the scene, and so their word of who was replaced. */
static bool is_gone(const view *sight, const scene *stage, size_t slot)
{
    return scene_find(stage, sight->slots[slot].entity) == NULL;
}

static void drop(view *sight, size_t slot)
{
    HEAP_RESERVE(sight->left, sight->left_capacity, sight->left_count + 1);
    sight->left[sight->left_count++] = (view_change){sight->slots[slot].entity, (uint32_t)slot};
    sight->members[slot] = VIEW_FREE;
}

/* It marks those who stay. */
void view_drop_departed(view *sight, scene *stage)
{
    renew_mark(stage);
    const circle around = outer_circle(sight, stage);
    const bool is_behind = view_is_behind(sight, stage);
    const uint32_t mark = stage->mark;
    const scene_body *bodies = stage->bodies;
    const uint32_t *members = sight->members;
    uint32_t *marks = stage->marks;
    sight->reading = stage->readings;
    sight->left_count = 0;
    for (size_t slot = 0, count = sight->slot_count; slot < count; slot++) {
        if (members[slot] == VIEW_FREE) {
            continue;
        }
        const scene_body *body = &bodies[members[slot]];
        if (!holds(&around, body) ||
            (is_behind ? is_gone(sight, stage, slot) : (body->changes & SCENE_REPLACED) != 0)) {
            drop(sight, slot);
        } else {
            marks[body->rank] = mark;
        }
    }
}

/* Takes the lowest free slot. Those up to the last that was given out are full. */
static void admit(view *sight, scene *stage, uint32_t index)
{
    fray_entity entity = stage->looks[index].entity;
    size_t slot = sight->entered_count == 0 ? 0 : sight->entered[sight->entered_count - 1].slot + 1;
    while (slot < sight->slot_count && sight->members[slot] != VIEW_FREE) {
        slot++;
    }
    if (slot == sight->slot_count) {
        sight->slot_count++;
        HEAP_RESERVE(sight->members, sight->member_capacity, sight->slot_count);
        HEAP_RESERVE(sight->slots, sight->slot_capacity, sight->slot_count);
    }
    sight->members[slot] = index;
    sight->slots[slot] = (view_slot){.entity = entity};
    HEAP_RESERVE(sight->entered, sight->entered_capacity, sight->entered_count + 1);
    sight->entered[sight->entered_count++] = (view_change){entity, (uint32_t)slot};
    stage->marks[stage->bodies[index].rank] = stage->mark;
}

/* A circle's middle and the square of its radius, as the grid's coordinates are held. */
typedef struct disc {
    float x, y, radius_squared;
} disc;

static inline int is_newcomer(const scene *stage, disc near, size_t rank)
{
    float dx = stage->cells.xs[rank] - near.x;
    float dy = stage->cells.ys[rank] - near.y;
    return (dx * dx + dy * dy <= near.radius_squared) & (stage->marks[rank] != stage->mark);
}

/* Few blocks have any. This has no branch, so that it compiles to vector instructions. */
static bool has_newcomer(const scene *stage, disc near, size_t first)
{
    int found = 0;
    for (size_t i = 0; i < GRID_BLOCK; i++) {
        found |= is_newcomer(stage, near, first + i);
    }
    return found != 0;
}

/* It may look past the end of the run. Anyone that it admits there belongs in the view too. */
static void admit_from_run(view *sight, scene *stage, disc near, size_t first, size_t end)
{
    for (; first < end; first += GRID_BLOCK) {
        if (!has_newcomer(stage, near, first)) {
            continue;
        }
        for (size_t rank = first; rank < first + GRID_BLOCK; rank++) {
            if (is_newcomer(stage, near, rank)) {
                admit(sight, stage, stage->cells.indexes[rank]);
            }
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
    disc near = {(float)x, (float)y, (float)reach * (float)reach};
    int32_t first = cell_within(x - reach, stage->width, cells->shift);
    int32_t last = cell_within(x + reach, stage->width, cells->shift);
    int32_t last_row = cell_within(y + reach, stage->height, cells->shift);
    for (int32_t row = cell_within(y - reach, stage->height, cells->shift); row <= last_row;
         row++) {
        const uint32_t *starts = &cells->starts[(size_t)row * (size_t)cells->columns];
        admit_from_run(sight, stage, near, starts[first], starts[last + 1]);
    }
}

void view_admit_newcomers(view *sight, scene *stage)
{
    circle around = outer_circle(sight, stage);
    sight->entered_count = 0;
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
    while (sight->slot_count > 0 && sight->members[sight->slot_count - 1] == VIEW_FREE) {
        sight->slot_count--;
    }
}

void view_update(view *sight, scene *stage)
{
    view_drop_departed(sight, stage);
    view_admit_newcomers(sight, stage);
}

static inline void note_events(const view *sight, scene *stage, const circle *around,
                               uint32_t index)
{
    if (!holds(around, &stage->bodies[index])) {
        return;
    }
    bool is_privy = sight->is_whole || index == fray_entity_index(sight->owner);
    for (uint32_t next = stage->details[index].first_link; next != 0;) {
        const scene_link *link = &stage->links[next - 1];
        uint64_t is_told = is_privy || !link->is_private;
        stage->event_bits[link->event / 64] |= is_told << link->event % 64;
        next = link->next;
    }
}

/* Who has events is a coin toss for the branch predictor, so each is written, and kept or not. */
static size_t pick_eventful(const view *sight, scene *stage)
{
    const scene_body *bodies = stage->bodies;
    const uint32_t *members = sight->members;
    uint32_t *picked = stage->picked;
    size_t count = 0;
    for (size_t slot = 0, end = sight->slot_count; slot < end; slot++) {
        uint32_t index = members[slot];
        if (index != VIEW_FREE) {
            picked[count] = index;
            count += (bodies[index].changes & SCENE_EVENTFUL) != 0;
        }
    }
    return count;
}

/* Reading the events out of a bit set puts them in order, and drops those noted twice. */
static size_t take_noted_events(scene *stage)
{
    size_t count = 0;
    for (size_t word = 0; word <= stage->event_count / 64; word++) {
        for (uint64_t bits = stage->event_bits[word]; bits != 0; bits &= bits - 1) {
            stage->seen_events[count++] = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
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
        for (size_t i = 0, eventful = pick_eventful(sight, stage); i < eventful; i++) {
            note_events(sight, stage, &around, stage->picked[i]);
        }
        for (size_t i = 0; i < sight->left_count; i++) {
            note_events(sight, stage, &around, fray_entity_index(sight->left[i].entity));
        }
        *count = take_noted_events(stage);
    }
    return stage->seen_events;
}
