/* Reads a map of Sturtevant's pathfinding benchmarks, and the scenario file beside it. */
#ifndef TESTS_SPACE_MOVING_AI_H
#define TESTS_SPACE_MOVING_AI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct moving_ai_row {
    int32_t from_x, from_y, to_x, to_y;
    double length; /* the least possible */
} moving_ai_row;

typedef struct moving_ai_map {
    int32_t width, height;
    uint8_t *tiles; /* fray_tile */
    moving_ai_row *rows;
    size_t row_count;
} moving_ai_map;

/* Reads PATH and PATH.scen. False if either is missing or malformed; free it either way. */
bool moving_ai_read(moving_ai_map *map, const char *path);
void moving_ai_free(moving_ai_map *map);

#endif
