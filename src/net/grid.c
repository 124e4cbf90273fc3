/* A counting sort of points into cells. */
#include "net/grid.h"

#include "memory/heap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FREE_CELLS = 1024,
    CELLS_PER_POINT = 4
};

void grid_free(grid *cells)
{
    free(cells->starts);
    free(cells->xs);
    free(cells->ys);
    free(cells->indexes);
    *cells = (grid){0};
}

static size_t lay_out(grid *cells, int32_t width, int32_t height, int32_t least_side, size_t count)
{
    for (cells->shift = 0;; cells->shift++) {
        cells->columns = ((width - 1) >> cells->shift) + 1;
        cells->rows = ((height - 1) >> cells->shift) + 1;
        size_t total = (size_t)cells->columns * (size_t)cells->rows;
        if (1 << cells->shift >= least_side && total <= FREE_CELLS + CELLS_PER_POINT * count) {
            return total;
        }
    }
}

static int32_t cell_of(const grid *cells, grid_point point)
{
    return (point.y >> cells->shift) * cells->columns + (point.x >> cells->shift);
}

static void make_room(grid *cells, size_t count)
{
    HEAP_RESERVE(cells->xs, cells->x_capacity, count + GRID_BLOCK);
    HEAP_RESERVE(cells->ys, cells->y_capacity, count + GRID_BLOCK);
    HEAP_RESERVE(cells->indexes, cells->index_capacity, count);
    for (size_t rank = count; rank < count + GRID_BLOCK; rank++) {
        cells->xs[rank] = INFINITY;
    }
}

void grid_fill(grid *cells, int32_t width, int32_t height, int32_t least_side,
               const grid_point *points, size_t count)
{
    size_t total = lay_out(cells, width, height, least_side, count);
    uint32_t *starts = HEAP_RESERVE(cells->starts, cells->start_capacity, total + 1);
    make_room(cells, count);
    memset(starts, 0, (total + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[cell_of(cells, points[i])]++;
    }
    for (size_t cell = 1; cell <= total; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (size_t i = count; i-- > 0;) {
        uint32_t rank = --starts[cell_of(cells, points[i])];
        cells->xs[rank] = (float)points[i].x;
        cells->ys[rank] = (float)points[i].y;
        cells->indexes[rank] = points[i].index;
    }
}
