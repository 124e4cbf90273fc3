/*
 * Who is where: a list of members for each square of 4 x 4 tiles. A list is kept in descending
 * order of its members' numbers, so the order of any walk follows from the positions alone.
 *
 * A member is of one of eight kinds, and a walk can pass over the squares that have none it wants.
 */
#ifndef FR_SPACE_INDEX_H
#define FR_SPACE_INDEX_H

#include "space/grid.h"

#define FR_SQUARE_BITS (FR_TILE_BITS + 2)
#define FR_LIST_END UINT32_MAX
#define FR_EVERY_KIND UINT8_MAX

typedef struct fr_entry {
    fr_point position;
    uint32_t next;
    uint32_t previous : 24; /* its own number if it is the first */
    uint32_t kind : 8;      /* one bit */
} fr_entry;

typedef struct fr_spatial_index {
    const fr_grid *grid;
    int32_t columns, rows; /* of squares */
    uint32_t *heads;
    uint8_t *kinds;    /* by square: its members', and in a crowd perhaps those of some who left */
    fr_entry *entries; /* by member */
    uint32_t capacity;
} fr_spatial_index;

/* The grid must outlive it. After a failure it must still be destroyed. */
bool fr_spatial_create(fr_spatial_index *index, const fray_allocator *allocator,
                       const fr_grid *grid);
void fr_spatial_destroy(fr_spatial_index *index, const fray_allocator *allocator);
/* Makes room for members numbered below `capacity`. */
bool fr_spatial_reserve(fr_spatial_index *index, const fray_allocator *allocator,
                        uint32_t capacity);

static inline ptrdiff_t fr_square_at(const fr_spatial_index *index, fr_point position)
{
    ptrdiff_t row = position.y >> FR_SQUARE_BITS;
    return row * index->columns + (position.x >> FR_SQUARE_BITS);
}

/* Positions are inside the zone. */
void fr_spatial_add(fr_spatial_index *index, uint32_t member, uint8_t kind, fr_point position);
void fr_spatial_remove(fr_spatial_index *index, uint32_t member);

static inline void fr_spatial_move(fr_spatial_index *index, uint32_t member, fr_point position)
{
    fr_point old = index->entries[member].position;
    if (((old.x ^ position.x) | (old.y ^ position.y)) >> FR_SQUARE_BITS == 0) {
        index->entries[member].position = position;
        return;
    }
    fr_spatial_remove(index, member);
    fr_spatial_add(index, member, index->entries[member].kind, position);
}

/* A walk over the squares that a circle touches. */
typedef struct fr_squares {
    const fr_spatial_index *index;
    fr_cell first, last, at; /* past a seam, the count goes on */
    uint8_t kinds;           /* those wanted: at first, all */
} fr_squares;

/* The centre may be anywhere. */
fr_squares fr_squares_near(const fr_spatial_index *index, fr_point center, fr_length radius);

/* The first member of the next square that may have any who are wanted, or FR_LIST_END. */
static inline uint32_t fr_squares_next(fr_squares *squares)
{
    const fr_spatial_index *index = squares->index;
    for (fr_cell *at = &squares->at; at->y <= squares->last.y; at->y++, at->x = squares->first.x) {
        ptrdiff_t row = at->y < index->rows ? at->y : at->y - index->rows;
        while (at->x <= squares->last.x) {
            ptrdiff_t column = at->x < index->columns ? at->x : at->x - index->columns;
            ptrdiff_t square = row * index->columns + column;
            at->x++;
            if (index->kinds[square] & squares->kinds) {
                return index->heads[square];
            }
        }
    }
    return FR_LIST_END;
}

/* The member after `member` on a walk, which starts with fr_squares_next. */
static inline uint32_t fr_squares_after(fr_squares *squares, uint32_t member)
{
    uint32_t next = squares->index->entries[member].next;
    return next != FR_LIST_END ? next : fr_squares_next(squares);
}

#endif
