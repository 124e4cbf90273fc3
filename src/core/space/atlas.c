#include "space/atlas.h"

bool fr_atlas_create(fr_atlas *atlas, const fray_allocator *allocator, int32_t width,
                     int32_t height, bool wraps, const uint8_t *tiles)
{
    *atlas = (fr_atlas){.store.allocator = *allocator};
    return fr_grid_create(&atlas->grid, allocator, width, height, wraps, tiles);
}

void fr_atlas_destroy(fr_atlas *atlas)
{
    for (fr_layer *layer = atlas->layers; layer; layer = layer->next) {
        fr_layer_destroy(layer, &atlas->store.allocator);
    }
    fr_grid_destroy(&atlas->grid, &atlas->store.allocator);
    fr_store_destroy(&atlas->store);
}

void fr_atlas_set_tile(fr_atlas *atlas, fr_cell cell, fray_tile tile)
{
    fr_grid_set_tile(&atlas->grid, cell, tile);
    for (fr_layer *layer = atlas->layers; layer; layer = layer->next) {
        fr_layer_update(layer, fr_grid_mask(&atlas->grid, layer->is_flying), cell);
    }
}

static fr_layer *add_layer(fr_atlas *atlas, int32_t size, bool is_flying)
{
    fr_layer *layer = fr_store_take(&atlas->store, 1, sizeof *layer);
    if (!layer) {
        return NULL;
    }
    *layer = (fr_layer){.next = atlas->layers, .size = size, .is_flying = is_flying};
    if (!fr_layer_create(layer, &atlas->store.allocator, fr_grid_mask(&atlas->grid, is_flying))) {
        fr_layer_destroy(layer, &atlas->store.allocator);
        fr_store_give_back(&atlas->store, layer, 1, sizeof *layer);
        atlas->store.has_failed = true;
        return NULL;
    }
    atlas->layers = layer;
    return layer;
}

fr_layer *fr_atlas_layer(fr_atlas *atlas, int32_t size, bool is_flying)
{
    for (fr_layer *layer = atlas->layers; layer; layer = layer->next) {
        if (layer->size == size && layer->is_flying == is_flying) {
            return layer;
        }
    }
    return add_layer(atlas, size, is_flying);
}

static const fr_regions *regions_of(fr_atlas *atlas, fr_layer *layer)
{
    if (!layer->regions.is_current) {
        fr_regions_rebuild(&layer->regions, &atlas->store, &layer->mask.rows);
    }
    return &layer->regions;
}

fr_region fr_atlas_region(fr_atlas *atlas, fr_layer *layer, fr_cell cell)
{
    cell = fr_grid_wrap_cell(&atlas->grid, cell);
    if (!fr_grid_contains(&atlas->grid, cell)) {
        return FR_NO_REGION;
    }
    return fr_region_at(regions_of(atlas, layer), &layer->mask.rows, cell);
}

bool fr_atlas_move_into(fr_atlas *atlas, fr_layer *layer, fr_region region, fr_cell *cell)
{
    const fr_grid *grid = &atlas->grid;
    *cell = fr_grid_wrap_cell(grid, *cell);
    *cell = (fr_cell){(int32_t)fr_clamp(cell->x, 0, grid->width - 1),
                      (int32_t)fr_clamp(cell->y, 0, grid->height - 1)};
    if (fr_mask_is_open(&layer->mask, *cell) &&
        (region == FR_ANY_REGION || region == fr_atlas_region(atlas, layer, *cell))) {
        return true;
    }
    return fr_regions_nearest(regions_of(atlas, layer), &layer->mask.rows, region, *cell, cell);
}

fr_region fr_atlas_largest_region(fr_atlas *atlas, fr_layer *layer)
{
    return fr_regions_largest(regions_of(atlas, layer), &atlas->store);
}

static bool search_in_region(fr_atlas *atlas, fr_layer *layer, fr_cell from, fr_cell *to)
{
    return fr_atlas_move_into(atlas, layer, fr_atlas_region(atlas, layer, from), to) &&
           fr_search_by_jumps(&atlas->search, &atlas->store, layer, from, *to);
}

bool fr_atlas_find_path(fr_atlas *atlas, fr_layer *layer, fr_cell from, fr_cell to, fr_path *path)
{
    fr_cell goal = fr_grid_wrap_cell(&atlas->grid, to);
    fr_cell end = goal;
    if (!fr_atlas_move_into(atlas, layer, FR_ANY_REGION, &from)) {
        return false;
    }
    if (!fr_search_directly(&atlas->search, &atlas->store, layer, from, goal) &&
        !search_in_region(atlas, layer, from, &end)) {
        return false;
    }
    *path = (fr_path){from, end, atlas->search.legs.items, atlas->search.legs.count,
                      !fr_cell_equal(end, goal)};
    return true;
}
