/* A client's copy of its view. It decodes with protobuf-c, and shares no code with the writer. */
#include "net/decoder.h"

#include "memory/heap.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

decoder *decoder_create(fray_entity owner, double distance)
{
    decoder *client = heap_zeroed(1, sizeof *client);
    client->stream = snapshot_open(owner, distance);
    return client;
}

void decoder_destroy(decoder *client)
{
    snapshot_close(&client->stream);
    workspace_free(&client->work);
    buffer_free(&client->bytes);
    arena_free(&client->scratch);
    free(client);
}

decoded_creature *decoder_find(decoder *client, uint64_t entity)
{
    for (size_t i = 0; i < DECODER_SLOTS; i++) {
        if (client->slots[i].entity == entity) {
            return &client->slots[i];
        }
    }
    return NULL;
}

static decoded_creature *in_slot(decoder *client, size_t slot)
{
    assert_in_range(slot, 0, DECODER_SLOTS - 1);
    assert_true(client->slots[slot].entity != 0);
    return &client->slots[slot];
}

static decoded_creature *with_id(decoder *client, uint64_t entity)
{
    const decoded_creature *found = decoder_find(client, entity);
    return in_slot(client, found == NULL ? DECODER_SLOTS : (size_t)(found - client->slots));
}

static uint64_t id_of(ProtobufCBinaryData bytes)
{
    uint64_t id = 0;
    for (size_t i = bytes.len; i-- > 0;) {
        id = id << 8 | bytes.data[i];
    }
    return id;
}

static void apply_arrivals(decoder *client, const Fray__WorldSnapshot *snapshot)
{
    if (snapshot->reset) {
        memset(client->slots, 0, sizeof client->slots);
    }
    for (size_t i = 0; i < snapshot->n_left_slots; i++) {
        in_slot(client, snapshot->left_slots[i])->entity = 0;
    }
    for (size_t i = 0; i < snapshot->n_entered; i++) {
        const Fray__EntityEntry *entry = snapshot->entered[i];
        assert_null(decoder_find(client, entry->entity));
        assert_int_equal(client->slots[entry->slot].entity, 0);
        client->slots[entry->slot] = (decoded_creature){.entity = entry->entity,
                                                        .x = (int32_t)entry->x,
                                                        .y = (int32_t)entry->y,
                                                        .facing = entry->facing * M_PI / 64};
    }
}

static void move(decoded_creature *body, int32_t dx, int32_t dy, grid_bounds bounds)
{
    body->x = (body->x + dx + bounds.width) % bounds.width;
    body->y = (body->y + dy + bounds.height) % bounds.height;
    body->move_x = dx;
    body->move_y = dy;
    body->facing = atan2(dy, dx);
}

static void apply_repeated_moves(decoder *client, ProtobufCBinaryData codes, grid_bounds bounds)
{
    assert_true(codes.len == 0 || client->stream.reads_repeated_moves);
    for (size_t slot = 0; slot < codes.len * 2; slot++) {
        int code = codes.data[slot / 2] >> slot % 2 * 4 & 15;
        if (code != 0) {
            decoded_creature *body = in_slot(client, slot);
            assert_true(code <= 9 && (body->move_x != 0 || body->move_y != 0));
            move(body, body->move_x + (code - 1) % 3 - 1, body->move_y + (code - 1) / 3 - 1,
                 bounds);
        }
    }
}

static void apply_columns(decoder *client, const Fray__WorldSnapshot *snapshot,
                          const struct scene *scene)
{
    size_t next = 0;
    for (size_t slot = 0; slot < snapshot->moved.len * 8; slot++) {
        if ((snapshot->moved.data[slot / 8] >> slot % 8 & 1) != 0) {
            move(in_slot(client, slot), snapshot->moved_x[next], snapshot->moved_y[next],
                 scene->bounds);
            next++;
        }
    }
    assert_int_equal(next, snapshot->n_moved_x);
    apply_repeated_moves(client, snapshot->repeated_moves, scene->bounds);
    for (size_t i = 0; i < snapshot->n_turned_slots; i++) {
        in_slot(client, snapshot->turned_slots[i])->facing = snapshot->turned_facing[i] * M_PI / 64;
    }
    for (size_t i = 0; i < snapshot->n_health_slots; i++) {
        in_slot(client, snapshot->health_slots[i])->hp = snapshot->health[i];
    }
}

static void apply_records(decoder *client, const Fray__WorldSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->n_stats; i++) {
        decoded_creature *body = with_id(client, id_of(snapshot->stats[i]->entity_id));
        body->hp = snapshot->stats[i]->hp_current;
        body->hp_max = snapshot->stats[i]->hp_max;
    }
    for (size_t i = 0; i < snapshot->n_states; i++) {
        decoded_creature *body = with_id(client, id_of(snapshot->states[i]->entity_id));
        body->behavior = (int)snapshot->states[i]->behavior_state;
        body->combat = (int)snapshot->states[i]->combat_state;
        body->target = id_of(snapshot->states[i]->target_id);
    }
    for (size_t i = 0; i < snapshot->n_statuses; i++) {
        const Fray__EntityStatus *status = snapshot->statuses[i];
        with_id(client, status->entity)->flags = status->flags;
        with_id(client, status->entity)->casting = status->cast == NULL ? 0 : status->cast->ability;
    }
    for (size_t i = 0; i < snapshot->n_auras; i++) {
        with_id(client, snapshot->auras[i]->entity)->aura_count = snapshot->auras[i]->n_auras;
    }
}

static void apply_abilities(decoder *client, const Fray__Abilities *all)
{
    for (size_t i = 0; all != NULL && i < all->n_abilities; i++) {
        assert_in_range(i, 0, DECODER_ABILITIES - 1);
        client->ready_ticks[i] = all->abilities[i]->ready_tick;
        client->charges[i] = all->abilities[i]->charges;
    }
}

void decoder_skip(decoder *client, const struct scene *scene)
{
    snapshot_skip(&client->stream, scene, &client->work);
}

void decoder_receive(decoder *client, const struct scene *scene)
{
    client->bytes.size = 0;
    snapshot_write(&client->stream, scene, &client->work, &client->bytes);
    arena_reset(&client->scratch);
    ProtobufCAllocator allocator = arena_allocator(&client->scratch);
    const Fray__ServerMessage *message = heap_required(
        fray__server_message__unpack(&allocator, client->bytes.size, client->bytes.data));
    assert_int_equal(message->body_case, FRAY__SERVER_MESSAGE__BODY_SNAPSHOT);
    client->last = message->snapshot;
    assert_int_equal(client->last->base.n_unknown_fields, 0);
    apply_arrivals(client, client->last);
    apply_columns(client, client->last, scene);
    apply_records(client, client->last);
    apply_abilities(client, client->last->abilities);
}
