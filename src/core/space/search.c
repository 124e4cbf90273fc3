/* A* over the fans of space/jumps.h. */
#include "space/search.h"

#include "space/heap.h"

/*
 * A heap key is the estimated cost, then the node's number inverted so that ties go to the newest.
 */
#define NODE_BITS 27
#define NODE_MASK ((UINT64_C(1) << NODE_BITS) - 1)
#define ALL_FANS 0xF

/* Uncached fans are scanned a few tiles at a time, since most soon lead away from the goal. */
#define CACHED_SCAN_TILES 255
#define UNCACHED_SCAN_TILES 6

typedef struct path_query {
    fr_search *search;
    fr_store *store;
    fr_layer *layer;
    fr_cell goal;
    fr_path_node best; /* the best path to the goal so far */
} path_query;

static fr_cell short_offset(const fr_mask *mask, fr_cell from, fr_cell to)
{
    fr_cell offset = {to.x - from.x, to.y - from.y};
    if (!mask->rows.wraps) {
        return offset;
    }
    return (fr_cell){fr_shortest_offset(offset.x, mask->rows.length),
                     fr_shortest_offset(offset.y, mask->rows.count)};
}

static fr_cell diagonal_part(fr_cell offset)
{
    int32_t steps = (int32_t)fr_min(fr_abs(offset.x), fr_abs(offset.y));
    return (fr_cell){fr_sign(offset.x) * steps, fr_sign(offset.y) * steps};
}

static fr_cell straight_part(fr_cell offset)
{
    fr_cell diagonal = diagonal_part(offset);
    return (fr_cell){offset.x - diagonal.x, offset.y - diagonal.y};
}

static bool straight_is_open(const fr_lines *lines, int32_t line, int32_t from, int32_t steps,
                             int32_t size)
{
    int32_t first = from + (steps < 0 ? steps : 0);
    for (int32_t i = 0; i < size; i++) {
        if (!fr_span_is_open(lines, line + i, first, first + fr_abs(steps) + size - 1)) {
            return false;
        }
    }
    return true;
}

bool fr_leg_is_open(const fr_mask *mask, fr_cell from, int32_t size, fr_cell offset)
{
    fr_cell diagonal = diagonal_part(offset);
    fr_cell straight = straight_part(offset);
    fr_cell turn = fr_cell_add(from, diagonal);
    if (straight.y == 0 ? !straight_is_open(&mask->rows, turn.y, turn.x, straight.x, size)
                        : !straight_is_open(&mask->columns, turn.x, turn.y, straight.y, size)) {
        return false;
    }
    fr_cell step = {fr_sign(diagonal.x), fr_sign(diagonal.y)};
    for (fr_cell at = from; at.x != turn.x; at = fr_cell_add(at, step)) {
        if (!fr_step_is_open(mask, at, size, step)) {
            return false;
        }
    }
    return true;
}

/* Puts a leg before those found so far, or lengthens the first if it has the same direction. */
static bool prepend_leg(fr_search *search, fr_store *store, fr_cell leg)
{
    if (leg.x == 0 && leg.y == 0) {
        return true;
    }
    if (search->legs.count > 0) {
        fr_cell *next = &search->legs.items[search->legs.count - 1];
        if (fr_sign(next->x) == fr_sign(leg.x) && fr_sign(next->y) == fr_sign(leg.y)) {
            *next = fr_cell_add(*next, leg);
            return true;
        }
    }
    return FR_PUSH(store, search->legs, leg);
}

bool fr_search_directly(fr_search *search, fr_store *store, const fr_layer *layer, fr_cell from,
                        fr_cell to)
{
    fr_cell offset = short_offset(&layer->mask, from, to);
    search->legs.count = 0;
    if (fr_leg_is_open(&layer->mask, from, 1, offset)) {
        return prepend_leg(search, store, straight_part(offset)) &&
               prepend_leg(search, store, diagonal_part(offset));
    }
    return fr_leg_is_open(&layer->mask, to, 1, (fr_cell){-offset.x, -offset.y}) &&
           prepend_leg(search, store, diagonal_part(offset)) &&
           prepend_leg(search, store, straight_part(offset));
}

/* The caller has reserved room with make_room. */
static inline void add_node(path_query *query, const fr_path_node *parent, uint32_t parent_number,
                            fr_jump jump)
{
    fr_search *search = query->search;
    const fr_mask *mask = &query->layer->mask;
    fr_cell cell = fr_mask_wrap(mask, (fr_cell){parent->x + jump.x, parent->y + jump.y});
    int64_t cost = parent->cost + jump.cost;
    int64_t estimate = cost + fr_octile_cost(short_offset(mask, cell, query->goal));
    if (estimate >= query->best.cost) {
        return;
    }
    uint32_t number = search->nodes.count++;
    search->nodes.items[number] = (fr_path_node){
        cost,   parent_number, jump.corner, (int16_t)cell.x, (int16_t)cell.y,
        jump.x, jump.y,        jump.fans,
    };
    if (jump.corner != FR_NOT_A_CORNER) {
        search->costs.items[jump.corner] = cost;
    }
    uint64_t key = (uint64_t)estimate << NODE_BITS | (NODE_MASK - number);
    fr_heap_push(search->open_list.items, search->open_list.count++, key);
}

/*
 * Looks for the goal on a fan's straight legs that run along `lines`. In the arguments and the
 * result, x is the position along a line and y is the line's number.
 */
static inline bool meets_goal(const fr_lines *lines, fr_cell from, fr_cell goal, fr_cell diagonal,
                              int32_t tiles, fr_cell *offset)
{
    int32_t diagonal_steps = (goal.y - from.y) * diagonal.y;
    diagonal_steps = lines->wraps ? fr_modulo(diagonal_steps, lines->count) : diagonal_steps;
    for (; (uint32_t)diagonal_steps < (uint32_t)tiles; diagonal_steps += lines->count) {
        int32_t turn = from.x + diagonal_steps * diagonal.x;
        int32_t steps = (goal.x - turn) * diagonal.x;
        steps = lines->wraps ? fr_modulo(steps, lines->length) : steps;
        if (steps >= 0 && straight_is_open(lines, goal.y, turn, steps * diagonal.x, 1)) {
            *offset = (fr_cell){(diagonal_steps + steps) * diagonal.x, diagonal_steps * diagonal.y};
            return true;
        }
    }
    return false;
}

static void offer_path(path_query *query, const fr_path_node *node, uint32_t number, fr_cell leg)
{
    int64_t cost = node->cost + fr_octile_cost(leg);
    if (cost < query->best.cost) {
        query->best = (fr_path_node){
            .cost = cost, .parent = number, .leg_x = (int16_t)leg.x, .leg_y = (int16_t)leg.y};
    }
}

static fr_cell transposed(fr_cell cell)
{
    return (fr_cell){cell.y, cell.x};
}

static void look_for_goal(path_query *query, const fr_path_node *node, uint32_t number,
                          fr_cell diagonal, int32_t tiles)
{
    const fr_mask *mask = &query->layer->mask;
    fr_cell from = {node->x, node->y};
    fr_cell leg;
    if (meets_goal(&mask->rows, from, query->goal, diagonal, tiles, &leg)) {
        offer_path(query, node, number, leg);
    }
    if (meets_goal(&mask->columns, transposed(from), transposed(query->goal), transposed(diagonal),
                   tiles, &leg)) {
        offer_path(query, node, number, transposed(leg));
    }
}

static fr_fan fan_of(path_query *query, const fr_path_node *node, int32_t which)
{
    fr_jumps *jumps = &query->layer->jumps;
    bool is_cached = node->corner != FR_NOT_A_CORNER;
    if (is_cached && jumps->corners.items[node->corner].fans[which].tiles > 0) {
        return jumps->corners.items[node->corner].fans[which];
    }
    uint8_t uncached_tiles = node->fans == ALL_FANS ? 1 : UNCACHED_SCAN_TILES;
    fr_fan fan =
        fr_jumps_scan(jumps, query->store, &query->layer->mask, (fr_cell){node->x, node->y}, which,
                      is_cached ? CACHED_SCAN_TILES : uncached_tiles);
    if (is_cached) {
        jumps->corners.items[node->corner].fans[which] = fan;
    } else {
        /* Pop the jumps. They stay readable until the next scan. */
        jumps->jumps.count = fan.first_jump;
    }
    return fan;
}

static bool make_room(path_query *query, uint32_t nodes)
{
    fr_search *search = query->search;
    uint32_t corners = query->layer->jumps.corners.count;
    if (!FR_RESERVE(query->store, search->costs, corners)) {
        return false;
    }
    while (search->costs.count < corners) {
        search->costs.items[search->costs.count++] = 0;
    }
    return search->nodes.count + nodes < NODE_MASK &&
           FR_RESERVE(query->store, search->nodes, search->nodes.count + nodes) &&
           FR_RESERVE(query->store, search->open_list, search->open_list.count + nodes);
}

static bool follow_fan(path_query *query, const fr_path_node *node, uint32_t number, int32_t which)
{
    fr_fan fan = fan_of(query, node, which);
    if (query->store->has_failed || !make_room(query, fan.jump_count + 1U)) {
        return false;
    }
    fr_cell diagonal = fr_fan_diagonal(which);
    look_for_goal(query, node, number, diagonal, fan.tiles);
    for (uint32_t i = 0; i < fan.jump_count; i++) {
        fr_jump jump = query->layer->jumps.jumps.items[fan.first_jump + i];
        /* Unsigned, so that 0 for a corner not yet reached is the greatest cost. */
        uint64_t to_beat = (uint64_t)query->search->costs.items[jump.corner] - 1;
        if ((uint64_t)(node->cost + jump.cost) <= to_beat) {
            add_node(query, node, number, jump);
        }
    }
    if (fan.continues) {
        fr_jump onward = {FR_NOT_A_CORNER, (fan.tiles * (uint32_t)FR_DIAGONAL_COST) & 0xFFFFFFF,
                          (1U << which) & ALL_FANS, (int16_t)(diagonal.x * fan.tiles),
                          (int16_t)(diagonal.y * fan.tiles)};
        add_node(query, node, number, onward);
    }
    return true;
}

static bool expand(path_query *query, uint32_t number)
{
    fr_path_node node = query->search->nodes.items[number];
    if (node.corner != FR_NOT_A_CORNER && query->search->costs.items[node.corner] < node.cost) {
        return true;
    }
    for (uint32_t fans = node.fans; fans != 0; fans &= fans - 1) {
        if (!follow_fan(query, &node, number, (int32_t)fr_lowest_bit(fans))) {
            return false;
        }
    }
    return true;
}

static bool explore(path_query *query, fr_cell from)
{
    fr_search *search = query->search;
    fr_path_node start = {
        .corner = FR_NOT_A_CORNER, .x = (int16_t)from.x, .y = (int16_t)from.y, .fans = ALL_FANS};
    bool has_memory = FR_PUSH(query->store, search->nodes, start) && expand(query, 0);
    while (has_memory && search->open_list.count > 0) {
        uint64_t key = fr_heap_pop(search->open_list.items, search->open_list.count--);
        if ((int64_t)(key >> NODE_BITS) >= query->best.cost) {
            break;
        }
        has_memory = expand(query, (uint32_t)(NODE_MASK - (key & NODE_MASK)));
    }
    return has_memory;
}

static bool trace_back(path_query *query)
{
    for (const fr_path_node *node = &query->best; node != query->search->nodes.items;
         node = &query->search->nodes.items[node->parent]) {
        fr_cell leg = {node->leg_x, node->leg_y};
        if (!prepend_leg(query->search, query->store, straight_part(leg)) ||
            !prepend_leg(query->search, query->store, diagonal_part(leg))) {
            return false;
        }
    }
    return true;
}

static void clean_up(fr_search *search)
{
    FR_EACH (const fr_path_node, node, search->nodes) {
        if (node->corner != FR_NOT_A_CORNER) {
            search->costs.items[node->corner] = 0;
        }
    }
    search->nodes.count = 0;
    search->open_list.count = 0;
}

bool fr_search_by_jumps(fr_search *search, fr_store *store, fr_layer *layer, fr_cell from,
                        fr_cell to)
{
    path_query query = {search, store, layer, to, {.cost = INT64_MAX}};
    bool had_failed = store->has_failed;
    store->has_failed = false;
    search->legs.count = 0;
    bool is_found = explore(&query, from) && query.best.cost != INT64_MAX && trace_back(&query);
    clean_up(search);
    if (store->has_failed) {
        /* A fan may have been cached with jumps missing. */
        fr_jumps_clear_cache(&layer->jumps);
    }
    store->has_failed = store->has_failed || had_failed;
    return is_found;
}
