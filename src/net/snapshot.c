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

/* Its other records follow with everyone's changes. */
static void add_arrival(buffer *out, view *sight, scene *stage, view_change arrival)
{
    uint32_t index = fray_entity_index(arrival.entity);
    size_t start = wire_open(out, WIRE_ENTERED);
    wire_add_number(out, WIRE_ENTRY_SLOT, arrival.slot);
    wire_add_number(out, WIRE_ENTRY_HOSTILE,
                    fray_creature_is_hostile(stage->world, sight->owner, arrival.entity));
    record_add(out, stage, index, SCENE_ENTRY);
    wire_close(out, start);
    bool has_auras = fray_creature_auras(stage->world, arrival.entity, NULL, 0) > 0;
    sight->slots[arrival.slot].untold = 1U << SCENE_STATS | 1U << SCENE_STATE | 1U << SCENE_STATUS |
                                        (uint32_t)has_auras << SCENE_AURAS;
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

/* All that is rare in a slot, kept out of the loop over moves. */
static void note_changes(buffer *out, columns *all, scene *stage, view_slot *slot, uint32_t number)
{
    uint32_t index = fray_entity_index(slot->entity);
    const scene_body *body = &stage->bodies[index];
    uint32_t changes = body->changes | slot->untold;
    slot->untold = 0;
    if (body->health != slot->health) {
        slot->health = body->health;
        put(all, COLUMN_HEALTH_SLOTS, number);
        put(all, COLUMN_HEALTH, body->health);
    }
    if ((changes & SCENE_TURNED) != 0) {
        put(all, COLUMN_TURNED_SLOTS, number);
        put(all, COLUMN_TURNED_FACING, scene_facing_of(stage, index));
    }
    add_records(out, stage, index, changes);
}

/* The hottest loop of the server. Bytes may alias anything, so it works on local copies. */
static void fill_columns(buffer *out, columns *all, view *sight, scene *stage)
{
    const scene_body *bodies = stage->bodies;
    const bool wraps = stage->wraps;
    const int32_t width = stage->width;
    const int32_t height = stage->height;
    uint8_t *moved = all->moved;
    uint8_t *xs = all->ends[COLUMN_MOVED_X];
    uint8_t *ys = all->ends[COLUMN_MOVED_Y];
    view_slot *slot = sight->slots;
    for (uint32_t i = 0, count = (uint32_t)sight->slot_count; i < count; i++, slot++) {
        if (slot->entity.id == 0) {
            continue;
        }
        const scene_body body = bodies[fray_entity_index(slot->entity)];
        if (((body.health ^ slot->health) | body.changes | slot->untold) != 0) {
            note_changes(out, all, stage, slot, i);
        }
        int32_t dx = scene_short_way(wraps, body.x - slot->x, width);
        int32_t dy = scene_short_way(wraps, body.y - slot->y, height);
        if ((dx | dy) != 0) {
            slot->x = body.x;
            slot->y = body.y;
            moved[i / 8] |= (uint8_t)(1U << i % 8);
            xs = wire_varint(xs, wire_zigzag(dx));
            ys = wire_varint(ys, wire_zigzag(dy));
        }
    }
    all->ends[COLUMN_MOVED_X] = xs;
    all->ends[COLUMN_MOVED_Y] = ys;
}

static void add_changes(buffer *out, view *sight, scene *stage)
{
    columns all = lay_out_columns(stage, sight->slot_count);
    fill_columns(out, &all, sight, stage);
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
    view_update(sight, stage);

    size_t start = wire_open(out, WIRE_SERVER_SNAPSHOT);
    wire_add_number(out, WIRE_TICK, stage->tick);
    wire_add_number(out, WIRE_RESET, stream->must_reset);
    add_departures(out, sight);
    for (size_t i = 0; i < sight->entered_count; i++) {
        add_arrival(out, sight, stage, sight->entered[i]);
    }
    add_changes(out, sight, stage);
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
    for (size_t i = 0; i < sight->slot_count; i++) {
        view_slot *slot = &sight->slots[i];
        /* The sum of several moves says nothing of which way it faces. */
        slot->untold |= stage->bodies[fray_entity_index(slot->entity)].changes | SCENE_TURNED;
    }
    add_happenings(&stream->held, sight, stage, MOST_HELD_BYTES);
}
