/* Finding tiles by region: the nearest in one, and the largest of all. */
#include "space/regions.h"

/* Open tiles of one row, from `first` to `last`. */
typedef struct open_span {
    int32_t first, last;
} open_span;

#define BEFORE_FIRST_SPAN ((open_span){-1, -1})

/* Moves on to the row's next span. False if there is none. */
static inline bool next_span(const fr_lines *rows, int32_t y, open_span *span)
{
    const uint64_t *line = fr_line(rows, y);
    for (int32_t x = span->last + 1; x < rows->length; x = (x | 63) + 1) {
        uint64_t open = ~line[x / 64] >> x % 64;
        if (open) {
            span->first = x + (int32_t)fr_lowest_bit(open);
            span->last = fr_line_next(line, span->first, rows->length) - 1;
            return span->first < rows->length;
        }
    }
    return false;
}

typedef struct nearest_search {
    const fr_regions *regions;
    const fr_lines *rows;
    fr_region region;
    fr_cell origin;
    fr_cell best;
    int64_t best_squared;
} nearest_search;

static void offer_tile(nearest_search *search, fr_cell tile, int32_t rise)
{
    int32_t run = tile.x - search->origin.x;
    run = search->rows->wraps ? fr_shortest_offset(run, search->rows->length) : run;
    int64_t squared = fr_squared(run) + fr_squared(rise);
    if (squared < search->best_squared &&
        (search->region == FR_ANY_REGION ||
         search->region == fr_region_at(search->regions, search->rows, tile))) {
        search->best_squared = squared;
        search->best = tile;
    }
}

static void search_row(nearest_search *search, int32_t rise)
{
    const fr_lines *rows = search->rows;
    int32_t y = fr_modulo(search->origin.y + rise, rows->count);
    if (!rows->wraps && y != search->origin.y + rise) {
        return;
    }
    for (open_span span = BEFORE_FIRST_SPAN; next_span(rows, y, &span);) {
        int32_t x = (int32_t)fr_clamp(search->origin.x, span.first, span.last);
        offer_tile(search, (fr_cell){x, y}, rise);
        if (rows->wraps) {
            offer_tile(search, (fr_cell){span.first, y}, rise);
            offer_tile(search, (fr_cell){span.last, y}, rise);
        } else if (x >= search->origin.x &&
                   fr_squared(x - search->origin.x) >= search->best_squared) {
            return;
        }
    }
}

bool fr_regions_nearest(const fr_regions *regions, const fr_lines *rows, fr_region region,
                        fr_cell cell, fr_cell *nearest)
{
    if (!regions->is_current || region == FR_NO_REGION) {
        return false;
    }
    nearest_search search = {regions, rows, region, cell, cell, INT64_MAX};
    search_row(&search, 0);
    for (int32_t rise = 1; rise < rows->count && fr_squared(rise) < search.best_squared; rise++) {
        search_row(&search, -rise);
        search_row(&search, rise);
    }
    *nearest = search.best;
    return search.best_squared != INT64_MAX;
}

fr_region fr_regions_largest(const fr_regions *regions, fr_store *store, const fr_lines *rows)
{
    uint32_t count = regions->is_current ? regions->next_region : 0;
    uint32_t *areas = count > 0 ? fr_store_allocate(store, count, sizeof *areas) : NULL;
    if (!areas) {
        return FR_NO_REGION;
    }
    fr_region largest = FR_NO_REGION;
    for (int32_t y = 0; y < rows->count; y++) {
        for (open_span span = BEFORE_FIRST_SPAN; next_span(rows, y, &span);) {
            fr_region region = fr_region_at(regions, rows, (fr_cell){span.first, y});
            areas[region] += (uint32_t)(span.last - span.first + 1);
            largest = largest == FR_NO_REGION || areas[region] > areas[largest] ? region : largest;
        }
    }
    fr_store_free(store, areas, count, sizeof *areas);
    return largest;
}
