/* Writes the difference between a scene and what a client knows of it. */
#include "net/snapshot.h"

#include "net/records.h"
#include "net/wire.h"

#include <string.h>

enum {
    MOST_HELD_BYTES = 16 << 10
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

/* Each has room for the longest value in every slot. */
typedef struct columns {
    uint8_t *starts[COLUMN_COUNT], *ends[COLUMN_COUNT];
    uint8_t *moved;
    size_t moved_size;
} columns;

snapshot_stream snapshot_open(fray_entity owner, double distance)
{
    return (snapshot_stream){.sight = view_make(owner, distance), .must_reset = true};
}

void snapshot_close(snapshot_stream *stream)
{
    view_free(&stream->sight);
    buffer_free(&stream->held);
}

void snapshot_reset(snapshot_stream *stream)
{
    stream->must_reset = true;
    stream->sight.slot_count = 0;
    memset(stream->player.sent, 0, sizeof stream->player.sent);
}

void snapshot_refuse(snapshot_stream *stream, uint32_t order, fray_refusal reason)
{
    const fray_event refusal = {
        .type = FRAY_EVENT_REFUSED, .target = stream->sight.owner, .order = order, .value = reason};
    if (stream->held.size < MOST_HELD_BYTES) {
        record_event(&stream->held, &refusal);
    }
}

static void add_departures(buffer *out, const view *sight)
{
    if (sight->left_count == 0) {
        return;
    }
    size_t start = wire_open(out, WIRE_LEFT_SLOTS);
    uint8_t *at = buffer_room(out, sight->left_count * WIRE_MAX_VARINT32);
    for (size_t i = 0; i < sight->left_count; i++) {
        at = wire_varint(at, sight->left[i].slot);
    }
    out->size = (size_t)(at - out->data);
    wire_close(out, start);
}

static void add_records(buffer *out, scene *stage, uint32_t index, uint32_t changes)
{
    for (scene_record kind = 0; kind < SCENE_ENTRY; kind++) {
        if ((changes & 1U << kind) != 0) {
            record_add(out, stage, index, kind);
        }
    }
}

static void add_arrival(buffer *out, const view *sight, scene *stage, view_change arrival)
{
    uint32_t index = fray_entity_index(arrival.entity);
    size_t start = wire_open(out, WIRE_ENTERED);
    wire_add_number(out, WIRE_ENTRY_SLOT, arrival.slot);
    wire_add_number(out, WIRE_ENTRY_HOSTILE,
                    fray_creature_is_hostile(stage->world, sight->owner, arrival.entity));
    record_add(out, stage, index, SCENE_ENTRY);
    wire_close(out, start);
    bool has_auras = fray_creature_auras(stage->world, arrival.entity, NULL, 0) > 0;
    add_records(out, stage, index,
                1U << SCENE_STATS | 1U << SCENE_STATE | 1U << SCENE_STATUS |
                    (uint32_t)has_auras << SCENE_AURAS);
}

static columns lay_out_columns(scene *stage, size_t slot_count)
{
    size_t room = slot_count * WIRE_MAX_VARINT32;
    columns all = {.moved_size = (slot_count + 7) / 8};
    all.moved = buffer_room(&stage->columns, all.moved_size + COLUMN_COUNT * room);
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

/* All but a move. */
static void put_news(buffer *out, columns *all, scene *stage, uint32_t slot, uint32_t index,
                     uint32_t changes)
{
    if ((changes & SCENE_HEALTH) != 0) {
        put(all, COLUMN_HEALTH_SLOTS, slot);
        put(all, COLUMN_HEALTH, stage->details[index].health);
    }
    if ((changes & SCENE_TURNED) != 0) {
        put(all, COLUMN_TURNED_SLOTS, slot);
        put(all, COLUMN_TURNED_FACING, scene_facing_of(stage, index));
    }
    add_records(out, stage, index, changes);
}

static uint8_t *put_distance(uint8_t *at, const scene *stage, int32_t difference, int32_t length)
{
    return wire_varint(at, wire_zigzag(scene_short_way(stage->wraps, difference, length)));
}

static void put_move_since(columns *all, const scene *stage, uint32_t slot, const view_slot *told)
{
    const scene_body *body = &stage->bodies[fray_entity_index(told->entity)];
    uint8_t **ends = all->ends;
    if (body->x != told->x || body->y != told->y) {
        all->moved[slot / 8] |= (uint8_t)(1U << slot % 8);
        ends[COLUMN_MOVED_X] =
            put_distance(ends[COLUMN_MOVED_X], stage, body->x - told->x, stage->width);
        ends[COLUMN_MOVED_Y] =
            put_distance(ends[COLUMN_MOVED_Y], stage, body->y - told->y, stage->height);
    }
}

/*
 * The hottest loop of the server. It also picks the slots that have other news, and returns their
 * count. Who moved or has news cannot be predicted, so each is written, and then kept or not.
 * Bytes may alias anything, so it works on local copies.
 */
static size_t put_moves(columns *all, const view *sight, scene *stage)
{
    const scene_body *bodies = stage->bodies;
    const uint32_t *members = sight->members;
    uint32_t *picked = stage->picked;
    uint8_t *moved = all->moved;
    uint8_t *xs = all->ends[COLUMN_MOVED_X];
    uint8_t *ys = all->ends[COLUMN_MOVED_Y];
    size_t news = 0;
    for (uint32_t slot = 0, count = (uint32_t)sight->slot_count; slot < count; slot++) {
        uint32_t index = members[slot];
        if (index == VIEW_FREE) {
            continue;
        }
        const scene_body body = bodies[index];
        uint32_t has_moved = (body.move_x | body.move_y | (body.changes & SCENE_LEAPT)) != 0;
        picked[news] = slot;
        news += (body.changes & SCENE_NEWS) != 0;
        moved[slot / 8] |= (uint8_t)(has_moved << slot % 8);
        if ((body.changes & SCENE_LEAPT) != 0) {
            const scene_detail *detail = &stage->details[index];
            xs = put_distance(xs, stage, body.x - detail->former_x, stage->width);
            ys = put_distance(ys, stage, body.y - detail->former_y, stage->height);
            continue;
        }
        *xs = body.move_x;
        *ys = body.move_y;
        xs += has_moved;
        ys += has_moved;
    }
    all->ends[COLUMN_MOVED_X] = xs;
    all->ends[COLUMN_MOVED_Y] = ys;
    return news;
}

static void put_this_tick(buffer *out, columns *all, const view *sight, scene *stage)
{
    for (size_t i = 0, news = put_moves(all, sight, stage); i < news; i++) {
        uint32_t slot = stage->picked[i];
        uint32_t index = sight->members[slot];
        put_news(out, all, stage, slot, index, stage->bodies[index].changes);
    }
}

/* The sum of several moves says nothing of which way a body faces, so that is always told. */
static void put_arrears(buffer *out, columns *all, const view *sight, scene *stage)
{
    for (uint32_t slot = 0; slot < sight->slot_count; slot++) {
        const view_slot *told = &sight->slots[slot];
        uint32_t index = sight->members[slot];
        if (index != VIEW_FREE) {
            uint32_t changes = told->untold | stage->bodies[index].changes | SCENE_TURNED;
            put_move_since(all, stage, slot, told);
            put_news(out, all, stage, slot, index, changes);
        }
    }
}

static void add_changes(buffer *out, const view *sight, scene *stage, bool has_skipped)
{
    columns all = lay_out_columns(stage, sight->slot_count);
    (has_skipped ? put_arrears : put_this_tick)(out, &all, sight, stage);
    while (all.moved_size > 0 && all.moved[all.moved_size - 1] == 0) {
        all.moved_size--;
    }
    wire_add_bytes(out, WIRE_MOVED, all.moved, all.moved_size);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        wire_add_bytes(out, column_fields[i], all.starts[i], (size_t)(all.ends[i] - all.starts[i]));
    }
}

static void add_happenings(buffer *out, const view *sight, scene *stage, size_t most_bytes)
{
    size_t count = 0;
    const uint32_t *events = view_events(sight, stage, &count);
    for (size_t i = 0; i < count && out->size < most_bytes; i++) {
        record_add_event(out, stage, events[i]);
    }
    buffer_add(out, stage->tile_changes.data, stage->tile_changes.size);
}

void snapshot_write(snapshot_stream *stream, scene *stage, buffer *out)
{
    view *sight = &stream->sight;
    arena_reset(&stage->scratch);

    size_t start = wire_open(out, WIRE_SERVER_SNAPSHOT);
    wire_add_number(out, WIRE_TICK, stage->tick);
    wire_add_number(out, WIRE_RESET, stream->must_reset);
    bool has_skipped = view_is_behind(sight, stage);
    view_drop_departed(sight, stage);
    add_departures(out, sight);
    add_changes(out, sight, stage, has_skipped);
    view_admit_newcomers(sight, stage);
    for (size_t i = 0; i < sight->entered_count; i++) {
        add_arrival(out, sight, stage, sight->entered[i]);
    }
    buffer_add(out, stream->held.data, stream->held.size);
    add_happenings(out, sight, stage, SIZE_MAX);
    own_add(out, &stream->player, sight, stage);
    wire_close(out, start);

    stream->must_reset = false;
    stream->held.size = 0;
    sight->left_count = 0;
}

void snapshot_skip(snapshot_stream *stream, scene *stage)
{
    view *sight = &stream->sight;
    for (size_t slot = 0; slot < sight->slot_count; slot++) {
        view_slot *told = &sight->slots[slot];
        uint32_t index = fray_entity_index(told->entity);
        if (!view_is_behind(sight, stage)) {
            const scene_detail *detail = &stage->details[index];
            *told = (view_slot){told->entity, detail->former_x, detail->former_y, 0};
        }
        told->untold |= stage->bodies[index].changes;
    }
    add_happenings(&stream->held, sight, stage, MOST_HELD_BYTES);
}
