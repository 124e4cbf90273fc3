/*
 * Touching runs are merged by union-find, in which a run's `patch` is at first its parent's number.
 * Diagonal contact does not count, since steps cut no corners.
 */
#include "space/patches.h"

/* A bit for each open tile in one row of a block. */
static uint64_t open_tiles(const fr_lines *rows, fr_cell first)
{
    if (first.y >= rows->count) {
        return 0;
    }
    int64_t width = fr_min(rows->length - first.x, FR_BLOCK_SIDE);
    return ~fr_line(rows, first.y)[first.x / 64] & UINT64_MAX >> (64 - width);
}

static bool add_runs(fr_patches *patches, fr_store *store, uint64_t open)
{
    uint64_t lasts = open & ~(open >> 1);
    for (uint64_t firsts = open & ~(open << 1); firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
        fr_run run = {(uint8_t)fr_lowest_bit(firsts), (uint8_t)fr_lowest_bit(lasts),
                      (uint16_t)patches->runs.count};
        if (!FR_PUSH(store, patches->runs, run)) {
            return false;
        }
    }
    return true;
}

static uint16_t find_root(fr_run *runs, uint16_t run)
{
    while (runs[run].patch != run) {
        runs[run].patch = runs[runs[run].patch].patch;
        run = runs[run].patch;
    }
    return run;
}

/* The earlier root wins, so a run's parent always comes before it. */
static void join(fr_run *runs, uint16_t a, uint16_t b)
{
    a = find_root(runs, a);
    b = find_root(runs, b);
    runs[a > b ? a : b].patch = a > b ? b : a;
}

static void join_to_row_above(fr_patches *patches, int32_t row)
{
    fr_run *runs = patches->runs.items;
    const uint16_t *starts = &patches->row_starts[row - 1];
    for (uint16_t upper = starts[0], lower = starts[1]; upper < starts[1] && lower < starts[2];) {
        if (runs[upper].first <= runs[lower].last && runs[lower].first <= runs[upper].last) {
            join(runs, upper, lower);
        }
        if (runs[upper].last < runs[lower].last) {
            upper++;
        } else {
            lower++;
        }
    }
}

static void number_patches(fr_patches *patches)
{
    fr_run *runs = patches->runs.items;
    patches->count = 0;
    for (uint32_t i = 0; i < patches->runs.count; i++) {
        runs[i].patch = runs[i].patch == i ? patches->count++ : runs[runs[i].patch].patch;
    }
}

bool fr_patches_find(fr_patches *patches, fr_store *store, const fr_lines *rows, fr_cell corner)
{
    patches->runs.count = 0;
    for (int32_t row = 0; row < FR_BLOCK_SIDE; row++) {
        if (!add_runs(patches, store, open_tiles(rows, (fr_cell){corner.x, corner.y + row}))) {
            return false;
        }
        patches->row_starts[row + 1] = (uint16_t)patches->runs.count;
        if (row > 0) {
            join_to_row_above(patches, row);
        }
    }
    number_patches(patches);
    return true;
}
