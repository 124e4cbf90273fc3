/* Keeps an interest set up to date. */
#include "net/view.h"

#include "memory/heap.h"
#include "net/audience.h"
#include "net/lanes.h"

#include <math.h>
#include <stdlib.h>

enum {
    BEYOND_ANY_ZONE = 1 << 24,
    MARGIN =
        2 * SCENE_UNITS_PER_TILE /* so that a creature at the edge does not flicker in and out */
};

typedef struct circle {
    int32_t x, y;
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

double view_outer_distance(double distance)
{
    return distance + (double)MARGIN / SCENE_UNITS_PER_TILE;
}

void view_free(struct view *view)
{
    free(view->members);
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
    return (circle){owner->x, owner->y, (int64_t)view->far * view->far};
}

static inline bool contains(const struct scene *scene, circle around, const scene_body *body)
{
    const grid_bounds *bounds = &scene->bounds;
    int64_t dx = scene_short_way(bounds->wraps, body->x - around.x, bounds->width);
    int64_t dy = scene_short_way(bounds->wraps, body->y - around.y, bounds->height);
    return dx * dx + dy * dy <= around.radius_squared;
}

bool view_reaches(const struct view *view, const struct scene *scene, fray_entity entity)
{
    const scene_body *body = scene_find(scene, entity);
    return body != NULL && contains(scene, outer_circle(view, scene), body) &&
           !view_hides(view, scene, entity);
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
    return contains(scene, around,
                    &(scene_body){.x = (int32_t)(center.x * SCENE_UNITS_PER_TILE),
                                  .y = (int32_t)(center.y * SCENE_UNITS_PER_TILE)});
}

void view_find(const struct view *view, const struct scene *scene, const struct grid *grid,
               int32_t margin, index_set *found)
{
    circle around = outer_circle(view, scene);
    if (around.radius_squared >= 0) {
        grid_find(grid, around.x, around.y, view->far + margin + 1, found);
    }
}

static bool is_hidden(const struct view *view, const struct scene *scene, uint32_t index)
{
    return scene->has_hiding && (scene->looks[index].flags & FRAY_IS_HIDDEN) != 0 &&
           view_hides(view, scene, scene->looks[index].entity);
}

/*
 * The hottest loop of the server, and the only one that visits every member in the scene. It also
 * marks them, so that view_add_newcomers passes over them. Stores are what it waits for, so it
 * copies bodies whole. Pointers are copied to locals, or each mark could alias them.
 */
static void copy_bodies(const struct view *view, const struct scene *scene, struct workspace *work)
{
    const struct workspace to = *work;
    const scene_body *bodies = scene->bodies;
    const fray_entity *members = view->members;
    size_t slot = 0;
    for (size_t count = view->slot_count; slot < count; slot++) {
        const scene_body *body = &bodies[(int32_t)fray_entity_index(members[slot])];
        to.bodies[slot] = *body;
        to.marks[body->rank] = to.mark;
    }
    for (size_t i = 0; i < LANES; i++) {
        to.bodies[slot + i] = (scene_body){.changes = SCENE_NOBODY};
    }
}

/* How far apart two places are on an axis that comes round again after `period`. */
static inline float apart(int32_t a, int32_t b, float period)
{
    float direct = fabsf((float)(a - b));
    return direct < period - direct ? direct : period - direct;
}

/*
 * Members outside the circle, or too near its edge for floats to tell, become doubtful. The inner
 * loop compiles to vector instructions.
 */
static void read_changes(const scene_body *restrict bodies, size_t count, grid_bounds bounds,
                         circle around, uint8_t *restrict changes, uint8_t *restrict repeat_codes)
{
    const float width = bounds.wraps ? (float)bounds.width : INFINITY;
    const float height = bounds.wraps ? (float)bounds.height : INFINITY;
    const float limit = (float)around.radius_squared * 0.9999F;
    for (size_t first = 0; first < count; first += LANES) {
        const scene_body *block = &bodies[first];
        for (size_t i = 0; i < LANES; i++) {
            float dx = apart(block[i].x, around.x, width);
            float dy = apart(block[i].y, around.y, height);
            int32_t is_far = (dx * dx + dy * dy > limit) & (block[i].rank != 0);
            changes[first + i] = (uint8_t)(block[i].changes | (-is_far & SCENE_DOUBTFUL));
            repeat_codes[first + i] = (uint8_t)(block[i].changes >> SCENE_REPEAT_CODE_SHIFT);
        }
    }
}

void view_survey(const struct view *view, const struct scene *scene, struct workspace *work)
{
    /* A view that has skipped ticks has missed who was replaced, so it doubts everyone. */
    const circle trusted =
        view_is_behind(view, scene) ? (circle){.radius_squared = -1} : outer_circle(view, scene);
    workspace_reset(work, scene);
    copy_bodies(view, scene, work);
    read_changes(work->bodies, view->slot_count, scene->bounds, trusted, work->changes,
                 work->repeat_codes);
}

static void remove_member(struct view *view, const struct scene *scene, struct workspace *work,
                          uint32_t slot)
{
    work->left[work->left_count++] = (view_change){view->members[slot], slot};
    work->marks[scene->bodies[view_index_in(view, slot)].rank] = 0;
    work->changes[slot] = SCENE_NOBODY;
    work->repeat_codes[slot] = 0;
    view->members[slot].id = VIEW_FREE;
}

void view_remove_departed(struct view *view, const struct scene *scene, struct workspace *work)
{
    const circle around = outer_circle(view, scene);
    const bool is_behind = view_is_behind(view, scene);
    view->last_read = scene->read_count;
    for (size_t i = 0, count = workspace_pick(work, view->slot_count, SCENE_DOUBTFUL); i < count;
         i++) {
        uint32_t slot = work->list[i];
        uint32_t index = view_index_in(view, slot);
        const scene_body *body = &scene->bodies[index];
        bool may_be_gone = is_behind || (body->changes & SCENE_DOUBTFUL) != 0;
        if (!contains(scene, around, body) ||
            (may_be_gone &&
             (scene_find(scene, view->members[slot]) == NULL || is_hidden(view, scene, index)))) {
            remove_member(view, scene, work, slot);
        }
    }
}

/* Takes the lowest free slot. None is free below the last one given out in this update. */
static void add_member(struct view *view, const struct scene *scene, struct workspace *work,
                       uint32_t index)
{
    fray_entity entity = scene->looks[index].entity;
    size_t from = work->entered_count == 0 ? 0 : work->entered[work->entered_count - 1].slot + 1;
    const uint8_t *gap = memchr(work->changes + from, SCENE_NOBODY, view->slot_count - from);
    size_t slot = gap != NULL ? (size_t)(gap - work->changes) : view->slot_count;
    if (slot == view->slot_count) {
        view->slot_count++;
        HEAP_RESERVE(view->members, view->member_capacity, view->slot_count);
    }
    view->members[slot] = entity;
    work->entered[work->entered_count++] = (view_change){entity, (uint32_t)slot};
    work->marks[scene->bodies[index].rank] = work->mark;
    work->changes[slot] = (uint8_t)(scene->bodies[index].changes & SCENE_EVENTS);
}

/* A block may run past the end of its row, which is harmless: anyone added is in range too. */
static void add_from_box(struct view *view, const struct scene *scene, struct workspace *work,
                         grid_box box)
{
    const struct grid *grid = &scene->grid;
    const lanes_circle near = {box.x, box.y, (float)view->near * (float)view->near};
    const uint8_t *marks = work->marks + 1; /* by the grid's ranks, which count from 0 */
    const uint8_t mark = work->mark;
    for (ptrdiff_t row = 0; row < box.row_count; row++) {
        const uint32_t *starts = box.starts + row * grid->columns;
        for (size_t first = starts[0], end = starts[box.column_count]; first < end;
             first += LANES) {
            uint32_t found = lanes_within(&grid->xs[first], &grid->ys[first], near) &
                             ~lanes_equal(&marks[first], UINT8_MAX, mark);
            for (; found != 0; found &= found - 1) {
                uint32_t index = grid->indexes[first + (size_t)__builtin_ctz(found)];
                if (!is_hidden(view, scene, index)) {
                    add_member(view, scene, work, index);
                }
            }
        }
    }
}

void view_add_newcomers(struct view *view, const struct scene *scene, struct workspace *work)
{
    circle around = outer_circle(view, scene);
    if (around.radius_squared < 0) {
        return;
    }
    grid_box boxes[GRID_MAX_BOXES];
    size_t count = grid_cover(&scene->grid, around.x, around.y, view->near, boxes);
    for (size_t i = 0; i < count; i++) {
        add_from_box(view, scene, work, boxes[i]);
    }
    while (view->slot_count > 0 && view_index_in(view, view->slot_count - 1) == VIEW_FREE) {
        view->slot_count--;
    }
}

void view_update(struct view *view, const struct scene *scene, struct workspace *work)
{
    view_survey(view, scene, work);
    view_remove_departed(view, scene, work);
    view_add_newcomers(view, scene, work);
}

static scene_mention *copy_mentions(scene_mention *end, const struct scene *scene, uint32_t index)
{
    scene_span list = scene->details[index].events;
    scene_copy_blocks(end, &scene->event_lists[list.start], list.size * sizeof *end);
    return end + list.size;
}

static bool can_see(const struct view *view, const struct scene *scene, uint32_t index)
{
    return contains(scene, outer_circle(view, scene), &scene->bodies[index]) &&
           !is_hidden(view, scene, index);
}

/* Into the workspace's `mentions`, from those who are in view or have just left the world there. */
static size_t gather_mentions(const struct view *view, const struct scene *scene,
                              struct workspace *work)
{
    const bool is_up_to_date = view->last_read == scene->read_count;
    scene_mention *end = work->mentions;
    for (size_t i = 0, picked = workspace_pick(work, view->slot_count, SCENE_EVENTS); i < picked;
         i++) {
        uint32_t index = view_index_in(view, work->list[i]);
        if (is_up_to_date || can_see(view, scene, index)) {
            end = copy_mentions(end, scene, index);
        }
    }
    for (size_t i = 0; i < work->left_count; i++) {
        uint32_t index = fray_entity_index(work->left[i].entity);
        if (scene->bodies[index].rank == 0 && can_see(view, scene, index)) {
            end = copy_mentions(end, scene, index);
        }
    }
    return (size_t)(end - work->mentions);
}

static void find_mentioned(const struct view *view, const struct scene *scene,
                           struct workspace *work)
{
    index_set found = work->found;
    for (size_t i = 0, count = gather_mentions(view, scene, work); i < count; i++) {
        scene_mention mention = work->mentions[i];
        index_set_add_if(&found, mention.event, !mention.is_private | view->is_whole);
    }
    if (scene_find(scene, view->owner) != NULL) {
        scene_span own = scene->details[fray_entity_index(view->owner)].events;
        for (size_t i = 0; i < own.size; i++) {
            index_set_add(&found, scene->event_lists[own.start + i].event);
        }
    }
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

/* The grid finds some that are a little too far away. */
static bool is_told(const struct view *view, const struct scene *scene, uint32_t index)
{
    const fray_event *event = &scene->events[index];
    return (audience_of(event->type) != AUDIENCE_NEARBY ||
            view_overlaps(view, scene, event->point, 0)) &&
           !(scene->has_hiding && gives_away_hidden(view, scene, index));
}

const uint32_t *view_events(const struct view *view, const struct scene *scene,
                            struct workspace *work, size_t *count)
{
    uint32_t *list = work->list;
    find_mentioned(view, scene, work);
    if (scene->event_grid.count > 0) {
        view_find(view, scene, &scene->event_grid, 0, &work->found);
    }
    *count = index_set_take(&work->found, scene->event_count, list);
    if (scene->has_hiding || scene->event_grid.count > 0) {
        size_t found = *count;
        *count = 0;
        for (size_t i = 0; i < found; i++) {
            list[*count] = list[i];
            *count += is_told(view, scene, list[i]);
        }
    }
    return list;
}

fray_event view_event(const struct view *view, const struct scene *scene, uint32_t index)
{
    fray_event event = scene->events[index];
    if (view_hides(view, scene, event.source)) {
        event.source = (fray_entity){0};
    }
    return event;
}
