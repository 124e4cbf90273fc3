#include "space/index.h"

#include "base/memory.h"

#include <string.h>

#define MAX_RESCAN 8

static size_t bucket_count(const fr_spatial_index *index)
{
    return (size_t)index->columns * (size_t)index->rows;
}

bool fr_spatial_create(fr_spatial_index *index, const fray_allocator *allocator,
                       const fr_grid *grid)
{
    *index = (fr_spatial_index){.grid = grid,
                                .columns = fr_buckets_across(grid->width),
                                .rows = fr_buckets_across(grid->height)};
    index->heads = fr_allocate(allocator, bucket_count(index), sizeof *index->heads);
    index->kinds = fr_allocate(allocator, bucket_count(index), sizeof *index->kinds);
    if (index->heads) {
        memset(index->heads, 0xFF, bucket_count(index) * sizeof *index->heads);
    }
    return index->heads && index->kinds;
}

void fr_spatial_destroy(fr_spatial_index *index, const fray_allocator *allocator)
{
    fr_release(allocator, index->heads, bucket_count(index), sizeof *index->heads);
    fr_release(allocator, index->kinds, bucket_count(index), sizeof *index->kinds);
    fr_release(allocator, index->entries, index->capacity, sizeof *index->entries);
}

bool fr_spatial_reserve(fr_spatial_index *index, const fray_allocator *allocator, uint32_t capacity)
{
    if (capacity <= index->capacity) {
        return true;
    }
    fr_spatial_entry *grown =
        fr_grow(allocator, index->entries, index->capacity, capacity, sizeof *grown);
    if (grown) {
        index->entries = grown;
        index->capacity = capacity;
    }
    return grown != NULL;
}

static void set_previous(fr_spatial_entry *entry, uint32_t previous)
{
    entry->previous = previous & ((1U << 24) - 1);
}

void fr_spatial_add(fr_spatial_index *index, uint32_t member, uint8_t kind, fr_point position)
{
    ptrdiff_t bucket = fr_bucket_at(index, position);
    uint32_t previous = member;
    uint32_t *link = &index->heads[bucket];
    while (*link != FR_LIST_END && *link > member) {
        previous = *link;
        link = &index->entries[previous].next;
    }
    index->entries[member] = (fr_spatial_entry){.position = position, .next = *link, .kind = kind};
    set_previous(&index->entries[member], previous);
    if (*link != FR_LIST_END) {
        set_previous(&index->entries[*link], member);
    }
    *link = member;
    index->kinds[bucket] |= kind;
}

/* A crowded bucket is not rescanned, so that removal takes constant time. */
static void recount_kinds(fr_spatial_index *index, ptrdiff_t bucket)
{
    uint8_t kinds = 0;
    uint32_t member = index->heads[bucket];
    for (int scanned = 0; member != FR_LIST_END && scanned < MAX_RESCAN; scanned++) {
        kinds |= (uint8_t)index->entries[member].kind;
        member = index->entries[member].next;
    }
    if (member == FR_LIST_END) {
        index->kinds[bucket] = kinds;
    }
}

void fr_spatial_remove(fr_spatial_index *index, uint32_t member)
{
    fr_spatial_entry entry = index->entries[member];
    ptrdiff_t bucket = fr_bucket_at(index, entry.position);
    bool is_first = entry.previous == member;
    *(is_first ? &index->heads[bucket] : &index->entries[entry.previous].next) = entry.next;
    if (entry.next != FR_LIST_END) {
        set_previous(&index->entries[entry.next], is_first ? entry.next : entry.previous);
    }
    recount_kinds(index, bucket);
}
