/* Reads a world once a tick, and notes what changed. */
#include "net/scene.h"

#include "fray/defs.h"
#include "fray/world.h"
#include "memory/heap.h"
#include "net/audience.h"
#include "net/records.h"
#include "net/wire.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_CELL_SIDE = 4 * SCENE_STEPS
};

/* The square of the cosine of 12 degrees: a facing that is shown this nearly right is left. */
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

void scene_free(scene *stage)
{
    void *arrays[] = {stage->bodies,       stage->looks,       stage->former_looks,
                      stage->marks,        stage->places,      stage->links,
                      stage->record_spans, stage->event_spans, stage->seen_events,
                      stage->event_bits,   stage->details,     stage->picked};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    grid_free(&stage->cells);
    buffer_free(&stage->packed);
    buffer_free(&stage->tile_changes);
    buffer_free(&stage->section);
    buffer_free(&stage->columns);
    arena_free(&stage->scratch);
    *stage = (scene){0};
}

static void *regrown(void *items, size_t capacity, size_t wanted, size_t size)
{
    return heap_grow(items, &capacity, wanted, size);
}

static void make_room(scene *stage, size_t wanted)
{
    size_t had = stage->capacity;
    HEAP_RESERVE(stage->bodies, stage->capacity, wanted);
    stage->picked = regrown(stage->picked, had, wanted, sizeof(uint32_t));
    stage->looks = regrown(stage->looks, had, wanted, sizeof(fray_look));
    stage->former_looks = regrown(stage->former_looks, had, wanted, sizeof(fray_look));
    stage->details = regrown(stage->details, had, wanted, sizeof(scene_detail));
    stage->marks = regrown(stage->marks, had, wanted, sizeof(uint32_t));
    stage->places = regrown(stage->places, had, wanted, sizeof(grid_point));
}

static int32_t to_steps(float position, int32_t length)
{
    int32_t steps = (int32_t)(position * SCENE_STEPS + 0.5F);
    if (steps < 0) {
        return 0;
    }
    return steps < length ? steps : length - 1;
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

/* Follows the client's rule that a move turns a body, and says when that leaves it wrong. */
static bool needs_turning(scene_detail *shown, const fray_look *look, int32_t dx, int32_t dy)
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

static void read_body(scene *stage, size_t index)
{
    const fray_look *look = &stage->looks[index];
    scene_body *body = &stage->bodies[index];
    scene_detail *detail = &stage->details[index];
    int32_t x = to_steps(look->x, stage->width);
    int32_t y = to_steps(look->y, stage->height);
    int32_t dx = scene_short_way(stage->wraps, x - body->x, stage->width);
    int32_t dy = scene_short_way(stage->wraps, y - body->y, stage->height);
    uint32_t health = scene_points_up(look->hp);
    uint32_t changes = changes_between(&stage->former_looks[index], look);
    changes |= needs_turning(detail, look, dx, dy) ? SCENE_TURNED : 0;
    changes |= health != detail->health ? SCENE_HEALTH : 0;
    changes |= (wire_zigzag(dx) | wire_zigzag(dy)) > WIRE_MOST_IN_A_BYTE ? SCENE_LEAPT : 0;
    *detail = (scene_detail){.former_x = body->x,
                             .former_y = body->y,
                             .health = health,
                             .facing_x = detail->facing_x,
                             .facing_y = detail->facing_y};
    *body = (scene_body){.x = x,
                         .y = y,
                         .move_x = (uint8_t)wire_zigzag(dx),
                         .move_y = (uint8_t)wire_zigzag(dy),
                         .changes = (uint16_t)changes};
}

static void read_bodies(scene *stage)
{
    fray_look *spare = stage->former_looks;
    stage->former_looks = stage->looks;
    stage->looks = spare;
    stage->count = fray_world_looks(stage->world, stage->looks, stage->capacity);
    size_t present = 0;
    for (size_t i = 0; i < stage->count; i++) {
        scene_body *body = &stage->bodies[i];
        if (stage->looks[i].entity.id == 0) {
            /* Where it stood still decides who sees its last events. */
            *body = (scene_body){.x = body->x, .y = body->y, .changes = SCENE_REPLACED};
            stage->details[i].first_link = 0;
            continue;
        }
        read_body(stage, i);
        stage->places[present++] = (grid_point){body->x, body->y, (uint32_t)i};
    }
    grid_fill(&stage->cells, stage->width, stage->height, LEAST_CELL_SIDE, stage->places, present);
    for (uint32_t rank = 0; rank < present; rank++) {
        stage->bodies[stage->cells.indexes[rank]].rank = rank;
    }
}

static void link_event(scene *stage, fray_entity entity, size_t event, bool is_private)
{
    uint32_t index = fray_entity_index(entity);
    if (entity.id == 0 || index >= stage->count) {
        return;
    }
    fray_entity holder = stage->looks[index].entity;
    if (holder.id != entity.id && holder.id != 0) {
        return;
    }
    uint32_t *first = &stage->details[index].first_link;
    stage->links[stage->link_count++] = (scene_link){(uint32_t)event, *first, is_private};
    *first = (uint32_t)stage->link_count;
    stage->bodies[index].changes |= SCENE_EVENTFUL;
}

static void read_event(scene *stage, size_t index)
{
    const fray_event *event = &stage->events[index];
    audience hearers = audience_of(event->type);
    if (hearers != AUDIENCE_NOBODY) {
        link_event(stage, event->target, index, hearers == AUDIENCE_TARGET);
    }
    if (hearers == AUDIENCE_ONLOOKERS && event->source.id != event->target.id) {
        link_event(stage, event->source, index, false);
    }
    if (event->type == FRAY_EVENT_TILE) {
        record_tile_change(&stage->tile_changes, event);
    }
    /* A cast that follows another of the same ability looks no different. */
    if (event->type == FRAY_EVENT_CAST_START && scene_find(stage, event->source) != NULL) {
        stage->bodies[fray_entity_index(event->source)].changes |= 1U << SCENE_STATUS;
    }
}

static void read_events(scene *stage)
{
    stage->events = fray_world_events(stage->world, &stage->event_count);
    size_t count = stage->event_count;
    HEAP_RESERVE(stage->links, stage->link_capacity, 2 * count);
    HEAP_RESERVE(stage->event_bits, stage->event_bit_capacity, count / 64 + 1);
    HEAP_RESERVE(stage->seen_events, stage->seen_event_capacity, count);
    HEAP_RESERVE(stage->event_spans, stage->event_span_capacity, count);
    memset(stage->event_spans, 0, count * sizeof(scene_span));
    stage->link_count = 0;
    for (size_t i = 0; i < count; i++) {
        read_event(stage, i);
    }
}

void scene_read(scene *stage, const fray_world *world)
{
    const fray_zone_def *zone = fray_defs_zone(fray_world_defs(world), fray_world_zone(world));
    stage->world = world;
    stage->tick = fray_world_tick(world);
    stage->readings++;
    stage->width = zone->width * SCENE_STEPS;
    stage->height = zone->height * SCENE_STEPS;
    stage->wraps = zone->wrap;
    stage->packed.size = 0;
    stage->tile_changes.size = 0;
    stage->record_span_count = 0;
    make_room(stage, fray_world_capacity(world) + GRID_BLOCK);
    read_bodies(stage);
    read_events(stage);
}

const scene_body *scene_find(const scene *stage, fray_entity entity)
{
    uint32_t index = fray_entity_index(entity);
    if (entity.id == 0 || index >= stage->count || stage->looks[index].entity.id != entity.id) {
        return NULL;
    }
    return &stage->bodies[index];
}

uint32_t scene_facing_of(scene *stage, uint32_t index)
{
    scene_detail *detail = &stage->details[index];
    if (detail->facing == 0) {
        const fray_look *look = &stage->looks[index];
        float turns = atan2f(look->facing_y, look->facing_x) / (2 * (float)M_PI);
        detail->facing = 1 + (uint32_t)lroundf((turns + 1) * SCENE_FACINGS) % SCENE_FACINGS;
    }
    return detail->facing - 1;
}
