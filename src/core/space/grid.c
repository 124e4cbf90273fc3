#include "space/grid.h"

#include "base/memory.h"

static size_t tile_count(const fr_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static size_t tile_index(const fr_grid *grid, fr_cell cell)
{
    return (size_t)cell.y * (size_t)grid->width + (size_t)cell.x;
}

static void copy_tiles(fr_grid *grid, const uint8_t *tiles)
{
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++, tiles++) {
            if (*tiles != FRAY_TILE_OPEN) {
                fr_grid_set_tile(grid, (fr_cell){x, y}, (fray_tile)*tiles);
            }
        }
    }
}

bool fr_grid_create(fr_grid *grid, const fray_allocator *allocator, int32_t width, int32_t height,
                    bool wraps, const uint8_t *tiles)
{
    fr_cell size = {width, height};
    *grid = (fr_grid){.width = width, .height = height, .wraps = wraps};
    grid->tiles = fr_allocate(allocator, tile_count(grid), 1);
    if (!grid->tiles || !fr_mask_create(&grid->walls, allocator, size, wraps) ||
        !fr_mask_create(&grid->obstacles, allocator, size, wraps)) {
        return false;
    }
    if (tiles) {
        copy_tiles(grid, tiles);
    }
    return true;
}

void fr_grid_destroy(fr_grid *grid, const fray_allocator *allocator)
{
    fr_release(allocator, grid->tiles, tile_count(grid), 1);
    fr_mask_destroy(&grid->walls, allocator);
    fr_mask_destroy(&grid->obstacles, allocator);
    *grid = (fr_grid){0};
}

fray_tile fr_grid_tile(const fr_grid *grid, fr_cell cell)
{
    cell = fr_grid_wrap_cell(grid, cell);
    if (!fr_grid_contains(grid, cell)) {
        return FRAY_TILE_WALL;
    }
    return (fray_tile)grid->tiles[tile_index(grid, cell)];
}

void fr_grid_set_tile(fr_grid *grid, fr_cell cell, fray_tile tile)
{
    grid->tiles[tile_index(grid, cell)] = (uint8_t)tile;
    fr_mask_set(&grid->walls, cell, tile == FRAY_TILE_WALL);
    fr_mask_set(&grid->obstacles, cell, tile != FRAY_TILE_OPEN);
}

fr_point fr_grid_confine(const fr_grid *grid, fr_point point)
{
    point = fr_grid_wrap(grid, point);
    return (fr_point){(fr_length)fr_clamp(point.x, 0, grid->width * FR_TILE - 1),
                      (fr_length)fr_clamp(point.y, 0, grid->height * FR_TILE - 1)};
}
