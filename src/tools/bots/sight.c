/* Applies snapshots in the order that docs/protocol.md gives, and checks them as it goes. */
#include "tools/bots/sight.h"

#include "fray/world.h"
#include "memory/heap.h"

#include <stdlib.h>

void sight_free(sight *known)
{
    free(known->slots);
    *known = (sight){0};
}

sighting *sight_find(const sight *known, uint64_t entity)
{
    for (size_t slot = 0; entity != 0 && slot < known->slot_count; slot++) {
        if (known->slots[slot].entity == entity) {
            return &known->slots[slot];
        }
    }
    return NULL;
}

static bool is_taken(const sight *known, size_t slot)
{
    return slot < known->slot_count && known->slots[slot].entity != 0;
}

static bool apply_departures(sight *known, const Fray__WorldSnapshot *snapshot)
{
    if (snapshot->reset) {
        known->slot_count = 0;
    }
    for (size_t i = 0; i < snapshot->n_left_slots; i++) {
        if (!is_taken(known, snapshot->left_slots[i])) {
            return false;
        }
        known->slots[snapshot->left_slots[i]].entity = 0;
    }
    return true;
}

static bool apply_arrivals(sight *known, const Fray__WorldSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->n_entered; i++) {
        const Fray__EntityEntry *entry = snapshot->entered[i];
        if (entry->slot >= FRAY_MAX_ENTITIES || is_taken(known, entry->slot) ||
            entry->x >= (uint32_t)known->width || entry->y >= (uint32_t)known->height) {
            return false;
        }
        HEAP_RESERVE(known->slots, known->slot_capacity, entry->slot + 1);
        while (known->slot_count <= entry->slot) {
            known->slots[known->slot_count++].entity = 0;
        }
        known->slots[entry->slot] = (sighting){.entity = entry->entity,
                                               .x = (int32_t)entry->x,
                                               .y = (int32_t)entry->y,
                                               .is_hostile = entry->hostile != 0};
    }
    return true;
}

static int32_t moved_by(int32_t position, int32_t delta, int32_t length)
{
    int64_t sum = (int64_t)position + delta;
    return (int32_t)(sum >= 0 && sum < length ? sum : (sum % length + length) % length);
}

static bool apply_moves(sight *known, const Fray__WorldSnapshot *snapshot)
{
    size_t next = 0;
    for (size_t byte = 0; byte < snapshot->moved.len; byte++) {
        for (unsigned bits = snapshot->moved.data[byte]; bits != 0; bits &= bits - 1, next++) {
            size_t slot = 8 * byte + (size_t)__builtin_ctz(bits);
            if (!is_taken(known, slot) || next >= snapshot->n_moved_x ||
                next >= snapshot->n_moved_y) {
                return false;
            }
            sighting *seen = &known->slots[slot];
            seen->x = moved_by(seen->x, snapshot->moved_x[next], known->width);
            seen->y = moved_by(seen->y, snapshot->moved_y[next], known->height);
        }
    }
    return next == snapshot->n_moved_x && next == snapshot->n_moved_y;
}

static bool apply_health(sight *known, const Fray__WorldSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->n_health_slots; i++) {
        if (i >= snapshot->n_health || !is_taken(known, snapshot->health_slots[i])) {
            return false;
        }
        known->slots[snapshot->health_slots[i]].hp = snapshot->health[i];
    }
    return true;
}

static uint64_t id_of(ProtobufCBinaryData bytes)
{
    uint64_t id = 0;
    for (size_t i = bytes.len; i-- > 0;) {
        id = id << 8 | bytes.data[i];
    }
    return id;
}

static bool apply_records(sight *known, const Fray__WorldSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->n_stats; i++) {
        sighting *seen = sight_find(known, id_of(snapshot->stats[i]->entity_id));
        if (seen == NULL) {
            return false;
        }
        seen->hp = snapshot->stats[i]->hp_current;
    }
    for (size_t i = 0; i < snapshot->n_statuses; i++) {
        sighting *seen = sight_find(known, snapshot->statuses[i]->entity);
        if (seen == NULL) {
            return false;
        }
        seen->flags = snapshot->statuses[i]->flags;
    }
    return true;
}

bool sight_apply(sight *known, const Fray__WorldSnapshot *snapshot)
{
    return apply_departures(known, snapshot) && apply_arrivals(known, snapshot) &&
           apply_moves(known, snapshot) && apply_health(known, snapshot) &&
           apply_records(known, snapshot);
}
