/* A* over the fans of space/jumps.h. */
#include "space/search.h"

#include "space/heap.h"

/* A key is an estimate and then a visit's number inverted, so that ties go to the newest. */
#define VISIT_BITS 27
#define VISIT_MASK ((UINT64_C(1) << VISIT_BITS) - 1)
#define ALL_FANS 0xF

/* A fan that is not kept is scanned a little at a time, since most soon lead away from the goal. */
#define KEPT_TILES 255
#define PASSING_TILES 6

typedef struct path_quest {
    fr_search *search;
    fr_store *store;
    fr_layer *layer;
    fr_cell goal;
    fr_visit arrival; /* the best way to the goal so far */
} path_quest;

static fr_cell short_offset(const fr_mask *mask, fr_cell from, fr_cell to)
{
    fr_cell offset = {to.x - from.x, to.y - from.y};
    if (!mask->rows.wraps) {
        return offset;
    }
    return (fr_cell){fr_short_way(offset.x, mask->rows.length),
                     fr_short_way(offset.y, mask->rows.count)};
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

/* Puts a leg before those found so far, or lengthens the first if it goes the same way. */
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

/* There is room for it. */
static inline void add_visit(path_quest *quest, const fr_visit *parent, uint32_t parent_number,
                             fr_jump jump)
{
    fr_search *search = quest->search;
    const fr_mask *mask = &quest->layer->mask;
    fr_cell cell = fr_mask_wrap(mask, (fr_cell){parent->x + jump.x, parent->y + jump.y});
    int64_t cost = parent->cost + jump.cost;
    int64_t estimate = cost + fr_octile_cost(short_offset(mask, cell, quest->goal));
    if (estimate >= quest->arrival.cost) {
        return;
    }
    uint32_t number = search->visits.count++;
    search->visits.items[number] = (fr_visit){
        cost,   parent_number, jump.corner, (int16_t)cell.x, (int16_t)cell.y,
        jump.x, jump.y,        jump.fans,
    };
    if (jump.corner != FR_NOT_A_CORNER) {
        search->costs.items[jump.corner] = cost;
    }
    uint64_t key = (uint64_t)estimate << VISIT_BITS | (VISIT_MASK - number);
    fr_heap_push(search->frontier.items, search->frontier.count++, key);
}

/*
 * Looks for the goal on the straight legs that a fan sends along `lines`. Each cell here is a place
 * along those lines and then a line, and so is the result.
 */
static inline bool meets_goal(const fr_lines *lines, fr_cell from, fr_cell goal, fr_cell way,
                              int32_t tiles, fr_cell *offset)
{
    int32_t slant = (goal.y - from.y) * way.y;
    slant = lines->wraps ? fr_modulo(slant, lines->count) : slant;
    for (; (uint32_t)slant < (uint32_t)tiles; slant += lines->count) {
        int32_t turn = from.x + slant * way.x;
        int32_t steps = (goal.x - turn) * way.x;
        steps = lines->wraps ? fr_modulo(steps, lines->length) : steps;
        if (steps >= 0 && straight_is_open(lines, goal.y, turn, steps * way.x, 1)) {
            *offset = (fr_cell){(slant + steps) * way.x, slant * way.y};
            return true;
        }
    }
    return false;
}

static void offer_arrival(path_quest *quest, const fr_visit *visit, uint32_t number, fr_cell leg)
{
    int64_t cost = visit->cost + fr_octile_cost(leg);
    if (cost < quest->arrival.cost) {
        quest->arrival = (fr_visit){
            .cost = cost, .parent = number, .leg_x = (int16_t)leg.x, .leg_y = (int16_t)leg.y};
    }
}

static fr_cell transposed(fr_cell cell)
{
    return (fr_cell){cell.y, cell.x};
}

static void look_for_goal(path_quest *quest, const fr_visit *visit, uint32_t number, fr_cell way,
                          int32_t tiles)
{
    const fr_mask *mask = &quest->layer->mask;
    fr_cell from = {visit->x, visit->y};
    fr_cell leg;
    if (meets_goal(&mask->rows, from, quest->goal, way, tiles, &leg)) {
        offer_arrival(quest, visit, number, leg);
    }
    if (meets_goal(&mask->columns, transposed(from), transposed(quest->goal), transposed(way),
                   tiles, &leg)) {
        offer_arrival(quest, visit, number, transposed(leg));
    }
}

static fr_fan fan_of(path_quest *quest, const fr_visit *visit, int32_t which)
{
    fr_jumps *jumps = &quest->layer->jumps;
    bool is_kept = visit->corner != FR_NOT_A_CORNER;
    if (is_kept && jumps->corners.items[visit->corner].fans[which].tiles > 0) {
        return jumps->corners.items[visit->corner].fans[which];
    }
    uint8_t passing_tiles = visit->fans == ALL_FANS ? 1 : PASSING_TILES;
    fr_fan fan =
        fr_jumps_scan(jumps, quest->store, &quest->layer->mask, (fr_cell){visit->x, visit->y},
                      which, is_kept ? KEPT_TILES : passing_tiles);
    if (is_kept) {
        jumps->corners.items[visit->corner].fans[which] = fan;
    } else {
        /* They can still be read, until the next scan. */
        jumps->jumps.count = fan.first_jump;
    }
    return fan;
}

static bool make_room(path_quest *quest, uint32_t visits)
{
    fr_search *search = quest->search;
    uint32_t corners = quest->layer->jumps.corners.count;
    if (!FR_RESERVE(quest->store, search->costs, corners)) {
        return false;
    }
    while (search->costs.count < corners) {
        search->costs.items[search->costs.count++] = 0;
    }
    return search->visits.count + visits < VISIT_MASK &&
           FR_RESERVE(quest->store, search->visits, search->visits.count + visits) &&
           FR_RESERVE(quest->store, search->frontier, search->frontier.count + visits);
}

static bool follow_fan(path_quest *quest, const fr_visit *visit, uint32_t number, int32_t which)
{
    fr_fan fan = fan_of(quest, visit, which);
    if (quest->store->has_failed || !make_room(quest, fan.jump_count + 1U)) {
        return false;
    }
    fr_cell way = fr_fan_diagonal(which);
    look_for_goal(quest, visit, number, way, fan.tiles);
    for (uint32_t i = 0; i < fan.jump_count; i++) {
        fr_jump jump = quest->layer->jumps.jumps.items[fan.first_jump + i];
        /* Unsigned, so that 0 for a corner not yet reached is the greatest cost. */
        uint64_t to_beat = (uint64_t)quest->search->costs.items[jump.corner] - 1;
        if ((uint64_t)(visit->cost + jump.cost) <= to_beat) {
            add_visit(quest, visit, number, jump);
        }
    }
    if (fan.goes_on) {
        fr_jump onward = {FR_NOT_A_CORNER, (fan.tiles * (uint32_t)FR_DIAGONAL_COST) & 0xFFFFFFF,
                          (1U << which) & ALL_FANS, (int16_t)(way.x * fan.tiles),
                          (int16_t)(way.y * fan.tiles)};
        add_visit(quest, visit, number, onward);
    }
    return true;
}

static bool expand(path_quest *quest, uint32_t number)
{
    fr_visit visit = quest->search->visits.items[number];
    if (visit.corner != FR_NOT_A_CORNER && quest->search->costs.items[visit.corner] < visit.cost) {
        return true;
    }
    for (uint32_t fans = visit.fans; fans != 0; fans &= fans - 1) {
        if (!follow_fan(quest, &visit, number, (int32_t)fr_lowest_bit(fans))) {
            return false;
        }
    }
    return true;
}

static bool explore(path_quest *quest, fr_cell from)
{
    fr_search *search = quest->search;
    fr_visit start = {
        .corner = FR_NOT_A_CORNER, .x = (int16_t)from.x, .y = (int16_t)from.y, .fans = ALL_FANS};
    bool has_memory = FR_PUSH(quest->store, search->visits, start) && expand(quest, 0);
    while (has_memory && search->frontier.count > 0) {
        uint64_t key = fr_heap_pop(search->frontier.items, search->frontier.count--);
        if ((int64_t)(key >> VISIT_BITS) >= quest->arrival.cost) {
            break;
        }
        has_memory = expand(quest, (uint32_t)(VISIT_MASK - (key & VISIT_MASK)));
    }
    return has_memory;
}

static bool trace_back(path_quest *quest)
{
    for (const fr_visit *visit = &quest->arrival; visit != quest->search->visits.items;
         visit = &quest->search->visits.items[visit->parent]) {
        fr_cell leg = {visit->leg_x, visit->leg_y};
        if (!prepend_leg(quest->search, quest->store, straight_part(leg)) ||
            !prepend_leg(quest->search, quest->store, diagonal_part(leg))) {
            return false;
        }
    }
    return true;
}

static void clean_up(fr_search *search)
{
    FR_EACH (const fr_visit, visit, search->visits) {
        if (visit->corner != FR_NOT_A_CORNER) {
            search->costs.items[visit->corner] = 0;
        }
    }
    search->visits.count = 0;
    search->frontier.count = 0;
}

bool fr_search_by_jumps(fr_search *search, fr_store *store, fr_layer *layer, fr_cell from,
                        fr_cell to)
{
    path_quest quest = {search, store, layer, to, {.cost = INT64_MAX}};
    bool had_failed = store->has_failed;
    store->has_failed = false;
    search->legs.count = 0;
    bool is_found = explore(&quest, from) && quest.arrival.cost != INT64_MAX && trace_back(&quest);
    clean_up(search);
    if (store->has_failed) {
        /* A fan may have been kept with jumps missing. */
        fr_jumps_forget(&layer->jumps);
    }
    store->has_failed = store->has_failed || had_failed;
    return is_found;
}
