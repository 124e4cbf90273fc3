#include "space/moving_ai.h"

#include "fray/world_defs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_LINE (FRAY_MAX_ZONE_SIDE + 8)

static bool read_header(moving_ai_map *map, FILE *file)
{
    char line[LONGEST_LINE];
    while (fgets(line, sizeof line, file) && strncmp(line, "map", 3) != 0) {
        if (strncmp(line, "height ", 7) == 0) {
            map->height = (int32_t)strtol(line + 7, NULL, 10);
        } else if (strncmp(line, "width ", 6) == 0) {
            map->width = (int32_t)strtol(line + 6, NULL, 10);
        }
    }
    return map->width > 0 && map->width <= FRAY_MAX_ZONE_SIDE && map->height > 0 &&
           map->height <= FRAY_MAX_ZONE_SIDE;
}

static bool read_tiles(moving_ai_map *map, FILE *file)
{
    if (!read_header(map, file)) {
        return false;
    }
    map->tiles = malloc((size_t)map->width * (size_t)map->height);
    for (int32_t y = 0; map->tiles && y < map->height; y++) {
        char line[LONGEST_LINE];
        if (!fgets(line, sizeof line, file) || strlen(line) < (size_t)map->width) {
            return false;
        }
        for (int32_t x = 0; x < map->width; x++) {
            map->tiles[y * map->width + x] =
                strchr(".GS", line[x]) ? FRAY_TILE_OPEN : FRAY_TILE_WALL;
        }
    }
    return map->tiles != NULL;
}

/* A row is a bucket, the map's name, width and height, the two ends and the length. */
static bool parse_row(const moving_ai_map *map, char *line, moving_ai_row *row)
{
    double fields[9];
    char *rest = NULL;
    for (int i = 0; i < 9; i++) {
        const char *word = strtok_r(i == 0 ? line : NULL, " \t\r\n", &rest);
        if (!word) {
            return false;
        }
        fields[i] = strtod(word, NULL);
        bool is_coordinate = i >= 4 && i < 8;
        if (is_coordinate && !(fields[i] >= 0 && fields[i] < (i % 2 ? map->height : map->width))) {
            return false;
        }
    }
    *row = (moving_ai_row){(int32_t)fields[4], (int32_t)fields[5], (int32_t)fields[6],
                           (int32_t)fields[7], fields[8]};
    return true;
}

static bool read_rows(moving_ai_map *map, FILE *file)
{
    char line[LONGEST_LINE];
    size_t capacity = 0;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, "version", 7) == 0 || line[strspn(line, " \t\r\n")] == '\0') {
            continue;
        }
        if (map->row_count == capacity) {
            capacity = 2 * capacity + 256;
            moving_ai_row *grown = realloc(map->rows, capacity * sizeof *grown);
            if (!grown) {
                return false;
            }
            map->rows = grown;
        }
        if (!parse_row(map, line, &map->rows[map->row_count++])) {
            return false;
        }
    }
    return map->row_count > 0;
}

static bool read_file(moving_ai_map *map, const char *path, bool (*read)(moving_ai_map *, FILE *))
{
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    bool is_read = read(map, file);
    (void)fclose(file);
    return is_read;
}

bool moving_ai_read(moving_ai_map *map, const char *path)
{
    char scenario[4096];
    *map = (moving_ai_map){0};
    return snprintf(scenario, sizeof scenario, "%s.scen", path) < (int)sizeof scenario &&
           read_file(map, path, read_tiles) && read_file(map, scenario, read_rows);
}

void moving_ai_free(moving_ai_map *map)
{
    free(map->tiles);
    free(map->rows);
    *map = (moving_ai_map){0};
}
