/*
 * The moves of jump-point search. A shortest path turns only at corners, and between two of them
 * it can go diagonally first and then straight. All such legs that share a diagonal are a fan.
 *
 * Fans are found by scanning bits, and those of corners are kept until the ground changes. That
 * is nearly as quick as a table for each tile, in far less memory, and doors are cheap.
 */
#ifndef FR_SPACE_JUMPS_H
#define FR_SPACE_JUMPS_H

#include "base/store.h"
#include "space/mask.h"

/* Two whole numbers whose ratio is the root of 2, to seven places. */
#define FR_STRAIGHT_COST 2378
#define FR_DIAGONAL_COST 3363

enum {
    FR_FAN_COUNT = 4
};

/* A leg to a corner. */
typedef struct fr_jump {
    uint32_t corner;
    uint32_t cost : 28;
    uint32_t fans : 4; /* a bit for each one that a shortest path may take from there */
    int16_t x, y;      /* the offset */
} fr_jump;

typedef struct fr_fan {
    uint32_t first_jump;
    uint16_t jump_count;
    uint8_t tiles; /* of the diagonal that were scanned, the first included; 0 until it has been */
    bool goes_on;  /* the diagonal is open beyond them */
} fr_fan;

/* Corners are numbered as they are met, so no result may depend on their numbers. */
typedef struct fr_corner {
    fr_fan fans[FR_FAN_COUNT];
} fr_corner;

typedef struct fr_corner_slot {
    uint32_t tile; /* its place in reading order, plus 1; 0 is free */
    uint32_t corner;
} fr_corner_slot;

typedef struct fr_jumps {
    /* Where a straight move meets a wall or a corner, going west or north and east or south. */
    fr_mask stops_backward, stops_forward;
    FR_LIST(fr_corner) corners;
    FR_LIST(fr_jump) jumps;
    fr_corner_slot *slots; /* a hash table, at most half full */
    uint32_t slot_count;
} fr_jumps;

static inline fr_cell fr_fan_diagonal(int32_t fan)
{
    return (fr_cell){(fan & 1) * 2 - 1, (fan & 2) - 1};
}

/* Of the shortest 8-way path over open ground. */
static inline int64_t fr_octile_cost(fr_cell offset)
{
    int64_t across = fr_abs(offset.x);
    int64_t down = fr_abs(offset.y);
    return fr_max(across, down) * FR_STRAIGHT_COST +
           fr_min(across, down) * (FR_DIAGONAL_COST - FR_STRAIGHT_COST);
}

bool fr_jumps_create(fr_jumps *jumps, const fray_allocator *allocator, fr_cell size, bool wraps);
/* Its lists go with their store. */
void fr_jumps_destroy(fr_jumps *jumps, const fray_allocator *allocator);

/* After a change to that row or column of the mask, or to one beside it. */
void fr_jumps_refresh_line(fr_jumps *jumps, const fr_mask *mask, bool is_row, int32_t line);
void fr_jumps_forget(fr_jumps *jumps);

/*
 * Scans a fan from an open tile for up to `tiles` of its diagonal, and appends its jumps. Without
 * memory some are missing, and the store says so.
 */
fr_fan fr_jumps_scan(fr_jumps *jumps, fr_store *store, const fr_mask *mask, fr_cell from,
                     int32_t fan, uint8_t tiles);

#endif
