/*
 * The lower level of space/regions.h. A zone is cut into blocks of 64 x 64 tiles, and a patch is a
 * set of open tiles that are connected within one block.
 */
#ifndef FR_SPACE_PATCHES_H
#define FR_SPACE_PATCHES_H

#include "base/store.h"
#include "space/mask.h"

#define FR_BLOCK_SIDE 64
#define FR_NO_PATCH UINT16_MAX

/* A horizontal run of open tiles. Labelling runs is far cheaper than labelling tiles. */
typedef struct fr_run {
    uint8_t first, last; /* columns of the block */
    uint16_t patch;
} fr_run;

/* Empty when zeroed. */
typedef struct fr_patches {
    FR_LIST(fr_run) runs; /* row by row */
    uint16_t row_starts[FR_BLOCK_SIDE + 1];
    uint16_t count;
} fr_patches;

/* Finds the patches of the block whose north-west tile is `corner`. False without memory. */
bool fr_patches_find(fr_patches *patches, fr_store *store, const fr_lines *rows, fr_cell corner);

/* The number of the patch at a tile of the zone, which must be in this block, or FR_NO_PATCH. */
static inline uint16_t fr_patch_at(const fr_patches *patches, fr_cell cell)
{
    uint32_t column = (uint32_t)cell.x % FR_BLOCK_SIDE;
    const uint16_t *row = &patches->row_starts[(uint32_t)cell.y % FR_BLOCK_SIDE];
    for (uint32_t i = row[0]; i < row[1]; i++) {
        fr_run run = patches->runs.items[i];
        if (column <= run.last) {
            return column >= run.first ? run.patch : FR_NO_PATCH;
        }
    }
    return FR_NO_PATCH;
}

#endif
