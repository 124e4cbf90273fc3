/* Points sorted by the square cell that they lie in, so that a row of cells is contiguous. */
#ifndef NET_GRID_H
#define NET_GRID_H

#include <stddef.h>
#include <stdint.h>

typedef struct grid_point {
    int32_t x, y; /* from 0 to under the grid's width and height */
    uint32_t index;
} grid_point;

/* Points can be read this many at a time: the arrays are padded with points at infinity. */
enum {
    GRID_BLOCK = 16
};

/* Start from all zeros. */
struct grid {
    int shift; /* a cell's side is 2 to this power */
    int32_t columns, rows;
    uint32_t *starts; /* where each cell's points begin, and after the last cell's, their count */
    size_t start_capacity;
    /* By rank: a point's place in that order. A float holds any coordinate exactly. */
    float *xs, *ys;
    uint32_t *indexes;
    size_t x_capacity, y_capacity, index_capacity;
};

void grid_free(struct grid *grid);

/* Cells are no smaller than `min_side`, and larger where there would be far more than points. */
void grid_fill(struct grid *grid, int32_t width, int32_t height, int32_t min_side,
               const grid_point *points, size_t count);

#endif
