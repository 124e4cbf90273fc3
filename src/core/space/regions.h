/* The connected parts of a mask's open ground, which tell at once whether there is a path. */
#ifndef FR_SPACE_REGIONS_H
#define FR_SPACE_REGIONS_H

#include "base/store.h"
#include "space/mask.h"

/* Its number means nothing beyond being equal for connected tiles, until the next rebuild. */
typedef uint32_t fr_region;
#define FR_NO_REGION UINT32_MAX
#define FR_ANY_REGION (UINT32_MAX - 1)

/* Open tiles side by side in a row. Labelling these is far less work than labelling tiles. */
typedef struct fr_run {
    uint16_t first, last;
    fr_region region;
} fr_run;

/* Empty when zeroed. */
typedef struct fr_regions {
    FR_LIST(fr_run) runs;        /* in reading order */
    FR_LIST(uint32_t) word_runs; /* for each word of the rows, the first run not ended before it */
    bool is_current;
} fr_regions;

/* Without memory it is left not current, and then no tile has a region. */
void fr_regions_rebuild(fr_regions *regions, fr_store *store, const fr_lines *rows);

/* The cell is inside the zone. FR_NO_REGION if it is blocked. */
static inline fr_region fr_region_at(const fr_regions *regions, const fr_lines *rows, fr_cell cell)
{
    if (!regions->is_current || fr_bits_has(fr_line(rows, cell.y), (uint32_t)cell.x)) {
        return FR_NO_REGION;
    }
    const fr_run *run =
        regions->runs.items + regions->word_runs.items[cell.y * rows->stride + cell.x / 64];
    while (run->last < cell.x) {
        run++;
    }
    return run->region;
}

/* The region's tile nearest to `cell`, which is inside the zone. False if it has none. */
bool fr_regions_nearest(const fr_regions *regions, const fr_lines *rows, fr_region region,
                        fr_cell cell, fr_cell *nearest);

/* FR_NO_REGION if there is none, or no memory. */
fr_region fr_regions_largest(const fr_regions *regions, fr_store *store);

#endif
