/* Connected components of the open tiles, to tell without a search whether a path exists. */
#ifndef FR_SPACE_REGIONS_H
#define FR_SPACE_REGIONS_H

#include "base/store.h"
#include "space/mask.h"

/* Equal for connected tiles. The numbers change with each rebuild. */
typedef uint32_t fr_region;
#define FR_NO_REGION UINT32_MAX
#define FR_ANY_REGION (UINT32_MAX - 1)

/* A horizontal run of open tiles. Labelling runs is far cheaper than labelling tiles. */
typedef struct fr_run {
    uint16_t first, last;
    fr_region region;
} fr_run;

/* Empty when zeroed. */
typedef struct fr_regions {
    FR_LIST(fr_run) runs;        /* row by row */
    FR_LIST(uint32_t) word_runs; /* by mask word: the first run that ends in or after it */
    bool is_current;
} fr_regions;

/* If memory runs out, `is_current` stays false and no tile has a region. */
void fr_regions_rebuild(fr_regions *regions, fr_store *store, const fr_lines *rows);

/* FR_NO_REGION for a blocked cell. The cell must be inside the zone. */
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

/* FR_NO_REGION if no tile is open, or if out of memory. */
fr_region fr_regions_largest(const fr_regions *regions, fr_store *store);

#endif
