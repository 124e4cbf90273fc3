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

static void apply_columns(decoder *client, const Fray__WorldSnapshot *snapshot,
                          const struct scene *scene)
{
    size_t next = 0;
    for (size_t slot = 0; slot < snapshot->moved.len * 8; slot++) {
        if ((snapshot->moved.data[slot / 8] >> slot % 8 & 1) != 0) {
            decoded_creature *body = in_slot(client, slot);
            body->x = (body->x + snapshot->moved_x[next] + scene->width) % scene->width;
            body->y = (body->y + snapshot->moved_y[next] + scene->height) % scene->height;
            body->facing = atan2(snapshot->moved_y[next], snapshot->moved_x[next]);
            next++;
        }
    }
    assert_int_equal(next, snapshot->n_moved_x);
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

void decoder_receive(decoder *client, struct scene *scene)
{
    client->bytes.size = 0;
    snapshot_write(&client->stream, scene, &client->bytes);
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
}
