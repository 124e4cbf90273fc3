/* Reads a world once a tick, and notes what changed. */
#include "net/scene.h"

#include "fray/defs.h"
#include "fray/world.h"
#include "fray/zone_state.h"
#include "memory/heap.h"
#include "net/audience.h"
#include "net/records.h"
#include "net/wire.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_CELL_SIDE = 4 * SCENE_UNITS_PER_TILE
};

/* cos(12 degrees) squared. A client's facing is corrected only if it is further off than that. */
static const float facing_tolerance = 0.9568F;

uint32_t scene_points_down(double amount)
{
    if (amount >= (double)UINT32_MAX) {
        return UINT32_MAX;
    }
    return amount > 0 ? (uint32_t)amount : 0;
}

uint32_t scene_points_up(double amount)
{
    uint32_t whole = scene_points_down(amount);
    return whole + (whole < amount && whole < UINT32_MAX);
}

void scene_free(struct scene *scene)
{
    void *arrays[] = {scene->bodies,       scene->looks,       scene->previous_looks,
                      scene->marks,        scene->points,      scene->links,
                      scene->record_spans, scene->event_spans, scene->seen_events,
                      scene->event_bits,   scene->details,     scene->picked,
                      scene->areas,        scene->open_doors,  scene->nearby_events};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    grid_free(&scene->grid);
    buffer_free(&scene->packed);
    buffer_free(&scene->tile_changes);
    buffer_free(&scene->section);
    buffer_free(&scene->columns);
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
    HEAP_RESERVE(scene->bodies, scene->capacity, wanted);
    scene->picked = grow_parallel(scene->picked, had, wanted, sizeof(uint32_t));
    scene->looks = grow_parallel(scene->looks, had, wanted, sizeof(fray_look));
    scene->previous_looks = grow_parallel(scene->previous_looks, had, wanted, sizeof(fray_look));
    scene->details = grow_parallel(scene->details, had, wanted, sizeof(scene_detail));
    scene->marks = grow_parallel(scene->marks, had, wanted, sizeof(uint32_t));
    scene->points = grow_parallel(scene->points, had, wanted, sizeof(grid_point));
}

static int32_t to_units(float position, int32_t length)
{
    int32_t units = (int32_t)(position * SCENE_UNITS_PER_TILE + 0.5F);
    if (units < 0) {
        return 0;
    }
    return units < length ? units : length - 1;
}

static uint32_t changes_between(const fray_look *was, const fray_look *is)
{
    bool state = was->target.id != is->target.id || was->emotion != is->emotion ||
                 was->behavior != is->behavior || was->combat != is->combat;
    bool status = ((was->flags ^ is->flags) & SCENE_SHOWN_FLAGS) != 0 ||
                  was->casting != is->casting || was->posture != is->posture;
    return (uint32_t)(was->hp_max != is->hp_max) << SCENE_STATS | (uint32_t)state << SCENE_STATE |
           (uint32_t)status << SCENE_STATUS |
           (uint32_t)(was->aura_revision != is->aura_revision) << SCENE_AURAS |
           (was->entity.id != is->entity.id ? SCENE_REPLACED : 0);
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

static void read_body(struct scene *scene, size_t index)
{
    const fray_look *look = &scene->looks[index];
    scene_body *body = &scene->bodies[index];
    scene_detail *detail = &scene->details[index];
    int32_t x = to_units(look->x, scene->width);
    int32_t y = to_units(look->y, scene->height);
    int32_t dx = scene_short_way(scene->wraps, x - body->x, scene->width);
    int32_t dy = scene_short_way(scene->wraps, y - body->y, scene->height);
    uint32_t health = scene_points_up(look->hp);
    uint32_t changes = changes_between(&scene->previous_looks[index], look);
    changes |= needs_facing_update(detail, look, dx, dy) ? SCENE_TURNED : 0;
    changes |= health != detail->health ? SCENE_HEALTH : 0;
    changes |= (wire_zigzag(dx) | wire_zigzag(dy)) > WIRE_MAX_ONE_BYTE ? SCENE_LONG_MOVE : 0;
    if ((look->flags & FRAY_IS_HIDDEN) != 0) {
        changes |= SCENE_HIDING;
        scene->has_hiding = true;
    }
    *detail = (scene_detail){.previous_x = body->x,
                             .previous_y = body->y,
                             .health = health,
                             .facing_x = detail->facing_x,
                             .facing_y = detail->facing_y};
    *body = (scene_body){.x = x,
                         .y = y,
                         .move_x = (uint8_t)wire_zigzag(dx),
                         .move_y = (uint8_t)wire_zigzag(dy),
                         .changes = (uint16_t)changes};
}

static void read_bodies(struct scene *scene)
{
    fray_look *spare = scene->previous_looks;
    scene->previous_looks = scene->looks;
    scene->looks = spare;
    scene->count = fray_world_looks(scene->world, scene->looks, scene->capacity);
    scene->has_hiding = false;
    size_t present = 0;
    for (size_t i = 0; i < scene->count; i++) {
        scene_body *body = &scene->bodies[i];
        if (scene->looks[i].entity.id == 0) {
            /* Its last position is kept, to decide who sees its last events. */
            *body = (scene_body){.x = body->x, .y = body->y, .changes = SCENE_REPLACED};
            scene->details[i].first_link = 0;
            continue;
        }
        read_body(scene, i);
        scene->points[present++] = (grid_point){body->x, body->y, (uint32_t)i};
    }
    grid_fill(&scene->grid, scene->width, scene->height, MIN_CELL_SIDE, scene->points, present);
    for (uint32_t rank = 0; rank < present; rank++) {
        scene->bodies[scene->grid.indexes[rank]].rank = rank;
    }
}

static void link_event(struct scene *scene, fray_entity entity, size_t event, bool is_private)
{
    uint32_t index = fray_entity_index(entity);
    if (entity.id == 0 || index >= scene->count) {
        return;
    }
    fray_entity holder = scene->looks[index].entity;
    if (holder.id != entity.id && holder.id != 0) {
        return;
    }
    uint32_t *first = &scene->details[index].first_link;
    scene->links[scene->link_count++] = (scene_link){(uint32_t)event, *first, is_private};
    *first = (uint32_t)scene->link_count;
    scene->bodies[index].changes |= SCENE_HAS_EVENTS;
}

static void read_event(struct scene *scene, size_t index)
{
    const fray_event *event = &scene->events[index];
    audience recipients = audience_of(event->type);
    if (event->type == FRAY_EVENT_FLAG &&
        !audience_sees_flag(fray_world_defs(scene->world), event->text)) {
        return;
    }
    if (recipients == AUDIENCE_NEARBY) {
        HEAP_RESERVE(scene->nearby_events, scene->nearby_event_capacity,
                     scene->nearby_event_count + 1);
        scene->nearby_events[scene->nearby_event_count++] = (uint32_t)index;
    } else if (recipients != AUDIENCE_NOBODY) {
        link_event(scene, event->target, index, recipients == AUDIENCE_TARGET);
    }
    if (recipients == AUDIENCE_ONLOOKERS && event->source.id != event->target.id) {
        link_event(scene, event->source, index, false);
    }
    if (event->type == FRAY_EVENT_TILE) {
        record_tile_change(&scene->tile_changes, event);
    }
    /* Casting the same ability twice in a row changes no look, but the cast bar must restart. */
    if (event->type == FRAY_EVENT_CAST_START && scene_find(scene, event->source) != NULL) {
        scene->bodies[fray_entity_index(event->source)].changes |= 1U << SCENE_STATUS;
    }
}

static void read_events(struct scene *scene)
{
    scene->events = fray_world_events(scene->world, &scene->event_count);
    size_t count = scene->event_count;
    HEAP_RESERVE(scene->links, scene->link_capacity, 2 * count);
    HEAP_RESERVE(scene->event_bits, scene->event_bit_capacity, count / 64 + 1);
    HEAP_RESERVE(scene->seen_events, scene->seen_event_capacity, count);
    HEAP_RESERVE(scene->event_spans, scene->event_span_capacity, count);
    memset(scene->event_spans, 0, count * sizeof(scene_span));
    scene->link_count = 0;
    scene->nearby_event_count = 0;
    for (size_t i = 0; i < count; i++) {
        read_event(scene, i);
    }
}

static void read_areas(struct scene *scene)
{
    scene->area_count = fray_world_areas(scene->world, NULL, 0);
    HEAP_RESERVE(scene->areas, scene->area_capacity, scene->area_count);
    fray_world_areas(scene->world, scene->areas, scene->area_count);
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

void scene_read(struct scene *scene, const fray_world *world)
{
    const fray_defs *defs = fray_world_defs(world);
    const fray_zone_def *zone = fray_defs_zone(defs, fray_world_zone(world));
    scene->has_resources = fray_defs_count(defs, FRAY_KIND_RESOURCE) > 0;
    scene->has_formulas = fray_defs_formula_count(defs) > 0;
    scene->world = world;
    scene->tick = fray_world_tick(world);
    scene->read_count++;
    scene->width = zone->width * SCENE_UNITS_PER_TILE;
    scene->height = zone->height * SCENE_UNITS_PER_TILE;
    scene->wraps = zone->wrap;
    scene->packed.size = 0;
    scene->tile_changes.size = 0;
    scene->record_span_count = 0;
    make_room(scene, fray_world_capacity(world) + GRID_BLOCK);
    read_bodies(scene);
    read_areas(scene);
    read_doors(scene, zone->door_count);
    read_events(scene);
}

const scene_body *scene_find(const struct scene *scene, fray_entity entity)
{
    uint32_t index = fray_entity_index(entity);
    if (entity.id == 0 || index >= scene->count || scene->looks[index].entity.id != entity.id) {
        return NULL;
    }
    return &scene->bodies[index];
}

uint32_t scene_facing_of(struct scene *scene, uint32_t index)
{
    scene_detail *detail = &scene->details[index];
    if (detail->facing == 0) {
        const fray_look *look = &scene->looks[index];
        float turns = atan2f(look->facing_y, look->facing_x) / (2 * (float)M_PI);
        detail->facing =
            1 + (uint32_t)lroundf((turns + 1) * SCENE_FACINGS_PER_TURN) % SCENE_FACINGS_PER_TURN;
    }
    return detail->facing - 1;
}
