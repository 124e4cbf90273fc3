/* An array by slot, with a chained hash table over it. */
#include "client/creatures.h"

#include "fray/client.h"

#include <string.h>

enum {
    MIN_CAPACITY = 16,
    BUCKETS_PER_SLOT = 4 /* since each step along a chain is a cache miss */
};

void fr_creatures_free(const fray_allocator *allocator, fr_creatures *all)
{
    fr_seen *slots = all->slots.data;
    for (uint32_t slot = 0; slot < all->slot_count; slot++) {
        fr_block_free(allocator, &slots[slot].name);
        fr_block_free(allocator, &slots[slot].faction);
        fr_block_free(allocator, &slots[slot].auras);
    }
    fr_block_free(allocator, &all->bodies);
    fr_block_free(allocator, &all->slots);
    fr_block_free(allocator, &all->buckets);
    *all = (fr_creatures){0};
}

static uint32_t *bucket_of(const fr_creatures *all, uint64_t id)
{
    uint64_t hash = id * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return (uint32_t *)all->buckets.data + (hash * all->capacity * BUCKETS_PER_SLOT >> 32);
}

fr_seen *fr_creatures_find(const fr_creatures *all, uint64_t id)
{
    fr_seen *slots = all->slots.data;
    uint32_t next = slots ? *bucket_of(all, id) : 0;
    while (next != 0 && slots[next - 1].id != id) {
        next = slots[next - 1].next;
    }
    return next != 0 ? &slots[next - 1] : NULL;
}

static void insert(fr_creatures *all, fr_seen *seen)
{
    uint32_t *bucket = bucket_of(all, seen->id);
    seen->next = *bucket;
    *bucket = fr_creatures_slot_of(all, seen) + 1;
}

static bool grow(const fray_allocator *allocator, fr_creatures *all, uint32_t slot)
{
    uint32_t capacity = MIN_CAPACITY;
    while (capacity <= slot) {
        capacity *= 2;
    }
    if (!fr_block_reserve(allocator, &all->bodies, capacity * sizeof(fr_seen_body)) ||
        !fr_block_reserve(allocator, &all->slots, capacity * sizeof(fr_seen)) ||
        !fr_block_reserve(allocator, &all->buckets,
                          capacity * sizeof(uint32_t[BUCKETS_PER_SLOT]))) {
        return false;
    }
    all->capacity = capacity;
    memset(all->buckets.data, 0, all->buckets.size);
    for (uint32_t i = 0; i < all->slot_count; i++) {
        fr_seen *seen = fr_creatures_at(all, i);
        if (seen) {
            insert(all, seen);
        }
    }
    return true;
}

fray_status fr_creatures_add(const fray_allocator *allocator, fr_creatures *all, uint64_t slot,
                             const fr_seen *arrival, fr_seen_body body)
{
    if (slot >= FRAY_CLIENT_MAX_CREATURES) {
        return FRAY_ERROR_LIMIT;
    }
    if (arrival->id == 0 || fr_creatures_at(all, slot) || fr_creatures_find(all, arrival->id)) {
        return FRAY_ERROR_CORRUPT;
    }
    if ((!all->slots.data || slot >= all->capacity) && !grow(allocator, all, (uint32_t)slot)) {
        return FRAY_ERROR_MEMORY;
    }
    fr_seen *seen = (fr_seen *)all->slots.data + slot;
    memcpy(seen, arrival, offsetof(fr_seen, name));
    body.is_present = true;
    *fr_creatures_body_of(all, seen) = body;
    insert(all, seen);
    all->slot_count = slot < all->slot_count ? all->slot_count : (uint32_t)slot + 1;
    all->count++;
    return FRAY_OK;
}

void fr_creatures_remove(fr_creatures *all, fr_seen *seen)
{
    fr_seen *slots = all->slots.data;
    uint32_t *link = bucket_of(all, seen->id);
    while (&slots[*link - 1] != seen) {
        link = &slots[*link - 1].next;
    }
    *link = seen->next;
    fr_creatures_body_of(all, seen)->is_present = false;
    all->count--;
}
