#include "space/pathfinder.h"

bool fr_pathfinder_create(fr_pathfinder *pathfinder, const fray_allocator *allocator, int32_t width,
                          int32_t height, bool wraps, const uint8_t *tiles)
{
    *pathfinder = (fr_pathfinder){.store.allocator = *allocator};
    return fr_grid_create(&pathfinder->grid, allocator, width, height, wraps, tiles);
}

void fr_pathfinder_destroy(fr_pathfinder *pathfinder)
{
    for (fr_layer *layer = pathfinder->layers; layer; layer = layer->next) {
        fr_layer_destroy(layer, &pathfinder->store.allocator);
    }
    fr_grid_destroy(&pathfinder->grid, &pathfinder->store.allocator);
    fr_store_destroy(&pathfinder->store);
}

void fr_pathfinder_set_tile(fr_pathfinder *pathfinder, fr_cell cell, fray_tile tile)
{
    fr_grid_set_tile(&pathfinder->grid, cell, tile);
    for (fr_layer *layer = pathfinder->layers; layer; layer = layer->next) {
        fr_layer_update(layer, &pathfinder->store,
                        fr_grid_mask(&pathfinder->grid, layer->is_flying), cell);
    }
}

static fr_layer *add_layer(fr_pathfinder *pathfinder, int32_t size, bool is_flying)
{
    fr_layer *layer = fr_store_allocate(&pathfinder->store, 1, sizeof *layer);
    if (!layer) {
        return NULL;
    }
    *layer = (fr_layer){.next = pathfinder->layers, .size = size, .is_flying = is_flying};
    if (!fr_layer_create(layer, &pathfinder->store.allocator,
                         fr_grid_mask(&pathfinder->grid, is_flying))) {
        fr_layer_destroy(layer, &pathfinder->store.allocator);
        fr_store_free(&pathfinder->store, layer, 1, sizeof *layer);
        pathfinder->store.has_failed = true;
        return NULL;
    }
    pathfinder->layers = layer;
    return layer;
}

fr_layer *fr_pathfinder_layer(fr_pathfinder *pathfinder, int32_t size, bool is_flying)
{
    for (fr_layer *layer = pathfinder->layers; layer; layer = layer->next) {
        if (layer->size == size && layer->is_flying == is_flying) {
            return layer;
        }
    }
    return add_layer(pathfinder, size, is_flying);
}

static const fr_regions *regions_of(fr_pathfinder *pathfinder, fr_layer *layer)
{
    if (!layer->regions.is_current) {
        fr_regions_refresh(&layer->regions, &pathfinder->store, &layer->mask.rows);
    }
    return &layer->regions;
}

fr_region fr_pathfinder_region(fr_pathfinder *pathfinder, fr_layer *layer, fr_cell cell)
{
    cell = fr_grid_wrap_cell(&pathfinder->grid, cell);
    if (!fr_grid_contains(&pathfinder->grid, cell)) {
        return FR_NO_REGION;
    }
    return fr_region_at(regions_of(pathfinder, layer), &layer->mask.rows, cell);
}

bool fr_pathfinder_move_into(fr_pathfinder *pathfinder, fr_layer *layer, fr_region region,
                             fr_cell *cell)
{
    const fr_grid *grid = &pathfinder->grid;
    *cell = fr_grid_wrap_cell(grid, *cell);
    *cell = (fr_cell){(int32_t)fr_clamp(cell->x, 0, grid->width - 1),
                      (int32_t)fr_clamp(cell->y, 0, grid->height - 1)};
    if (fr_mask_is_open(&layer->mask, *cell) &&
        (region == FR_ANY_REGION || region == fr_pathfinder_region(pathfinder, layer, *cell))) {
        return true;
    }
    return fr_regions_nearest(regions_of(pathfinder, layer), &layer->mask.rows, region, *cell,
                              cell);
}

fr_region fr_pathfinder_largest_region(fr_pathfinder *pathfinder, fr_layer *layer)
{
    return fr_regions_largest(regions_of(pathfinder, layer), &pathfinder->store, &layer->mask.rows);
}

static bool search_in_region(fr_pathfinder *pathfinder, fr_layer *layer, fr_cell from, fr_cell *to)
{
    return fr_pathfinder_move_into(pathfinder, layer, fr_pathfinder_region(pathfinder, layer, from),
                                   to) &&
           fr_search_by_jumps(&pathfinder->search, &pathfinder->store, layer, from, *to);
}

bool fr_pathfinder_find_path(fr_pathfinder *pathfinder, fr_layer *layer, fr_cell from, fr_cell to,
                             fr_path *path)
{
    fr_cell goal = fr_grid_wrap_cell(&pathfinder->grid, to);
    fr_cell end = goal;
    pathfinder->paths_asked++;
    if (!fr_pathfinder_move_into(pathfinder, layer, FR_ANY_REGION, &from)) {
        return false;
    }
    if (!fr_search_directly(&pathfinder->search, &pathfinder->store, layer, from, goal) &&
        !search_in_region(pathfinder, layer, from, &end)) {
        return false;
    }
    *path = (fr_path){from, end, pathfinder->search.legs.items, pathfinder->search.legs.count,
                      !fr_cell_equal(end, goal)};
    return true;
}
