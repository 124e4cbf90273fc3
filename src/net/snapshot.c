/* Writes the difference between a scene and what a client knows of it. */
#include "net/snapshot.h"

#include "net/audience.h"
#include "net/records.h"
#include "net/wire.h"

#include <string.h>

enum {
    MAX_DEFERRED_BYTES = 16 << 10
};

typedef enum column {
    COLUMN_MOVED_X,
    COLUMN_MOVED_Y,
    COLUMN_TURNED_SLOTS,
    COLUMN_TURNED_FACING,
    COLUMN_HEALTH_SLOTS,
    COLUMN_HEALTH,
    COLUMN_COUNT
} column;

static const wire_field column_fields[COLUMN_COUNT] = {
    WIRE_MOVED_X,       WIRE_MOVED_Y,      WIRE_TURNED_SLOTS,
    WIRE_TURNED_FACING, WIRE_HEALTH_SLOTS, WIRE_HEALTH,
};

/* The packed repeated fields of a snapshot. Each has room for the longest value in every slot. */
typedef struct columns {
    uint8_t *starts[COLUMN_COUNT], *ends[COLUMN_COUNT];
    uint8_t *moved;
    size_t moved_size;
} columns;

snapshot_stream snapshot_open(fray_entity owner, double distance)
{
    return (snapshot_stream){.view = view_make(owner, distance), .must_reset = true};
}

void snapshot_close(snapshot_stream *stream)
{
    view_free(&stream->view);
    buffer_free(&stream->deferred);
}

void snapshot_reset(snapshot_stream *stream)
{
    stream->must_reset = true;
    stream->view.slot_count = 0;
    memset(stream->own.sent, 0, sizeof stream->own.sent);
}

void snapshot_refuse(snapshot_stream *stream, uint32_t order, fray_refusal reason)
{
    const fray_event refusal = {
        .type = FRAY_EVENT_REFUSED, .target = stream->view.owner, .order = order, .value = reason};
    if (stream->deferred.size < MAX_DEFERRED_BYTES) {
        record_event(&stream->deferred, &refusal);
    }
}

static void add_departures(buffer *out, const struct view *view)
{
    if (view->left_count == 0) {
        return;
    }
    size_t start = wire_open(out, WIRE_LEFT_SLOTS);
    uint8_t *at = buffer_room(out, view->left_count * WIRE_MAX_VARINT32);
    for (size_t i = 0; i < view->left_count; i++) {
        at = wire_varint(at, view->left[i].slot);
    }
    out->size = (size_t)(at - out->data);
    wire_close(out, start);
}

static void add_records(buffer *out, struct scene *scene, uint32_t index, uint32_t changes)
{
    for (scene_record kind = 0; kind < SCENE_ENTRY; kind++) {
        if ((changes & 1U << kind) != 0) {
            record_add(out, scene, index, kind);
        }
    }
}

static void add_arrival(buffer *out, const struct view *view, struct scene *scene,
                        view_change arrival)
{
    uint32_t index = fray_entity_index(arrival.entity);
    size_t start = wire_open(out, WIRE_ENTERED);
    wire_add_number(out, WIRE_ENTRY_SLOT, arrival.slot);
    wire_add_number(out, WIRE_ENTRY_HOSTILE,
                    fray_creature_is_hostile(scene->world, view->owner, arrival.entity));
    record_add(out, scene, index, SCENE_ENTRY);
    wire_close(out, start);
    bool has_auras = fray_creature_auras(scene->world, arrival.entity, NULL, 0) > 0;
    add_records(out, scene, index,
                1U << SCENE_STATS | 1U << SCENE_STATE | 1U << SCENE_STATUS |
                    (uint32_t)has_auras << SCENE_AURAS);
}

static columns reserve_columns(struct scene *scene, size_t slot_count)
{
    size_t room = slot_count * WIRE_MAX_VARINT32;
    columns all = {.moved_size = (slot_count + 7) / 8};
    all.moved = buffer_room(&scene->columns, all.moved_size + COLUMN_COUNT * room);
    memset(all.moved, 0, all.moved_size);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        all.starts[i] = all.moved + all.moved_size + i * room;
        all.ends[i] = all.starts[i];
    }
    return all;
}

static void put(columns *all, column which, uint32_t value)
{
    all->ends[which] = wire_varint(all->ends[which], value);
}

/* Every change but a move. */
static void put_updates(buffer *out, columns *all, struct scene *scene, uint32_t slot,
                        uint32_t index, uint32_t changes)
{
    if ((changes & SCENE_HEALTH) != 0) {
        put(all, COLUMN_HEALTH_SLOTS, slot);
        put(all, COLUMN_HEALTH, scene->details[index].health);
    }
    if ((changes & SCENE_TURNED) != 0) {
        put(all, COLUMN_TURNED_SLOTS, slot);
        put(all, COLUMN_TURNED_FACING, scene_facing_of(scene, index));
    }
    add_records(out, scene, index, changes);
}

static uint8_t *put_distance(uint8_t *at, const struct scene *scene, int32_t difference,
                             int32_t length)
{
    return wire_varint(at, wire_zigzag(scene_short_way(scene->wraps, difference, length)));
}

static void put_move_since(columns *all, const struct scene *scene, uint32_t slot,
                           const view_slot *known)
{
    const scene_body *body = &scene->bodies[fray_entity_index(known->entity)];
    uint8_t **ends = all->ends;
    if (body->x != known->x || body->y != known->y) {
        all->moved[slot / 8] |= (uint8_t)(1U << slot % 8);
        ends[COLUMN_MOVED_X] =
            put_distance(ends[COLUMN_MOVED_X], scene, body->x - known->x, scene->width);
        ends[COLUMN_MOVED_Y] =
            put_distance(ends[COLUMN_MOVED_Y], scene, body->y - known->y, scene->height);
    }
}

/*
 * The hottest loop of the server. It also lists the slots with other changes in `picked`, and
 * returns their count. A branch on "has it moved?" would often be mispredicted, so each value is
 * written and the cursor advances by 0 or 1. Pointers are copied to locals, since a byte store
 * could alias them.
 */
static size_t put_moves(columns *all, const struct view *view, struct scene *scene)
{
    const scene_body *bodies = scene->bodies;
    const uint32_t *members = view->members;
    uint32_t *picked = scene->picked;
    uint8_t *moved = all->moved;
    uint8_t *xs = all->ends[COLUMN_MOVED_X];
    uint8_t *ys = all->ends[COLUMN_MOVED_Y];
    size_t update_count = 0;
    for (uint32_t slot = 0, count = (uint32_t)view->slot_count; slot < count; slot++) {
        uint32_t index = members[slot];
        if (index == VIEW_FREE) {
            continue;
        }
        const scene_body body = bodies[index];
        uint32_t has_moved = (body.move_x | body.move_y | (body.changes & SCENE_LONG_MOVE)) != 0;
        picked[update_count] = slot;
        update_count += (body.changes & SCENE_NON_MOVES) != 0;
        moved[slot / 8] |= (uint8_t)(has_moved << slot % 8);
        if ((body.changes & SCENE_LONG_MOVE) != 0) {
            const scene_detail *detail = &scene->details[index];
            xs = put_distance(xs, scene, body.x - detail->previous_x, scene->width);
            ys = put_distance(ys, scene, body.y - detail->previous_y, scene->height);
            continue;
        }
        *xs = body.move_x;
        *ys = body.move_y;
        xs += has_moved;
        ys += has_moved;
    }
    all->ends[COLUMN_MOVED_X] = xs;
    all->ends[COLUMN_MOVED_Y] = ys;
    return update_count;
}

static void put_this_tick(buffer *out, columns *all, const struct view *view, struct scene *scene)
{
    for (size_t i = 0, update_count = put_moves(all, view, scene); i < update_count; i++) {
        uint32_t slot = scene->picked[i];
        uint32_t index = view->members[slot];
        put_updates(out, all, scene, slot, index, scene->bodies[index].changes);
    }
}

/* After skipped ticks. The sum of several moves gives no facing, so that is always sent. */
static void put_catch_up(buffer *out, columns *all, const struct view *view, struct scene *scene)
{
    for (uint32_t slot = 0; slot < view->slot_count; slot++) {
        const view_slot *known = &view->slots[slot];
        uint32_t index = view->members[slot];
        if (index != VIEW_FREE) {
            uint32_t changes = known->unsent_changes | scene->bodies[index].changes | SCENE_TURNED;
            put_move_since(all, scene, slot, known);
            put_updates(out, all, scene, slot, index, changes);
        }
    }
}

static void add_changes(buffer *out, const struct view *view, struct scene *scene, bool has_skipped)
{
    columns all = reserve_columns(scene, view->slot_count);
    (has_skipped ? put_catch_up : put_this_tick)(out, &all, view, scene);
    while (all.moved_size > 0 && all.moved[all.moved_size - 1] == 0) {
        all.moved_size--;
    }
    wire_add_bytes(out, WIRE_MOVED, all.moved, all.moved_size);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        wire_add_bytes(out, column_fields[i], all.starts[i], (size_t)(all.ends[i] - all.starts[i]));
    }
}

static void add_events_and_tiles(buffer *out, const struct view *view, struct scene *scene,
                                 size_t max_bytes)
{
    size_t count = 0;
    const uint32_t *events = view_events(view, scene, &count);
    for (size_t i = 0; i < count && out->size < max_bytes; i++) {
        if (!view_hides(view, scene, scene->events[events[i]].source)) {
            record_add_event(out, scene, events[i]);
        } else if (audience_gets_event(scene->events[events[i]].type)) {
            fray_event event = view_event(view, scene, events[i]);
            record_event(out, &event);
        }
    }
    buffer_add(out, scene->tile_changes.data, scene->tile_changes.size);
}

void snapshot_write(snapshot_stream *stream, struct scene *scene, buffer *out)
{
    struct view *view = &stream->view;
    arena_reset(&scene->scratch);

    size_t start = wire_open(out, WIRE_SERVER_SNAPSHOT);
    wire_add_number(out, WIRE_TICK, scene->tick);
    wire_add_number(out, WIRE_RESET, stream->must_reset);
    bool has_skipped = view_is_behind(view, scene);
    view_remove_departed(view, scene);
    add_departures(out, view);
    add_changes(out, view, scene, has_skipped);
    view_add_newcomers(view, scene);
    for (size_t i = 0; i < view->entered_count; i++) {
        add_arrival(out, view, scene, view->entered[i]);
    }
    buffer_add(out, stream->deferred.data, stream->deferred.size);
    add_events_and_tiles(out, view, scene, SIZE_MAX);
    own_add(out, &stream->own, view, scene);
    wire_close(out, start);

    stream->must_reset = false;
    stream->deferred.size = 0;
    view->left_count = 0;
}

void snapshot_skip(snapshot_stream *stream, struct scene *scene)
{
    struct view *view = &stream->view;
    for (size_t slot = 0; slot < view->slot_count; slot++) {
        view_slot *known = &view->slots[slot];
        uint32_t index = fray_entity_index(known->entity);
        if (!view_is_behind(view, scene)) {
            const scene_detail *detail = &scene->details[index];
            *known = (view_slot){known->entity, detail->previous_x, detail->previous_y, 0};
        }
        known->unsent_changes |= scene->bodies[index].changes;
    }
    add_events_and_tiles(&stream->deferred, view, scene, MAX_DEFERRED_BYTES);
}
