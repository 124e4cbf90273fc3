/* A counting sort of points into cells. */
#include "net/grid.h"

#include "memory/heap.h"
#include "net/lanes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASE_CELLS = 16,
    CELLS_PER_POINT = 4
};

void grid_free(struct grid *grid)
{
    free(grid->points);
    free(grid->starts);
    free(grid->xs);
    free(grid->ys);
    free(grid->indexes);
    *grid = (struct grid){0};
}

void grid_clear(struct grid *grid, grid_bounds bounds, size_t room)
{
    grid->bounds = bounds;
    grid->count = 0;
    HEAP_RESERVE(grid->points, grid->capacity, room);
}

static size_t choose_cell_size(struct grid *grid, int32_t min_side)
{
    for (grid->shift = 0;; grid->shift++) {
        grid->columns = ((grid->bounds.width - 1) >> grid->shift) + 1;
        grid->rows = ((grid->bounds.height - 1) >> grid->shift) + 1;
        size_t total = (size_t)grid->columns * (size_t)grid->rows;
        if (1 << grid->shift >= min_side && total <= BASE_CELLS + CELLS_PER_POINT * grid->count) {
            return total;
        }
    }
}

static int32_t cell_of(const struct grid *grid, grid_point point)
{
    return (point.y >> grid->shift) * grid->columns + (point.x >> grid->shift);
}

static void make_room(struct grid *grid)
{
    size_t count = grid->count;
    HEAP_RESERVE(grid->xs, grid->x_capacity, count + LANES);
    HEAP_RESERVE(grid->ys, grid->y_capacity, count + LANES);
    HEAP_RESERVE(grid->indexes, grid->index_capacity, count);
    for (size_t rank = count; rank < count + LANES; rank++) {
        grid->xs[rank] = INFINITY;
    }
}

void grid_sort(struct grid *grid, int32_t min_side)
{
    const grid_point *points = grid->points;
    size_t total = choose_cell_size(grid, min_side);
    uint32_t *starts = HEAP_RESERVE(grid->starts, grid->start_capacity, total + 1);
    make_room(grid);
    memset(starts, 0, (total + 1) * sizeof *starts);
    for (size_t i = 0; i < grid->count; i++) {
        starts[cell_of(grid, points[i])]++;
    }
    for (size_t cell = 1; cell <= total; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (size_t i = grid->count; i-- > 0;) {
        uint32_t rank = --starts[cell_of(grid, points[i])];
        grid->xs[rank] = (float)points[i].x;
        grid->ys[rank] = (float)points[i].y;
        grid->indexes[rank] = points[i].index;
    }
}

/* The cells along one axis that a circle, or a copy of it, covers. */
typedef struct span {
    int32_t center, first, count;
} span;

static span span_around(const struct grid *grid, int32_t center, int32_t radius, int32_t length)
{
    int32_t first = (center > radius ? center - radius : 0) >> grid->shift;
    int32_t last = (center + radius < length ? center + radius : length - 1) >> grid->shift;
    return (span){center, first, last - first + 1};
}

/* What crosses an edge that wraps is covered by a copy of the circle, a zone's length away. */
static size_t cover_axis(const struct grid *grid, int32_t center, int32_t radius, int32_t length,
                         span spans[3])
{
    size_t count = 0;
    spans[count++] = span_around(grid, center, radius, length);
    if (grid->bounds.wraps && center < radius) {
        spans[count++] = span_around(grid, center + length, radius, length);
    }
    if (grid->bounds.wraps && center + radius >= length) {
        spans[count++] = span_around(grid, center - length, radius, length);
    }
    return count;
}

size_t grid_cover(const struct grid *grid, int32_t x, int32_t y, int32_t radius,
                  grid_box boxes[GRID_MAX_BOXES])
{
    span columns[3];
    span rows[3];
    size_t across = cover_axis(grid, x, radius, grid->bounds.width, columns);
    size_t down = cover_axis(grid, y, radius, grid->bounds.height, rows);
    size_t count = 0;
    for (const span *row = rows; row < rows + down; row++) {
        for (const span *column = columns; column < columns + across; column++) {
            boxes[count++] = (grid_box){(float)column->center, (float)row->center,
                                        &grid->starts[row->first * grid->columns + column->first],
                                        column->count, row->count};
        }
    }
    return count;
}

void grid_find(const struct grid *grid, int32_t x, int32_t y, int32_t radius, index_set *found)
{
    grid_box boxes[GRID_MAX_BOXES];
    for (size_t i = 0, count = grid_cover(grid, x, y, radius, boxes); i < count; i++) {
        for (ptrdiff_t row = 0; row < boxes[i].row_count; row++) {
            const uint32_t *starts = boxes[i].starts + row * grid->columns;
            for (uint32_t rank = starts[0]; rank < starts[boxes[i].column_count]; rank++) {
                index_set_add(found, grid->indexes[rank]);
            }
        }
    }
}
