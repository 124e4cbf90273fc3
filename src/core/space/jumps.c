#include "space/jumps.h"

#define NO_CORNER UINT32_MAX
#define FIRST_SLOT_COUNT 256

bool fr_jumps_create(fr_jumps *jumps, const fray_allocator *allocator, fr_cell size, bool wraps)
{
    return fr_mask_create(&jumps->stops_backward, allocator, size, wraps) &&
           fr_mask_create(&jumps->stops_forward, allocator, size, wraps);
}

void fr_jumps_destroy(fr_jumps *jumps, const fray_allocator *allocator)
{
    fr_mask_destroy(&jumps->stops_backward, allocator);
    fr_mask_destroy(&jumps->stops_forward, allocator);
}

/* Marks the corners on a line: the tiles just past the end of a wall in the line `beside` it. */
static void add_wall_ends(const fr_lines *lines, int32_t beside, uint64_t *backward,
                          uint64_t *forward)
{
    if (!lines->wraps && (beside < 0 || beside >= lines->count)) {
        return;
    }
    const uint64_t *walls = fr_line(lines, fr_modulo(beside, lines->count));
    uint32_t last = (uint32_t)lines->length - 1;
    for (int32_t i = 0; i < lines->stride; i++) {
        uint64_t wall_before = walls[i] << 1 | (i > 0 ? walls[i - 1] >> 63 : 0);
        uint64_t wall_after = walls[i] >> 1 | (i + 1 < lines->stride ? walls[i + 1] << 63 : 0);
        forward[i] |= wall_before & ~walls[i];
        backward[i] |= wall_after & ~walls[i];
    }
    forward[last / 64] &= UINT64_MAX >> (63 - last % 64);
    if (lines->wraps && fr_bits_has(walls, last) && !fr_bits_has(walls, 0)) {
        fr_bits_add(forward, 0);
    }
    if (lines->wraps && fr_bits_has(walls, 0) && !fr_bits_has(walls, last)) {
        fr_bits_add(backward, last);
    }
}

static const fr_lines *lines_of(const fr_mask *mask, bool are_rows)
{
    return are_rows ? &mask->rows : &mask->columns;
}

void fr_jumps_refresh_line(fr_jumps *jumps, const fr_mask *mask, bool is_row, int32_t line)
{
    const fr_lines *lines = lines_of(mask, is_row);
    uint64_t *backward = fr_line(lines_of(&jumps->stops_backward, is_row), line);
    uint64_t *forward = fr_line(lines_of(&jumps->stops_forward, is_row), line);
    memcpy(backward, fr_line(lines, line), (size_t)lines->stride * sizeof *backward);
    memcpy(forward, fr_line(lines, line), (size_t)lines->stride * sizeof *forward);
    add_wall_ends(lines, line - 1, backward, forward);
    add_wall_ends(lines, line + 1, backward, forward);
}

void fr_jumps_clear_cache(fr_jumps *jumps)
{
    if (jumps->corners.count > 0) {
        memset(jumps->slots, 0, jumps->slot_count * sizeof *jumps->slots);
    }
    jumps->corners.count = 0;
    jumps->jumps.count = 0;
}

static fr_corner_slot *find_slot(fr_corner_slot *slots, uint32_t count, uint32_t tile)
{
    uint32_t at = (uint32_t)((uint64_t)(tile * UINT32_C(0x9E3779B1)) * count >> 32);
    while (slots[at].tile != 0 && slots[at].tile != tile) {
        at = (at + 1) & (count - 1);
    }
    return &slots[at];
}

static bool grow_slots(fr_jumps *jumps, fr_store *store)
{
    uint32_t count = jumps->slot_count > 0 ? 2 * jumps->slot_count : FIRST_SLOT_COUNT;
    fr_corner_slot *slots = fr_store_allocate(store, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (uint32_t i = 0; i < jumps->slot_count; i++) {
        if (jumps->slots[i].tile != 0) {
            *find_slot(slots, count, jumps->slots[i].tile) = jumps->slots[i];
        }
    }
    fr_store_free(store, jumps->slots, jumps->slot_count, sizeof *slots);
    jumps->slots = slots;
    jumps->slot_count = count;
    return true;
}

static uint32_t corner_number(fr_jumps *jumps, fr_store *store, uint32_t tile)
{
    if (2 * jumps->corners.count >= jumps->slot_count && !grow_slots(jumps, store)) {
        return NO_CORNER;
    }
    fr_corner_slot *slot = find_slot(jumps->slots, jumps->slot_count, tile + 1);
    if (slot->tile == 0) {
        if (!FR_PUSH(store, jumps->corners, (fr_corner){0})) {
            return NO_CORNER;
        }
        *slot = (fr_corner_slot){tile + 1, jumps->corners.count - 1};
    }
    return slot->corner;
}

/* The next stop along a line, wrapping if the zone does; -1 if there is none. */
static inline int32_t next_stop(const fr_lines *stops, int32_t line, int32_t from, int32_t sign)
{
    const uint64_t *words = fr_line(stops, line);
    if (sign < 0) {
        int32_t stop = fr_line_previous(words, from - 1);
        return stop < 0 && stops->wraps ? fr_line_previous(words, stops->length - 1) : stop;
    }
    int32_t stop = fr_line_next(words, from + 1, stops->length);
    if (stop >= stops->length && stops->wraps) {
        stop = fr_line_next(words, 0, stops->length);
    }
    return stop < stops->length ? stop : -1;
}

/* How many steps a straight move takes to a corner; 0 if it meets a wall first, or nothing. */
static inline int32_t steps_to_corner(const fr_lines *stops, const fr_lines *walls, int32_t line,
                                      int32_t from, int32_t sign)
{
    int32_t stop = next_stop(stops, line, from, sign);
    if (stop < 0 || fr_bits_has(fr_line(walls, line), (uint32_t)stop)) {
        return 0;
    }
    return fr_modulo((stop - from) * sign, stops->length);
}

/* The fans that lead around the wall ends which a straight `step` onto `cell` has just passed. */
static uint32_t fans_around(const fr_mask *mask, fr_cell cell, fr_cell step)
{
    uint32_t fans = 0;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        fr_cell side = {step.x ? 0 : sign, step.y ? 0 : sign};
        fr_cell beside = fr_cell_add(cell, side);
        if (fr_mask_is_open(mask, beside) &&
            !fr_mask_is_open(mask, (fr_cell){beside.x - step.x, beside.y - step.y})) {
            fans |= 1U << ((step.x + side.x > 0) + 2 * (step.y + side.y > 0));
        }
    }
    return fans;
}

static void add_jump(fr_jumps *jumps, fr_store *store, const fr_mask *mask, fr_cell from,
                     fr_cell offset, fr_cell last_step)
{
    fr_cell cell = fr_mask_wrap(mask, fr_cell_add(from, offset));
    fr_jump jump = {
        .corner = corner_number(jumps, store, (uint32_t)(cell.y * mask->rows.length + cell.x)),
        .cost = (uint32_t)fr_octile_cost(offset) & 0xFFFFFFF,
        .fans = fans_around(mask, cell, last_step) & 0xF,
        .x = (int16_t)offset.x,
        .y = (int16_t)offset.y,
    };
    if (jump.corner != NO_CORNER) {
        (void)FR_PUSH(store, jumps->jumps, jump);
    }
}

fr_fan fr_jumps_scan(fr_jumps *jumps, fr_store *store, const fr_mask *mask, fr_cell from,
                     int32_t fan, uint8_t tiles)
{
    fr_cell diagonal = fr_fan_diagonal(fan);
    const fr_lines *rows = &(diagonal.x > 0 ? &jumps->stops_forward : &jumps->stops_backward)->rows;
    const fr_lines *columns =
        &(diagonal.y > 0 ? &jumps->stops_forward : &jumps->stops_backward)->columns;
    fr_fan result = {.first_jump = jumps->jumps.count, .continues = true};
    for (fr_cell at = from; result.continues && result.tiles < tiles; result.tiles++) {
        int32_t diagonal_steps = result.tiles;
        int32_t across = steps_to_corner(rows, &mask->rows, at.y, at.x, diagonal.x);
        if (across > 0) {
            fr_cell offset = {(diagonal_steps + across) * diagonal.x, diagonal_steps * diagonal.y};
            add_jump(jumps, store, mask, from, offset, (fr_cell){diagonal.x, 0});
        }
        int32_t down = steps_to_corner(columns, &mask->columns, at.x, at.y, diagonal.y);
        if (down > 0) {
            fr_cell offset = {diagonal_steps * diagonal.x, (diagonal_steps + down) * diagonal.y};
            add_jump(jumps, store, mask, from, offset, (fr_cell){0, diagonal.y});
        }
        result.continues = fr_step_is_open(mask, at, 1, diagonal);
        at = fr_mask_wrap(mask, fr_cell_add(at, diagonal));
    }
    result.jump_count = (uint16_t)(jumps->jumps.count - result.first_jump);
    return result;
}
