/* A map as an SVG picture, seen from above, in which one unit is one tile. */
#include "cli/map/views.h"

#include <math.h>
#include <string.h>

#define LONGER_SIDE 1120.0 /* pixels */
#define LABEL_SIZE 11.0    /* pixels */

/* style.css, which the build embeds. */
extern const fray_file map_stylesheet[];

static void put_escaped(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (strchr("<>&", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc((unsigned char)*text < 0x20 ? ' ' : *text, out);
        }
    }
}

/* One path, with a rectangle for each run of such tiles in a row. */
static void put_tiles(const fray_map *map, fray_tile kind, const char *class, FILE *out)
{
    fprintf(out, "<path class=\"%s\" d=\"", class);
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *row = &map->tiles[(size_t)y * (size_t)map->width];
        int32_t run = 0;
        for (int32_t x = 0; x <= map->width; x++) {
            if (x < map->width && row[x] == kind) {
                run++;
            } else if (run > 0) {
                fprintf(out, "M%d %dh%dv1h-%dz", x - run, y, run, run);
                run = 0;
            }
        }
    }
    fputs("\"/>\n", out);
}

static void put_region(const char *class, fray_rect region, FILE *out)
{
    double width = fmax(region.x_max - region.x_min, 0.5);
    double height = fmax(region.y_max - region.y_min, 0.5);
    fprintf(out, "<rect class=\"%s\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"/>\n", class,
            (region.x_min + region.x_max - width) / 2, (region.y_min + region.y_max - height) / 2,
            width, height);
}

static void put_patrol(const fray_map_spawn *spawn, FILE *out)
{
    fputs("<polygon class=\"patrol\" points=\"", out);
    for (size_t i = 0; i < spawn->patrol_count; i++) {
        fprintf(out, "%g,%g ", spawn->patrol[i].x, spawn->patrol[i].y);
    }
    fputs("\"/>\n", out);
}

/* Labels are placed in pixels, since renderers draw tiny scaled fonts badly. Near the right edge
 * they are right-aligned, to stay in the picture. */
static void open_label(const fray_map *map, fray_rect region, int line, double scale, FILE *out)
{
    bool is_far_right = region.x_min > map->width * 0.85;
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">",
            (is_far_right ? region.x_max : region.x_min) * scale,
            fmax(region.y_min * scale - 3, LABEL_SIZE) + line * (LABEL_SIZE + 2),
            is_far_right ? "end" : "start");
}

static void put_labels(const fray_map *map, double scale, FILE *out)
{
    int line = 0;
    for (size_t i = 0; i < map->spawn_count; i++) {
        const fray_map_spawn *spawn = &map->spawns[i];
        bool shares_corner = i > 0 && spawn[-1].region.x_min == spawn->region.x_min &&
                             spawn[-1].region.y_min == spawn->region.y_min;
        line = shares_corner ? line + 1 : 0;
        open_label(map, spawn->region, line, scale, out);
        fprintf(out, "%d ", spawn->count);
        put_escaped(spawn->mob, out);
        fputs("</text>\n", out);
    }
    for (size_t i = 0; i < map->warp_count; i++) {
        open_label(map, map->warps[i].region, 0, scale, out);
        fputs("to ", out);
        put_escaped(map->warps[i].destination ? map->warps[i].destination : "this map", out);
        fputs("</text>\n", out);
    }
    for (size_t i = 0; i < map->door_count; i++) {
        open_label(map, map->doors[i].region, 0, scale, out);
        put_escaped(map->doors[i].name, out);
        fputs("</text>\n", out);
    }
}

static void put_markers(const fray_map *map, double scale, FILE *out)
{
    for (size_t i = 0; i < map->spawn_count; i++) {
        if (!map->spawns[i].is_whole_map) {
            put_region("spawn", map->spawns[i].region, out);
        }
        if (map->spawns[i].patrol_count > 0) {
            put_patrol(&map->spawns[i], out);
        }
    }
    for (size_t i = 0; i < map->warp_count; i++) {
        put_region("warp", map->warps[i].region, out);
    }
    for (size_t i = 0; i < map->door_count; i++) {
        put_region("door", map->doors[i].region, out);
    }
    if (map->start) {
        fprintf(out, "<circle class=\"start\" cx=\"%g\" cy=\"%g\" r=\"%g\"/>\n", map->start->x,
                map->start->y, fmax(0.4, 5 / scale));
    }
}

void map_write_svg(const fray_map *map, FILE *out)
{
    double scale = fmin(LONGER_SIDE / fmax(map->width, map->height), 32);
    double width = map->width * scale;
    double height = map->height * scale;
    fprintf(out, MAP_SVG_SIGNATURE "\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" font-size=\"%g\">\n",
            width, height, width, height, LABEL_SIZE);
    fprintf(out, "<style>\n%s</style>\n", map_stylesheet[0].data);
    fprintf(out,
            "<g transform=\"scale(%g)\">\n<rect class=\"ground\" width=\"%d\" height=\"%d\"/>\n",
            scale, map->width, map->height);
    put_tiles(map, FRAY_TILE_WALL, "wall", out);
    put_tiles(map, FRAY_TILE_LOW, "low", out);
    put_markers(map, scale, out);
    fputs("</g>\n", out);
    put_labels(map, scale, out);
    fputs("</svg>\n", out);
}
