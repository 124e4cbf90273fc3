/*
 * Successors for jump-point search. A shortest path turns only at the corners of walls, and between
 * two corners it can run diagonally first and then straight. We call one such move a leg, and all
 * the legs from a tile that start along the same diagonal a fan.
 *
 * Fans are found by scanning bit masks. A corner's fans are cached until a tile changes, which is
 * nearly as fast as a precomputed table for every tile, uses far less memory and keeps doors cheap.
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
    uint32_t fans : 4; /* a bit for each fan that a shortest path may continue with */
    int16_t x, y;      /* the offset */
} fr_jump;

typedef struct fr_fan {
    uint32_t first_jump;
    uint16_t jump_count;
    uint8_t tiles;  /* diagonal tiles scanned, including the first; 0 if not yet scanned */
    bool continues; /* the diagonal is open beyond them */
} fr_fan;

/* Corners are numbered in order of discovery, so results must not depend on their numbers. */
typedef struct fr_corner {
    fr_fan fans[FR_FAN_COUNT];
} fr_corner;

typedef struct fr_corner_slot {
    uint32_t tile; /* the row-major tile index plus 1; 0 is an empty slot */
    uint32_t corner;
} fr_corner_slot;

typedef struct fr_jumps {
    /* Tiles where a straight move stops, at a wall or a corner. Backward is west or north. */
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

/* The cost of the shortest 8-way path when there are no obstacles. */
static inline int64_t fr_octile_cost(fr_cell offset)
{
    int64_t across = fr_abs(offset.x);
    int64_t down = fr_abs(offset.y);
    return fr_max(across, down) * FR_STRAIGHT_COST +
           fr_min(across, down) * (FR_DIAGONAL_COST - FR_STRAIGHT_COST);
}

bool fr_jumps_create(fr_jumps *jumps, const fray_allocator *allocator, fr_cell size, bool wraps);
/* Its lists are freed with their store. */
void fr_jumps_destroy(fr_jumps *jumps, const fray_allocator *allocator);

/* Call after a change to that row or column of the mask, or to a neighbouring one. */
void fr_jumps_refresh_line(fr_jumps *jumps, const fr_mask *mask, bool is_row, int32_t line);
void fr_jumps_clear_cache(fr_jumps *jumps);

/*
 * Scans a fan from an open tile, for up to `tiles` along its diagonal, and appends its jumps. If
 * memory runs out some jumps are missing, and the store's `has_failed` is set.
 */
fr_fan fr_jumps_scan(fr_jumps *jumps, fr_store *store, const fr_mask *mask, fr_cell from,
                     int32_t fan, uint8_t tiles);

#endif
