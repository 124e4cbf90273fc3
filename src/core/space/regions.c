#include "space/regions.h"

#include "fray/world_defs.h"

/* Each change uses up region numbers. Past this, all are given out afresh. */
#define MAX_REGION (1U << 24)
#define SIDES 4

_Static_assert(FRAY_MAX_ZONE_SIDE / FR_BLOCK_SIDE <= 256, "a block's number has 16 bits");

typedef struct region_graph {
    fr_regions *regions;
    fr_store *store;
    const fr_lines *rows;
    bool has_failed;
} region_graph;

/* The tiles along one side of a block, and those that face them. */
typedef struct block_side {
    fr_cell inside, outside; /* the first of each */
    fr_cell along;
    int32_t length; /* 0 at the edge of a zone that does not wrap */
} block_side;

static fr_block *block_of(const region_graph *graph, uint16_t block)
{
    return &graph->regions->blocks.items[block];
}

static fr_patch_node *node_of(const region_graph *graph, fr_patch_id id)
{
    return &block_of(graph, id.block)->nodes.items[id.patch];
}

static fr_cell corner_of(const fr_lines *rows, uint16_t block)
{
    return (fr_cell){block % rows->stride * FR_BLOCK_SIDE, block / rows->stride * FR_BLOCK_SIDE};
}

static block_side side_of(const fr_lines *rows, uint16_t block, int32_t which)
{
    static const fr_cell outward[SIDES] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    fr_cell out = outward[which];
    fr_cell first = corner_of(rows, block);
    fr_cell size = {(int32_t)fr_min(FR_BLOCK_SIDE, rows->length - first.x),
                    (int32_t)fr_min(FR_BLOCK_SIDE, rows->count - first.y)};
    fr_cell inside = {first.x + (out.x > 0) * (size.x - 1), first.y + (out.y > 0) * (size.y - 1)};
    fr_cell beyond = fr_cell_add(inside, out);
    fr_cell outside = {fr_modulo(beyond.x, rows->length), fr_modulo(beyond.y, rows->count)};
    bool is_crossable = rows->wraps || fr_cell_equal(outside, beyond);
    int32_t length = out.x != 0 ? size.y : size.x;
    return (block_side){inside, outside, {out.x == 0, out.y == 0}, is_crossable ? length : 0};
}

/* It reads the blocks and not the mask, so it is not confused by other blocks that are stale. */
static fr_patch_id patch_along(const region_graph *graph, fr_cell first, fr_cell along, int32_t i)
{
    fr_cell cell = {first.x + i * along.x, first.y + i * along.y};
    uint16_t block = fr_block_at(graph->rows, cell);
    return (fr_patch_id){block, fr_patch_at(&block_of(graph, block)->patches, cell)};
}

/* Each of its patches starts as a region of its own. */
static void label_block(region_graph *graph, uint16_t number)
{
    fr_block *block = block_of(graph, number);
    block->is_stale = false;
    block->nodes.count = 0;
    graph->has_failed |= !fr_patches_find(&block->patches, graph->store, graph->rows,
                                          corner_of(graph->rows, number));
    while (!graph->has_failed && block->nodes.count < block->patches.count) {
        fr_patch_node node = {.region = graph->regions->next_region++};
        graph->has_failed = !FR_PUSH(graph->store, block->nodes, node);
    }
}

static void link_block(region_graph *graph, uint16_t number)
{
    fr_block *block = block_of(graph, number);
    block->links.count = 0;
    for (int32_t which = 0; which < SIDES && !graph->has_failed; which++) {
        block_side side = side_of(graph->rows, number, which);
        fr_patch_link last = {.from = FR_NO_PATCH};
        for (int32_t i = 0; i < side.length; i++) {
            fr_patch_link link = {patch_along(graph, side.inside, side.along, i).patch,
                                  patch_along(graph, side.outside, side.along, i)};
            if (link.from != FR_NO_PATCH && link.to.patch != FR_NO_PATCH &&
                (link.from != last.from || link.to.patch != last.to.patch)) {
                graph->has_failed |= !FR_PUSH(graph->store, block->links, link);
                last = link;
            }
        }
    }
}

static void flood_add(region_graph *graph, int32_t which, fr_patch_id id)
{
    graph->has_failed |= !FR_PUSH(graph->store, graph->regions->floods[which].found, id);
    node_of(graph, id)->is_flooded[which] = true;
}

static bool flood_is_over(const fr_flood *flood)
{
    return flood->expanded == flood->found.count;
}

/* Adds the neighbours in the same region of one more patch. True if it meets the other flood. */
static bool flood_expand(region_graph *graph, int32_t which)
{
    fr_flood *flood = &graph->regions->floods[which];
    fr_patch_id at = flood->found.items[flood->expanded++];
    const fr_patch_node *own = node_of(graph, at);
    FR_EACH (const fr_patch_link, link, block_of(graph, at.block)->links) {
        const fr_patch_node *next = link->from == at.patch ? node_of(graph, link->to) : own;
        if (next->region == own->region && !next->is_flooded[which]) {
            flood_add(graph, which, link->to);
        }
    }
    return own->is_flooded[1 - which];
}

/* Empties a flood. Unless `region` is FR_NO_REGION, all that it found moves there. */
static void flood_finish(region_graph *graph, int32_t which, fr_region region)
{
    fr_flood *flood = &graph->regions->floods[which];
    FR_EACH (const fr_patch_id, id, flood->found) {
        fr_patch_node *node = node_of(graph, *id);
        node->is_flooded[which] = false;
        node->region = region == FR_NO_REGION ? node->region : region;
    }
    flood->found.count = 0;
    flood->expanded = 0;
}

/*
 * Floods from two patches by turns, so that the work depends only on the smaller side. Unless the
 * floods meet, the one that runs out first moves to its entry in `regions`.
 */
static void renumber_smaller(region_graph *graph, fr_patch_id a, fr_patch_id b,
                             const fr_region regions[2])
{
    flood_add(graph, 0, a);
    flood_add(graph, 1, b);
    int32_t turn = 0;
    bool have_met = false;
    while (!have_met && !flood_is_over(&graph->regions->floods[turn])) {
        have_met = flood_expand(graph, turn);
        turn = 1 - turn;
    }
    flood_finish(graph, turn, have_met ? FR_NO_REGION : regions[turn]);
    flood_finish(graph, 1 - turn, FR_NO_REGION);
}

/* Afterwards, the patches that the block's links join are in one region. */
static void join_regions(region_graph *graph, uint16_t block)
{
    FR_EACH (const fr_patch_link, link, block_of(graph, block)->links) {
        fr_patch_id from = {block, link->from};
        fr_region swapped[2] = {node_of(graph, link->to)->region, node_of(graph, from)->region};
        if (swapped[0] != swapped[1] && !graph->has_failed) {
            renumber_smaller(graph, from, link->to, swapped);
        }
    }
}

/* One patch of each region that has been found to be whole so far. */
typedef struct checked_regions {
    fr_patch_id samples[SIDES * FR_BLOCK_SIDE];
    uint32_t count;
} checked_regions;

static void part_if_cut_off(region_graph *graph, checked_regions *checked, fr_patch_id id)
{
    for (uint32_t i = 0; i < checked->count; i++) {
        const fr_patch_node *sample = node_of(graph, checked->samples[i]);
        if (sample->region == node_of(graph, id)->region) {
            fr_region fresh = graph->regions->next_region;
            renumber_smaller(graph, checked->samples[i], id, (fr_region[]){fresh, fresh});
            if (sample->region == node_of(graph, id)->region) {
                return;
            }
            graph->regions->next_region++;
        }
    }
    checked->samples[checked->count++] = id;
}

/* If a change in the block has cut a region in two, each part has a tile that faces the block. */
static void part_regions(region_graph *graph, uint16_t block)
{
    checked_regions checked = {.count = 0};
    for (int32_t which = 0; which < SIDES; which++) {
        block_side side = side_of(graph->rows, block, which);
        uint16_t last = FR_NO_PATCH;
        for (int32_t i = 0; i < side.length && !graph->has_failed; i++) {
            fr_patch_id id = patch_along(graph, side.outside, side.along, i);
            if (id.patch != FR_NO_PATCH && id.patch != last) {
                part_if_cut_off(graph, &checked, id);
                last = id.patch;
            }
        }
    }
}

static void update_block(region_graph *graph, uint16_t block)
{
    label_block(graph, block);
    link_block(graph, block);
    for (int32_t which = 0; which < SIDES; which++) {
        block_side side = side_of(graph->rows, block, which);
        if (side.length > 0) {
            link_block(graph, fr_block_at(graph->rows, side.outside));
        }
    }
    if (!graph->has_failed) {
        join_regions(graph, block);
        part_regions(graph, block);
    }
}

static void build(region_graph *graph)
{
    fr_regions *regions = graph->regions;
    uint32_t count =
        fr_block_at(graph->rows, (fr_cell){graph->rows->length - 1, graph->rows->count - 1}) + 1U;
    if (!FR_RESERVE(graph->store, regions->blocks, count)) {
        graph->has_failed = true;
        return;
    }
    regions->blocks.count = count;
    regions->next_region = 0;
    for (uint32_t block = 0; block < count; block++) {
        label_block(graph, (uint16_t)block);
    }
    for (uint32_t block = 0; block < count; block++) {
        link_block(graph, (uint16_t)block);
    }
    for (uint32_t block = 0; block < count && !graph->has_failed; block++) {
        join_regions(graph, (uint16_t)block);
    }
}

void fr_regions_refresh(fr_regions *regions, fr_store *store, const fr_lines *rows)
{
    region_graph graph = {regions, store, rows, false};
    /* Updating a block costs several times its share of building them all. */
    bool is_cheaper_to_build = regions->stale.count > regions->blocks.count / 8;
    if (!regions->is_built || is_cheaper_to_build || regions->next_region > MAX_REGION) {
        build(&graph);
    } else {
        FR_EACH (const uint16_t, block, regions->stale) {
            update_block(&graph, *block);
        }
    }
    regions->stale.count = 0;
    regions->is_built = regions->is_current = !graph.has_failed;
}

void fr_regions_invalidate(fr_regions *regions, fr_store *store, const fr_lines *rows, fr_cell cell)
{
    uint16_t block = fr_block_at(rows, cell);
    regions->is_current = false;
    if (regions->is_built && !regions->blocks.items[block].is_stale) {
        regions->blocks.items[block].is_stale = true;
        regions->is_built = FR_PUSH(store, regions->stale, block);
    }
}
