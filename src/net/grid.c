/* A counting sort of points into cells. */
#include "net/grid.h"

#include "memory/heap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASE_CELLS = 1024,
    CELLS_PER_POINT = 4
};

void grid_free(struct grid *grid)
{
    free(grid->starts);
    free(grid->xs);
    free(grid->ys);
    free(grid->indexes);
    *grid = (struct grid){0};
}

static size_t choose_cell_size(struct grid *grid, int32_t width, int32_t height, int32_t min_side,
                               size_t count)
{
    for (grid->shift = 0;; grid->shift++) {
        grid->columns = ((width - 1) >> grid->shift) + 1;
        grid->rows = ((height - 1) >> grid->shift) + 1;
        size_t total = (size_t)grid->columns * (size_t)grid->rows;
        if (1 << grid->shift >= min_side && total <= BASE_CELLS + CELLS_PER_POINT * count) {
            return total;
        }
    }
}

static int32_t cell_of(const struct grid *grid, grid_point point)
{
    return (point.y >> grid->shift) * grid->columns + (point.x >> grid->shift);
}

static void make_room(struct grid *grid, size_t count)
{
    HEAP_RESERVE(grid->xs, grid->x_capacity, count + GRID_BLOCK);
    HEAP_RESERVE(grid->ys, grid->y_capacity, count + GRID_BLOCK);
    HEAP_RESERVE(grid->indexes, grid->index_capacity, count);
    for (size_t rank = count; rank < count + GRID_BLOCK; rank++) {
        grid->xs[rank] = INFINITY;
    }
}

void grid_fill(struct grid *grid, int32_t width, int32_t height, int32_t min_side,
               const grid_point *points, size_t count)
{
    size_t total = choose_cell_size(grid, width, height, min_side, count);
    uint32_t *starts = HEAP_RESERVE(grid->starts, grid->start_capacity, total + 1);
    make_room(grid, count);
    memset(starts, 0, (total + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[cell_of(grid, points[i])]++;
    }
    for (size_t cell = 1; cell <= total; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (size_t i = count; i-- > 0;) {
        uint32_t rank = --starts[cell_of(grid, points[i])];
        grid->xs[rank] = (float)points[i].x;
        grid->ys[rank] = (float)points[i].y;
        grid->indexes[rank] = points[i].index;
    }
}
