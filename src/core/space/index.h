/*
 * The spatial index: a uniform grid of buckets, each 4 x 4 tiles, with a linked list of the members
 * in each. Lists are sorted by descending member number, so iteration order depends only on
 * positions, and not on the order of insertion.
 *
 * Each member has a kind, one of eight bits. A query can skip buckets that hold none of the kinds
 * it wants. The queries are in nearby.h.
 */
#ifndef FR_SPACE_INDEX_H
#define FR_SPACE_INDEX_H

#include "space/grid.h"

#define FR_BUCKET_BITS (FR_TILE_BITS + 2)
#define FR_LIST_END UINT32_MAX
#define FR_EVERY_KIND UINT8_MAX

typedef struct fr_spatial_entry {
    fr_point position;
    uint32_t next;
    uint32_t previous : 24; /* the first member of a list points to itself */
    uint32_t kind : 8;      /* one bit */
} fr_spatial_entry;

typedef struct fr_spatial_index {
    const fr_grid *grid;
    int32_t columns, rows; /* of buckets */
    uint32_t *heads;
    uint8_t *kinds; /* by bucket: its members' kinds ORed; a crowded bucket may keep stale bits */
    fr_spatial_entry *entries; /* by member */
    uint32_t capacity;
} fr_spatial_index;

/* The grid must outlive the index. Destroy the index even after a failure. */
bool fr_spatial_create(fr_spatial_index *index, const fray_allocator *allocator,
                       const fr_grid *grid);
void fr_spatial_destroy(fr_spatial_index *index, const fray_allocator *allocator);
/* Makes room for members numbered below `capacity`. */
bool fr_spatial_reserve(fr_spatial_index *index, const fray_allocator *allocator,
                        uint32_t capacity);

static inline int32_t fr_buckets_across(int32_t tiles)
{
    return ((tiles * FR_TILE - 1) >> FR_BUCKET_BITS) + 1;
}

static inline ptrdiff_t fr_bucket_at(const fr_spatial_index *index, fr_point position)
{
    ptrdiff_t row = position.y >> FR_BUCKET_BITS;
    return row * index->columns + (position.x >> FR_BUCKET_BITS);
}

/* Positions must be inside the zone. */
void fr_spatial_add(fr_spatial_index *index, uint32_t member, uint8_t kind, fr_point position);
void fr_spatial_remove(fr_spatial_index *index, uint32_t member);

static inline void fr_spatial_move(fr_spatial_index *index, uint32_t member, fr_point position)
{
    fr_point old = index->entries[member].position;
    if (((old.x ^ position.x) | (old.y ^ position.y)) >> FR_BUCKET_BITS == 0) {
        index->entries[member].position = position;
        return;
    }
    fr_spatial_remove(index, member);
    fr_spatial_add(index, member, index->entries[member].kind, position);
}

#endif
