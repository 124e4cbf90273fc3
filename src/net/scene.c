/* Reads a world once a tick, notes what changed, and encodes it. */
#include "net/scene.h"

#include "fray/defs.h"
#include "fray/zone_state.h"
#include "memory/heap.h"
#include "net/areas.h"
#include "net/audience.h"
#include "net/records.h"
#include "net/wire.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIN_CELL_SIDE = 8 * SCENE_UNITS_PER_TILE,
    VIEWERS_CELL_SIDE = 16 * SCENE_UNITS_PER_TILE
};

/* cos(12 degrees) squared. A client's facing is corrected only if it is further off than that. */
static const float facing_tolerance = 0.9568F;

void scene_free(struct scene *scene)
{
    void *arrays[] = {scene->body_room,  scene->details, scene->looks,       scene->areas,
                      scene->open_doors, scene->links,   scene->event_lists, scene->event_spans};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    grid_free(&scene->grid);
    grid_free(&scene->viewers);
    grid_free(&scene->area_grid);
    grid_free(&scene->event_grid);
    buffer_free(&scene->packed);
    buffer_free(&scene->tile_changes);
    interest_free(&scene->interest);
    arena_free(&scene->scratch);
    *scene = (struct scene){0};
}

static void *grow_parallel(void *items, size_t capacity, size_t wanted, size_t size)
{
    return heap_grow(items, &capacity, wanted, size);
}

static void make_room(struct scene *scene, size_t wanted)
{
    size_t had = scene->capacity;
    HEAP_RESERVE(scene->body_room, scene->capacity, wanted);
    scene->body_room[0].changes = SCENE_NOBODY;
    scene->bodies = scene->body_room + 1;
    scene->details = grow_parallel(scene->details, had, wanted, sizeof(scene_detail));
    scene->looks = grow_parallel(scene->looks, had, wanted, sizeof(fray_look));
}

static int32_t to_units(float position, int32_t length)
{
    int32_t units = (int32_t)(position * SCENE_UNITS_PER_TILE + 0.5F);
    if (units < 0) {
        return 0;
    }
    return units < length ? units : length - 1;
}

static grid_point point_at(const struct scene *scene, fray_point at, size_t index)
{
    return (grid_point){to_units((float)at.x, scene->bounds.width),
                        to_units((float)at.y, scene->bounds.height), (uint32_t)index};
}

/* Creatures. */

uint8_t scene_facing_of(const fray_look *look)
{
    float turns = atan2f(look->facing_y, look->facing_x) / (2 * (float)M_PI);
    return (uint8_t)((uint32_t)((turns + 1) * SCENE_FACINGS_PER_TURN + 0.5F) %
                     SCENE_FACINGS_PER_TURN);
}

static uint8_t records_that_differ(const fray_look *was, const fray_look *is)
{
    bool state = (was->target.id != is->target.id) | (was->emotion != is->emotion) |
                 (was->behavior != is->behavior) | (was->combat != is->combat);
    bool status = (((was->flags ^ is->flags) & SCENE_SHOWN_FLAGS) != 0) |
                  (was->casting != is->casting) | (was->posture != is->posture);
    return (uint8_t)((was->hp_max != is->hp_max ? RECORD_STATS : 0) | (state ? RECORD_STATE : 0) |
                     (status ? RECORD_STATUS : 0) |
                     (was->aura_revision != is->aura_revision ? RECORD_AURAS : 0));
}

/* Clients turn a creature the way it moves. True if that leaves it facing the wrong way. */
static bool needs_facing_update(scene_detail *shown, const fray_look *look, int32_t dx, int32_t dy)
{
    bool has_moved = (dx | dy) != 0;
    float x = has_moved ? (float)dx : shown->facing_x;
    float y = has_moved ? (float)dy : shown->facing_y;
    float along = x * look->facing_x + y * look->facing_y;
    bool is_right = along > 0 && along * along >= facing_tolerance * (x * x + y * y);
    shown->facing_x = is_right ? x : look->facing_x;
    shown->facing_y = is_right ? y : look->facing_y;
    return !is_right;
}

/* Rounding makes the moves along a straight line differ by one unit at most. */
static uint8_t repeat_code_of(const scene_detail *last, int32_t dx, int32_t dy)
{
    uint32_t column = (uint32_t)(dx - last->move_x + 1);
    uint32_t row = (uint32_t)(dy - last->move_y + 1);
    bool repeats =
        ((dx | dy) != 0) & ((last->move_x | last->move_y) != 0) & (column < 3) & (row < 3);
    return (uint8_t)(repeats ? 1 + column + 3 * row : 0);
}

/* Returns the bits of the body's `changes` that come of it. */
static int32_t note_move(struct scene *scene, grid_point to, const fray_look *look)
{
    const grid_bounds *bounds = &scene->bounds;
    scene_body *body = &scene->bodies[to.index];
    scene_detail *detail = &scene->details[to.index];
    int32_t dx = scene_short_way(bounds->wraps, to.x - body->x, bounds->width);
    int32_t dy = scene_short_way(bounds->wraps, to.y - body->y, bounds->height);
    body->x = to.x;
    body->y = to.y;
    int32_t code = repeat_code_of(detail, dx, dy);
    detail->move_x = dx;
    detail->move_y = dy;
    int32_t changes = (dx | dy) != 0 ? SCENE_MOVED : 0;
    changes |= changes != 0 && code == 0 ? SCENE_NEW_MOVE : code << SCENE_REPEAT_CODE_SHIFT;
    if (needs_facing_update(detail, look, dx, dy)) {
        detail->facing = scene_facing_of(look);
        changes |= SCENE_TURNED;
    }
    return changes;
}

static void read_body(struct scene *scene, fray_entity entity)
{
    uint32_t index = fray_entity_index(entity);
    scene_detail *detail = &scene->details[index];
    fray_look look;
    fray_creature_look(scene->world, entity, &look);
    grid_point point = point_at(scene, (fray_point){look.x, look.y}, index);
    uint32_t health = scene_points_up(look.hp);
    bool is_new = scene->looks[index].entity.id != entity.id;
    bool is_hiding = (look.flags & FRAY_IS_HIDDEN) != 0;
    detail->record_kinds = records_that_differ(&scene->looks[index], &look);
    scene->bodies[index].changes = note_move(scene, point, &look) |
                                   (health != detail->health ? SCENE_HEALTH : 0) |
                                   (detail->record_kinds != 0 ? SCENE_RECORDS : 0) |
                                   (is_new || is_hiding ? SCENE_DOUBTFUL : 0);
    detail->health = health;
    detail->read_at = (uint32_t)scene->read_count;
    scene->looks[index] = look;
    scene->has_hiding |= is_hiding;
    scene->count = index < scene->count ? scene->count : index + 1;
    grid_add(&scene->grid, point);
}

/* Its last position is kept, to decide who sees its last events. */
static void forget_body(struct scene *scene, uint32_t index)
{
    scene_body *body = &scene->bodies[index];
    *body = (scene_body){.x = body->x, .y = body->y, .changes = SCENE_DOUBTFUL};
    scene->looks[index].entity.id = 0;
    scene->details[index].move_x = scene->details[index].move_y = 0;
    scene->details[index].record_kinds = 0;
}

static bool is_read(const struct scene *scene, uint32_t index)
{
    return scene->details[index].read_at == (uint32_t)scene->read_count;
}

static void read_bodies(struct scene *scene)
{
    struct grid *grid = &scene->grid;
    const struct interest *wanted = &scene->interest;
    size_t former_count = grid->count;
    scene->has_hiding = false;
    grid_clear(grid, scene->bounds, wanted->count);
    for (size_t i = 0; i < wanted->count; i++) {
        if (!is_read(scene, fray_entity_index(wanted->entities[i]))) {
            read_body(scene, wanted->entities[i]);
        }
    }
    /* Until it is sorted, the grid's ranks are those of the last tick. */
    for (size_t rank = 0; rank < former_count; rank++) {
        if (!is_read(scene, grid->indexes[rank])) {
            forget_body(scene, grid->indexes[rank]);
        }
    }
    grid_sort(grid, MIN_CELL_SIDE);
    for (uint32_t rank = 0; rank < grid->count; rank++) {
        scene->bodies[grid->indexes[rank]].rank = (int32_t)rank + 1;
    }
}

static scene_span span_since(const struct scene *scene, size_t start)
{
    return (scene_span){(uint32_t)start, (uint32_t)(scene->packed.size - start)};
}

static void pack_records(struct scene *scene)
{
    for (size_t i = 0; i < scene->grid.count; i++) {
        uint32_t index = scene->grid.points[i].index;
        if ((scene->bodies[index].changes & SCENE_RECORDS) != 0) {
            size_t start = scene->packed.size;
            arena_reset(&scene->scratch);
            record_add(&scene->packed, scene, &scene->scratch, index,
                       scene->details[index].record_kinds);
            scene->details[index].records = span_since(scene, start);
        }
    }
}

/* Events. */

/* False unless the entity is in the scene, or has just left the world from there. */
static bool link_event(struct scene *scene, fray_entity entity, size_t event, bool is_private)
{
    uint32_t index = fray_entity_index(entity);
    if (entity.id == 0 || index >= scene->count) {
        return false;
    }
    fray_entity holder = scene->looks[index].entity;
    if (holder.id != entity.id && (holder.id != 0 || fray_creature_exists(scene->world, entity))) {
        return false;
    }
    scene->links[scene->link_count++] = (scene_link){index, {event & INT32_MAX, is_private}};
    scene->details[index].events.size++;
    scene->bodies[index].changes |= SCENE_EVENTS;
    return true;
}

static void unlink_events(struct scene *scene)
{
    for (size_t i = 0; i < scene->link_count; i++) {
        scene->details[scene->links[i].body].events = (scene_span){0};
        scene->bodies[scene->links[i].body].changes &= ~SCENE_EVENTS;
    }
    scene->link_count = 0;
}

/* A counting sort. Each list is filled from its end, and one that starts at 0 has no room yet. */
static void list_events_by_body(struct scene *scene)
{
    uint32_t used = 1;
    HEAP_RESERVE(scene->event_lists, scene->event_list_capacity,
                 used + scene->link_count + SCENE_COPY_BLOCK);
    for (size_t i = 0; i < scene->link_count; i++) {
        scene_span *list = &scene->details[scene->links[i].body].events;
        if (list->start == 0) {
            list->start = used += list->size;
        }
        scene->event_lists[--list->start] = scene->links[i].mention;
    }
}

/* Puts it where its audience will find it. False if it has none. */
static bool place_event(struct scene *scene, size_t index)
{
    const fray_event *event = &scene->events[index];
    audience recipients = audience_of(event->type);
    if (recipients == AUDIENCE_NOBODY ||
        (event->type == FRAY_EVENT_FLAG &&
         !audience_sees_flag(fray_world_defs(scene->world), event->text))) {
        return false;
    }
    if (recipients == AUDIENCE_NEARBY) {
        grid_add(&scene->event_grid, point_at(scene, event->point, index));
        return true;
    }
    bool is_seen = link_event(scene, event->target, index, recipients == AUDIENCE_TARGET);
    if (recipients == AUDIENCE_ONLOOKERS && event->source.id != event->target.id) {
        is_seen |= link_event(scene, event->source, index, false);
    }
    return is_seen;
}

/* An event can name one who is too far away to have been read, as a poison's caster may be. */
static void note_hiding(struct scene *scene, fray_entity entity)
{
    fray_look look;
    scene->has_hiding |= entity.id != 0 && scene_find(scene, entity) == NULL &&
                         fray_creature_look(scene->world, entity, &look) &&
                         (look.flags & FRAY_IS_HIDDEN) != 0;
}

static void read_event(struct scene *scene, size_t index)
{
    const fray_event *event = &scene->events[index];
    size_t start = scene->packed.size;
    if (place_event(scene, index)) {
        note_hiding(scene, event->source);
        note_hiding(scene, event->target);
        if (audience_gets_event(event->type)) {
            record_event(&scene->packed, WIRE_EVENTS, event);
        }
    }
    scene->event_spans[index] = span_since(scene, start);
    if (event->type == FRAY_EVENT_TILE) {
        record_tile_change(&scene->tile_changes, event);
    }
    /* Casting the same ability twice in a row changes no look, but the cast bar must restart. */
    if (event->type == FRAY_EVENT_CAST_START && scene_find(scene, event->source) != NULL) {
        scene->bodies[fray_entity_index(event->source)].changes |= SCENE_RECORDS;
        scene->details[fray_entity_index(event->source)].record_kinds |= RECORD_STATUS;
    }
}

static void read_events(struct scene *scene)
{
    scene->events = fray_world_events(scene->world, &scene->event_count);
    size_t count = scene->event_count;
    unlink_events(scene);
    HEAP_RESERVE(scene->links, scene->link_capacity, 2 * count);
    HEAP_RESERVE(scene->event_spans, scene->event_span_capacity, count);
    grid_clear(&scene->event_grid, scene->bounds, count);
    for (size_t i = 0; i < count; i++) {
        read_event(scene, i);
    }
    list_events_by_body(scene);
    grid_sort(&scene->event_grid, MIN_CELL_SIDE);
}

/* The rest of the zone. */

static void place_area(struct scene *scene, uint32_t index)
{
    const fray_lasting_area *area = &scene->areas[index];
    const fray_area_def *shape = area_shape(scene, area);
    const scene_body *source = scene_find(scene, area->source);
    if (!shape->follows) {
        int32_t reach = (int32_t)(area_extent(shape) * SCENE_UNITS_PER_TILE) + 1;
        scene->area_reach = reach > scene->area_reach ? reach : scene->area_reach;
        grid_add(&scene->area_grid, point_at(scene, area->point, index));
    } else if (source != NULL) {
        grid_add(&scene->area_grid, (grid_point){source->x, source->y, index});
    }
}

static void read_areas(struct scene *scene)
{
    scene->area_count = fray_world_areas(scene->world, NULL, 0);
    HEAP_RESERVE(scene->areas, scene->area_capacity, scene->area_count);
    fray_world_areas(scene->world, scene->areas, scene->area_count);
    scene->area_reach = 0;
    grid_clear(&scene->area_grid, scene->bounds, scene->area_count);
    for (uint32_t i = 0; i < scene->area_count; i++) {
        place_area(scene, i);
    }
    grid_sort(&scene->area_grid, MIN_CELL_SIDE);
}

static void read_doors(struct scene *scene, size_t door_count)
{
    size_t count = 0;
    bool has_changed = false;
    HEAP_RESERVE(scene->open_doors, scene->open_door_capacity, door_count);
    for (uint32_t number = 1; number <= door_count; number++) {
        if (fray_world_door_is_open(scene->world, number - 1)) {
            has_changed |= scene->open_doors[count] != number;
            scene->open_doors[count++] = number;
        }
    }
    scene->door_revision += has_changed || count != scene->open_door_count;
    scene->open_door_count = count;
}

/* Reads the creatures that `interest` lists, and all else. */
static void read_world(struct scene *scene, const fray_world *world)
{
    const fray_defs *defs = fray_world_defs(world);
    const fray_zone_def *zone = fray_defs_zone(defs, fray_world_zone(world));
    scene->has_resources = fray_defs_count(defs, FRAY_KIND_RESOURCE) > 0;
    scene->has_formulas = fray_defs_formula_count(defs) > 0;
    scene->world = world;
    scene->tick = fray_world_tick(world);
    scene->tick_rate = fray_world_tick_rate(world);
    scene->read_count++;
    scene->bounds = (grid_bounds){zone->width * SCENE_UNITS_PER_TILE,
                                  zone->height * SCENE_UNITS_PER_TILE, zone->wrap};
    scene->packed.size = 0;
    scene->tile_changes.size = 0;
    make_room(scene, fray_world_capacity(world) + 1);
    read_bodies(scene);
    read_events(scene);
    pack_records(scene);
    buffer_room(&scene->packed, SCENE_COPY_BLOCK);
    read_areas(scene);
    read_doors(scene, zone->door_count);
}

void scene_read(struct scene *scene, const fray_world *world)
{
    interest_list_all(&scene->interest, world);
    read_world(scene, world);
}

void scene_read_around(struct scene *scene, fray_world *world, const fray_entity *viewers,
                       size_t viewer_count, double distance)
{
    interest_list_near(&scene->interest, world, viewers, viewer_count, distance);
    read_world(scene, world);
    grid_clear(&scene->viewers, scene->bounds, viewer_count);
    for (uint32_t i = 0; i < viewer_count; i++) {
        const scene_body *body = scene_find(scene, viewers[i]);
        grid_add(&scene->viewers,
                 (grid_point){body != NULL ? body->x : 0, body != NULL ? body->y : 0, i});
    }
    grid_sort(&scene->viewers, VIEWERS_CELL_SIDE);
}
