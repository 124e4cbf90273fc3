/*
 * Connected components of the open tiles, to tell without a search whether a path exists.
 *
 * They are kept on a graph whose nodes are the patches of space/patches.h, and whose links join
 * patches that touch across the border of two blocks. When a tile changes, only its block is
 * labelled again. If that joins or parts two regions, only the smaller one is renumbered.
 */
#ifndef FR_SPACE_REGIONS_H
#define FR_SPACE_REGIONS_H

#include "space/patches.h"

/* Equal for connected tiles. The numbers may change with each refresh. */
typedef uint32_t fr_region;
#define FR_NO_REGION UINT32_MAX
#define FR_ANY_REGION (UINT32_MAX - 1)

typedef struct fr_patch_id {
    uint16_t block, patch;
} fr_patch_id;

typedef struct fr_patch_link {
    uint16_t from; /* a patch of the block that holds the link */
    fr_patch_id to;
} fr_patch_link;

typedef struct fr_patch_node {
    fr_region region;
    bool is_flooded[2]; /* by each of fr_regions.floods */
} fr_patch_node;

typedef struct fr_block {
    FR_LIST(fr_patch_node) nodes; /* by patch */
    fr_patches patches;
    FR_LIST(fr_patch_link) links;
    bool is_stale;
} fr_block;

/* A breadth-first search through the patches of one region. */
typedef struct fr_flood {
    FR_LIST(fr_patch_id) found;
    uint32_t expanded; /* how many of those */
} fr_flood;

/* Empty when zeroed. */
typedef struct fr_regions {
    FR_LIST(fr_block) blocks; /* row by row */
    FR_LIST(uint16_t) stale;  /* the blocks in which a tile has changed */
    fr_flood floods[2];       /* scratch */
    fr_region next_region;    /* no patch has this number, or a higher one */
    bool is_built;            /* right but for the stale blocks */
    bool is_current;
} fr_regions;

/* Call after a tile has changed. The cell must be inside the zone. */
void fr_regions_invalidate(fr_regions *regions, fr_store *store, const fr_lines *rows,
                           fr_cell cell);

/* Makes them current. If memory runs out, `is_current` stays false and no tile has a region. */
void fr_regions_refresh(fr_regions *regions, fr_store *store, const fr_lines *rows);

static inline uint16_t fr_block_at(const fr_lines *rows, fr_cell cell)
{
    return (uint16_t)((uint32_t)cell.y / FR_BLOCK_SIDE * (uint32_t)rows->stride +
                      (uint32_t)cell.x / FR_BLOCK_SIDE);
}

/* FR_NO_REGION for a blocked cell. The cell must be inside the zone. */
static inline fr_region fr_region_at(const fr_regions *regions, const fr_lines *rows, fr_cell cell)
{
    if (!regions->is_current || fr_bits_has(fr_line(rows, cell.y), (uint32_t)cell.x)) {
        return FR_NO_REGION;
    }
    const fr_block *block = &regions->blocks.items[fr_block_at(rows, cell)];
    uint16_t patch = block->nodes.count == 1 ? 0 : fr_patch_at(&block->patches, cell);
    return block->nodes.items[patch].region;
}

/* The region's tile nearest to `cell`, which is inside the zone. False if it has none. */
bool fr_regions_nearest(const fr_regions *regions, const fr_lines *rows, fr_region region,
                        fr_cell cell, fr_cell *nearest);

/* FR_NO_REGION if no tile is open, or if out of memory. */
fr_region fr_regions_largest(const fr_regions *regions, fr_store *store, const fr_lines *rows);

#endif
