#include "space/layer.h"

/* Grows every obstacle backwards along the line by one tile. */
static void grow_obstacles(const fr_lines *lines, uint64_t *words)
{
    bool is_blocked_past_end = !lines->wraps || (words[0] & 1);
    for (int32_t i = 0; i < lines->stride; i++) {
        words[i] |= words[i] >> 1 | (i + 1 < lines->stride ? words[i + 1] << 63 : 0);
    }
    if (is_blocked_past_end) {
        fr_bits_add(words, (uint32_t)lines->length - 1);
    }
}

static void block_line(const fr_lines *lines, uint64_t *words)
{
    memset(words, 0xFF, (size_t)lines->stride * sizeof *words);
    words[lines->stride - 1] >>= lines->stride * 64 - lines->length;
}

static void fit_line(fr_lines *lines, const fr_lines *ground, int32_t line, int32_t size)
{
    uint64_t *words = fr_line(lines, line);
    if (!lines->wraps && line + size > lines->count) {
        block_line(lines, words);
        return;
    }
    memcpy(words, fr_line(ground, line), (size_t)lines->stride * sizeof *words);
    for (int32_t extra = 1; extra < size; extra++) {
        const uint64_t *covered = fr_line(ground, (line + extra) % lines->count);
        for (int32_t i = 0; i < lines->stride; i++) {
            words[i] |= covered[i];
        }
    }
    for (int32_t extra = 1; extra < size; extra++) {
        grow_obstacles(lines, words);
    }
}

/* A body of one tile fits wherever the ground is open, so its layer shares the ground's mask. */
static bool has_own_mask(const fr_layer *layer)
{
    return layer->size > 1;
}

static void refresh_lines(fr_layer *layer, const fr_mask *ground, bool are_rows, int32_t first,
                          int32_t last)
{
    fr_lines *lines = are_rows ? &layer->mask.rows : &layer->mask.columns;
    for (int32_t line = first; line <= last && has_own_mask(layer); line++) {
        fit_line(lines, are_rows ? &ground->rows : &ground->columns, fr_modulo(line, lines->count),
                 layer->size);
    }
    for (int32_t line = first - 1; line <= last + 1; line++) {
        fr_jumps_refresh_line(&layer->jumps, &layer->mask, are_rows, fr_modulo(line, lines->count));
    }
}

bool fr_layer_create(fr_layer *layer, const fray_allocator *allocator, const fr_mask *ground)
{
    fr_cell size = {ground->columns.count, ground->rows.count};
    layer->mask = *ground;
    if ((has_own_mask(layer) &&
         !fr_mask_create(&layer->mask, allocator, size, ground->rows.wraps)) ||
        !fr_jumps_create(&layer->jumps, allocator, size, ground->rows.wraps)) {
        return false;
    }
    refresh_lines(layer, ground, true, 0, size.y - 1);
    refresh_lines(layer, ground, false, 0, size.x - 1);
    return true;
}

void fr_layer_destroy(fr_layer *layer, const fray_allocator *allocator)
{
    if (has_own_mask(layer)) {
        fr_mask_destroy(&layer->mask, allocator);
    }
    fr_jumps_destroy(&layer->jumps, allocator);
}

void fr_layer_update(fr_layer *layer, fr_store *store, const fr_mask *ground, fr_cell cell)
{
    refresh_lines(layer, ground, true, cell.y - layer->size + 1, cell.y);
    refresh_lines(layer, ground, false, cell.x - layer->size + 1, cell.x);
    fr_jumps_clear_cache(&layer->jumps);
    for (int32_t y = cell.y - layer->size + 1; y <= cell.y; y++) {
        for (int32_t x = cell.x - layer->size + 1; x <= cell.x; x++) {
            fr_regions_invalidate(&layer->regions, store, &layer->mask.rows,
                                  fr_mask_wrap(&layer->mask, (fr_cell){x, y}));
        }
    }
}
