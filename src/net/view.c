/* Keeps an interest set up to date. */
#include "net/view.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    BEYOND_ANY_ZONE = 1 << 24,
    MARGIN =
        2 * SCENE_UNITS_PER_TILE /* so that a creature at the edge does not flicker in and out */
};

/* A circle in a zone, and the zone's size for wrapping. */
typedef struct circle {
    int32_t x, y;
    int32_t width, height;
    bool wraps;
    int64_t radius_squared;
} circle;

struct view view_make(fray_entity owner, double distance)
{
    int32_t near = (int32_t)(distance * SCENE_UNITS_PER_TILE);
    return (struct view){.owner = owner, .near = near, .far = near + MARGIN};
}

struct view view_make_whole(void)
{
    return (struct view){.is_whole = true, .near = BEYOND_ANY_ZONE, .far = BEYOND_ANY_ZONE};
}

void view_free(struct view *view)
{
    free(view->members);
    free(view->slots);
    free(view->entered);
    free(view->left);
    *view = (struct view){0};
}

/* Creatures beyond it leave the view. It is empty while the owner is not in the scene. */
static circle outer_circle(const struct view *view, const struct scene *scene)
{
    if (view->is_whole) {
        return (circle){.radius_squared = INT64_MAX};
    }
    const scene_body *owner = scene_find(scene, view->owner);
    if (owner == NULL) {
        return (circle){.radius_squared = -1};
    }
    return (circle){owner->x,      owner->y,     scene->width,
                    scene->height, scene->wraps, (int64_t)view->far * view->far};
}

static inline bool contains(const circle *around, const scene_body *body)
{
    int64_t dx = scene_short_way(around->wraps, body->x - around->x, around->width);
    int64_t dy = scene_short_way(around->wraps, body->y - around->y, around->height);
    return dx * dx + dy * dy <= around->radius_squared;
}

bool view_reaches(const struct view *view, const struct scene *scene, fray_entity entity)
{
    const scene_body *body = scene_find(scene, entity);
    circle around = outer_circle(view, scene);
    return body != NULL && contains(&around, body) && !view_hides(view, scene, entity);
}

bool view_overlaps(const struct view *view, const struct scene *scene, fray_point center,
                   double radius)
{
    circle around = outer_circle(view, scene);
    if (view->is_whole || around.radius_squared < 0) {
        return view->is_whole;
    }
    int64_t reach = view->far + (int64_t)(radius * SCENE_UNITS_PER_TILE);
    around.radius_squared = reach * reach;
    return contains(&around, &(scene_body){.x = (int32_t)(center.x * SCENE_UNITS_PER_TILE),
                                           .y = (int32_t)(center.y * SCENE_UNITS_PER_TILE)});
}

static bool is_hidden(const struct view *view, const struct scene *scene, uint32_t index)
{
    return (scene->bodies[index].changes & SCENE_HIDING) != 0 &&
           view_hides(view, scene, scene->looks[index].entity);
}

static void renew_mark(struct scene *scene)
{
    if (++scene->mark == 0) {
        memset(scene->marks, 0, scene->capacity * sizeof *scene->marks);
        scene->mark = 1;
    }
}

/* It compares ids, since a view that skipped ticks has missed their SCENE_REPLACED bits. */
static bool is_gone(const struct view *view, const struct scene *scene, size_t slot)
{
    return scene_find(scene, view->slots[slot].entity) == NULL ||
           is_hidden(view, scene, view->members[slot]);
}

static void remove_member(struct view *view, size_t slot)
{
    HEAP_RESERVE(view->left, view->left_capacity, view->left_count + 1);
    view->left[view->left_count++] = (view_change){view->slots[slot].entity, (uint32_t)slot};
    view->members[slot] = VIEW_FREE;
}

/* Also marks the creatures that stay, so that view_add_newcomers passes over them. */
void view_remove_departed(struct view *view, struct scene *scene)
{
    renew_mark(scene);
    const circle around = outer_circle(view, scene);
    const bool is_behind = view_is_behind(view, scene);
    const uint32_t mark = scene->mark;
    const scene_body *bodies = scene->bodies;
    const uint32_t *members = view->members;
    uint32_t *marks = scene->marks;
    view->last_read = scene->read_count;
    view->left_count = 0;
    for (size_t slot = 0, count = view->slot_count; slot < count; slot++) {
        if (members[slot] == VIEW_FREE) {
            continue;
        }
        const scene_body *body = &bodies[members[slot]];
        bool may_be_gone = is_behind || (body->changes & (SCENE_REPLACED | SCENE_HIDING)) != 0;
        if (!contains(&around, body) || (may_be_gone && is_gone(view, scene, slot))) {
            remove_member(view, slot);
        } else {
            marks[body->rank] = mark;
        }
    }
}

/* Takes the lowest free slot. None is free below the last one given out in this update. */
static void add_member(struct view *view, struct scene *scene, uint32_t index)
{
    fray_entity entity = scene->looks[index].entity;
    size_t slot = view->entered_count == 0 ? 0 : view->entered[view->entered_count - 1].slot + 1;
    while (slot < view->slot_count && view->members[slot] != VIEW_FREE) {
        slot++;
    }
    if (slot == view->slot_count) {
        view->slot_count++;
        HEAP_RESERVE(view->members, view->member_capacity, view->slot_count);
        HEAP_RESERVE(view->slots, view->slot_capacity, view->slot_count);
    }
    view->members[slot] = index;
    view->slots[slot] = (view_slot){.entity = entity};
    HEAP_RESERVE(view->entered, view->entered_capacity, view->entered_count + 1);
    view->entered[view->entered_count++] = (view_change){entity, (uint32_t)slot};
    scene->marks[scene->bodies[index].rank] = scene->mark;
}

/* A circle in floats, as the grid's coordinates are. */
typedef struct disc {
    float x, y, radius_squared;
} disc;

static inline int is_newcomer(const struct scene *scene, disc near, size_t rank)
{
    float dx = scene->grid.xs[rank] - near.x;
    float dy = scene->grid.ys[rank] - near.y;
    return (dx * dx + dy * dy <= near.radius_squared) & (scene->marks[rank] != scene->mark);
}

/* Most blocks have no newcomer. This has no branch, so that it compiles to vector instructions. */
static bool has_newcomer(const struct scene *scene, disc near, size_t first)
{
    int found = 0;
    for (size_t i = 0; i < GRID_BLOCK; i++) {
        found |= is_newcomer(scene, near, first + i);
    }
    return found != 0;
}

/* It may read past the end of the run, which is harmless: anyone added there is in range too. */
static void add_from_run(struct view *view, struct scene *scene, disc near, size_t first,
                         size_t end)
{
    for (; first < end; first += GRID_BLOCK) {
        if (!has_newcomer(scene, near, first)) {
            continue;
        }
        for (size_t rank = first; rank < first + GRID_BLOCK; rank++) {
            if (is_newcomer(scene, near, rank) &&
                !is_hidden(view, scene, scene->grid.indexes[rank])) {
                add_member(view, scene, scene->grid.indexes[rank]);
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

static void add_around(struct view *view, struct scene *scene, int32_t x, int32_t y)
{
    const struct grid *grid = &scene->grid;
    int32_t reach = view->near;
    if (x + reach < 0 || y + reach < 0 || x - reach >= scene->width || y - reach >= scene->height) {
        return;
    }
    disc near = {(float)x, (float)y, (float)reach * (float)reach};
    int32_t first = cell_within(x - reach, scene->width, grid->shift);
    int32_t last = cell_within(x + reach, scene->width, grid->shift);
    int32_t last_row = cell_within(y + reach, scene->height, grid->shift);
    for (int32_t row = cell_within(y - reach, scene->height, grid->shift); row <= last_row; row++) {
        const uint32_t *starts = &grid->starts[(size_t)row * (size_t)grid->columns];
        add_from_run(view, scene, near, starts[first], starts[last + 1]);
    }
}

void view_add_newcomers(struct view *view, struct scene *scene)
{
    circle around = outer_circle(view, scene);
    view->entered_count = 0;
    if (around.radius_squared < 0) {
        return;
    }
    /* In a zone that wraps, also search the circle's eight copies, each a zone's size away. */
    int32_t laps = around.wraps ? 1 : 0;
    for (int32_t down = -laps; down <= laps; down++) {
        for (int32_t across = -laps; across <= laps; across++) {
            add_around(view, scene, around.x + across * scene->width,
                       around.y + down * scene->height);
        }
    }
    while (view->slot_count > 0 && view->members[view->slot_count - 1] == VIEW_FREE) {
        view->slot_count--;
    }
}

void view_update(struct view *view, struct scene *scene)
{
    view_remove_departed(view, scene);
    view_add_newcomers(view, scene);
}

static inline void mark_events(const struct view *view, struct scene *scene, const circle *around,
                               uint32_t index)
{
    if (!contains(around, &scene->bodies[index]) || is_hidden(view, scene, index)) {
        return;
    }
    bool sees_private = view->is_whole || index == fray_entity_index(view->owner);
    for (uint32_t next = scene->details[index].first_link; next != 0;) {
        const scene_link *link = &scene->links[next - 1];
        uint64_t is_visible = sees_private || !link->is_private;
        scene->event_bits[link->event / 64] |= is_visible << link->event % 64;
        next = link->next;
    }
}

/* Branch-free, like put_moves: every index is written, and the count advances by 0 or 1. */
static size_t pick_with_events(const struct view *view, struct scene *scene)
{
    const scene_body *bodies = scene->bodies;
    const uint32_t *members = view->members;
    uint32_t *picked = scene->picked;
    size_t count = 0;
    for (size_t slot = 0, end = view->slot_count; slot < end; slot++) {
        uint32_t index = members[slot];
        if (index != VIEW_FREE) {
            picked[count] = index;
            count += (bodies[index].changes & SCENE_HAS_EVENTS) != 0;
        }
    }
    return count;
}

/* Reading the events out of a bit set puts them in order, and removes duplicates. */
static size_t take_marked_events(struct scene *scene)
{
    size_t count = 0;
    for (size_t word = 0; word <= scene->event_count / 64; word++) {
        for (uint64_t bits = scene->event_bits[word]; bits != 0; bits &= bits - 1) {
            scene->seen_events[count++] = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
        }
        scene->event_bits[word] = 0;
    }
    return count;
}

/* An area's event holds the point that it starts from: its caster's, or a chain's last victim's. */
static bool gives_away_hidden(const struct view *view, const struct scene *scene, uint32_t index)
{
    const fray_event *event = &scene->events[index];
    if (event->type != FRAY_EVENT_AREA) {
        return view_hides(view, scene, event->target);
    }
    bool follows_hidden = index > 0 && event[-1].type == FRAY_EVENT_AREA &&
                          event[-1].source.id == event->source.id &&
                          view_hides(view, scene, event[-1].target);
    return follows_hidden || view_hides(view, scene, event->source) ||
           view_hides(view, scene, event->target);
}

static size_t drop_hidden_events(const struct view *view, struct scene *scene, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!gives_away_hidden(view, scene, scene->seen_events[i])) {
            scene->seen_events[kept++] = scene->seen_events[i];
        }
    }
    return kept;
}

static void mark_nearby_events(const struct view *view, struct scene *scene)
{
    for (size_t i = 0; i < scene->nearby_event_count; i++) {
        uint32_t event = scene->nearby_events[i];
        uint64_t is_visible = view_overlaps(view, scene, scene->events[event].point, 0);
        scene->event_bits[event / 64] |= is_visible << event % 64;
    }
}

const uint32_t *view_events(const struct view *view, struct scene *scene, size_t *count)
{
    *count = 0;
    if (scene->link_count + scene->nearby_event_count > 0) {
        circle around = outer_circle(view, scene);
        for (size_t i = 0, with_events = pick_with_events(view, scene); i < with_events; i++) {
            mark_events(view, scene, &around, scene->picked[i]);
        }
        for (size_t i = 0; i < view->left_count; i++) {
            mark_events(view, scene, &around, fray_entity_index(view->left[i].entity));
        }
        mark_nearby_events(view, scene);
        *count = take_marked_events(scene);
    }
    if (scene->has_hiding) {
        *count = drop_hidden_events(view, scene, *count);
    }
    return scene->seen_events;
}

fray_event view_event(const struct view *view, const struct scene *scene, uint32_t index)
{
    fray_event event = scene->events[index];
    if (view_hides(view, scene, event.source)) {
        event.source = (fray_entity){0};
    }
    return event;
}
