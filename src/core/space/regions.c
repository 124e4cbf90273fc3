/* Touching runs are merged by union-find. Diagonal contact does not count: steps cut no corners. */
#include "space/regions.h"

static int32_t next_open(const uint64_t *line, int32_t x, int32_t length)
{
    for (; x < length; x = (x | 63) + 1) {
        uint64_t rest = ~line[x / 64] >> x % 64;
        if (rest) {
            return x + (int32_t)fr_lowest_bit(rest);
        }
    }
    return length;
}

static bool add_row(fr_regions *regions, fr_store *store, const fr_lines *rows, int32_t y)
{
    const uint64_t *line = fr_line(rows, y);
    uint32_t *word_runs = regions->word_runs.items + (ptrdiff_t)y * rows->stride;
    int32_t word = 0;
    for (int32_t x = next_open(line, 0, rows->length); x < rows->length;) {
        int32_t end = fr_line_next(line, x, rows->length);
        uint32_t number = regions->runs.count;
        if (!FR_PUSH(store, regions->runs, (fr_run){(uint16_t)x, (uint16_t)(end - 1), number})) {
            return false;
        }
        for (; word * 64 < end; word++) {
            word_runs[word] = number;
        }
        x = next_open(line, end, rows->length);
    }
    for (; word <= rows->stride; word++) {
        word_runs[word] = regions->runs.count;
    }
    return true;
}

/* Row `rows->count` is allowed, to mark the end of the last. */
static uint32_t row_start(const fr_regions *regions, const fr_lines *rows, int32_t y)
{
    return regions->word_runs.items[(ptrdiff_t)y * rows->stride];
}

static uint32_t find_root(fr_run *runs, uint32_t run)
{
    while (runs[run].region != run) {
        runs[run].region = runs[runs[run].region].region;
        run = runs[run].region;
    }
    return run;
}

/* The earlier root wins, so a run's parent always comes before it. */
static void join(fr_run *runs, uint32_t a, uint32_t b)
{
    a = find_root(runs, a);
    b = find_root(runs, b);
    runs[a > b ? a : b].region = a > b ? b : a;
}

static void join_rows(fr_regions *regions, const fr_lines *rows, int32_t upper, int32_t lower)
{
    fr_run *runs = regions->runs.items;
    uint32_t a = row_start(regions, rows, upper);
    uint32_t b = row_start(regions, rows, lower);
    uint32_t a_end = row_start(regions, rows, upper + 1);
    uint32_t b_end = row_start(regions, rows, lower + 1);
    while (a < a_end && b < b_end) {
        if (runs[a].first <= runs[b].last && runs[b].first <= runs[a].last) {
            join(runs, a, b);
        }
        bool upper_ends_first = runs[a].last < runs[b].last;
        a += upper_ends_first;
        b += !upper_ends_first;
    }
}

static void join_across_edges(fr_regions *regions, const fr_lines *rows)
{
    fr_run *runs = regions->runs.items;
    join_rows(regions, rows, rows->count - 1, 0);
    for (int32_t y = 0; y < rows->count; y++) {
        uint32_t start = row_start(regions, rows, y);
        uint32_t end = row_start(regions, rows, y + 1);
        if (start < end && runs[start].first == 0 && runs[end - 1].last == rows->length - 1) {
            join(runs, start, end - 1);
        }
    }
}

void fr_regions_rebuild(fr_regions *regions, fr_store *store, const fr_lines *rows)
{
    regions->is_current = false;
    regions->runs.count = 0;
    if (!FR_RESERVE(store, regions->word_runs, (uint32_t)(rows->count * rows->stride + 1))) {
        return;
    }
    for (int32_t y = 0; y < rows->count; y++) {
        if (!add_row(regions, store, rows, y)) {
            return;
        }
        if (y > 0) {
            join_rows(regions, rows, y - 1, y);
        }
    }
    if (rows->wraps) {
        join_across_edges(regions, rows);
    }
    FR_EACH (fr_run, run, regions->runs) {
        run->region = regions->runs.items[run->region].region;
    }
    regions->is_current = true;
}

typedef struct nearest_search {
    const fr_regions *regions;
    const fr_lines *rows;
    fr_region region;
    fr_cell origin;
    fr_cell best;
    int64_t best_squared;
} nearest_search;

static void offer_tile(nearest_search *search, int32_t x, int32_t y, int32_t rise)
{
    int32_t run = x - search->origin.x;
    run = search->rows->wraps ? fr_shortest_offset(run, search->rows->length) : run;
    int64_t squared = fr_squared(run) + fr_squared(rise);
    if (squared < search->best_squared) {
        search->best_squared = squared;
        search->best = (fr_cell){x, y};
    }
}

static void search_row(nearest_search *search, int32_t rise)
{
    const fr_lines *rows = search->rows;
    int32_t y = fr_modulo(search->origin.y + rise, rows->count);
    if (!rows->wraps && y != search->origin.y + rise) {
        return;
    }
    uint32_t end = row_start(search->regions, rows, y + 1);
    for (uint32_t i = row_start(search->regions, rows, y); i < end; i++) {
        fr_run run = search->regions->runs.items[i];
        if (search->region != FR_ANY_REGION && run.region != search->region) {
            continue;
        }
        offer_tile(search, (int32_t)fr_clamp(search->origin.x, run.first, run.last), y, rise);
        if (rows->wraps) {
            offer_tile(search, run.first, y, rise);
            offer_tile(search, run.last, y, rise);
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

fr_region fr_regions_largest(const fr_regions *regions, fr_store *store)
{
    uint32_t count = regions->is_current ? regions->runs.count : 0;
    uint32_t *areas = count > 0 ? fr_store_allocate(store, count, sizeof *areas) : NULL;
    if (!areas) {
        return FR_NO_REGION;
    }
    fr_region largest = 0;
    FR_EACH (const fr_run, run, regions->runs) {
        areas[run->region] += (uint32_t)(run->last - run->first + 1);
        largest = areas[run->region] > areas[largest] ? run->region : largest;
    }
    fr_store_free(store, areas, count, sizeof *areas);
    return largest;
}
