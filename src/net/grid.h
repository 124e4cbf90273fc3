/* Points sorted by the square cell that they lie in, so that a row of cells is contiguous. */
#ifndef NET_GRID_H
#define NET_GRID_H

#include "net/index_set.h"

#include <stdbool.h>

/* The extent of a zone. */
typedef struct grid_bounds {
    int32_t width, height;
    bool wraps;
} grid_bounds;

typedef struct grid_point {
    int32_t x, y; /* from 0 to under the width and the height */
    uint32_t index;
} grid_point;

/* Start from all zeros. */
struct grid {
    grid_bounds bounds;
    grid_point *points; /* in the order that they were added */
    size_t count, capacity;

    int shift; /* a cell's side is 2 to this power */
    int32_t columns, rows;
    uint32_t *starts; /* where each cell's points begin, and after the last cell's, their count */
    size_t start_capacity;
    /* By rank: a point's place in that order. A float holds any coordinate exactly. They can be
     * read LANES at a time, since they are padded with points at infinity. */
    float *xs, *ys;
    uint32_t *indexes;
    size_t x_capacity, y_capacity, index_capacity;
};

void grid_free(struct grid *grid);

/* To fill it: clear it with room for so many points, add them, and sort it. */
void grid_clear(struct grid *grid, grid_bounds bounds, size_t room);

static inline void grid_add(struct grid *grid, grid_point point)
{
    grid->points[grid->count++] = point;
}

/* Cells are no smaller than `min_side`, and larger where there would be far more than points. */
void grid_sort(struct grid *grid, int32_t min_side);

/* The cells round a circle: in each row, the ranks from starts[0] up to starts[column_count]. */
typedef struct grid_box {
    float x, y;             /* the circle's centre */
    const uint32_t *starts; /* of the first row; each next row's are `grid.columns` further on */
    int32_t column_count, row_count;
} grid_box;

enum {
    GRID_MAX_BOXES = 9
};

/* One box or, where the circle crosses an edge that wraps, one for each part. Returns the count. */
size_t grid_cover(const struct grid *grid, int32_t x, int32_t y, int32_t radius,
                  grid_box boxes[GRID_MAX_BOXES]);

/* Adds the index of each point within the circle, and of some that are near it. */
void grid_find(const struct grid *grid, int32_t x, int32_t y, int32_t radius, index_set *found);

#endif
