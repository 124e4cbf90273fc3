/* A map as lists, and as a picture in characters if a terminal has room for it. */
#include "cli/map/views.h"

#include "tools/print.h"

#include <math.h>

enum {
    WIDEST_PICTURE = 160,
    TALLEST_PICTURE = 160
};

/* A name from the map, which must not be able to control the terminal. */
static void put_name(const char *before, const char *name, FILE *out)
{
    fputs(before, out);
    print_text(out, name, '?');
}

static void put_region(fray_rect region, FILE *out)
{
    fprintf(out, " at %g, %g", region.x_min, region.y_min);
    if (region.x_max > region.x_min || region.y_max > region.y_min) {
        fprintf(out, " (%g x %g)", region.x_max - region.x_min, region.y_max - region.y_min);
    }
}

static void put_spawn(const fray_map_spawn *spawn, FILE *out)
{
    fprintf(out, "  %d", spawn->count);
    put_name(" ", *spawn->mob ? spawn->mob : "(no mob)", out);
    if (spawn->is_whole_map) {
        fputs(" anywhere", out);
    } else {
        put_region(spawn->region, out);
    }
    if (spawn->respawn != FRAY_UNSET) {
        fprintf(out, ", back after %g s", spawn->respawn);
    }
    if (spawn->patrol_count > 0) {
        fprintf(out, ", patrolling %zu points", spawn->patrol_count);
    }
    fputc('\n', out);
}

static void put_condition(const char *condition, FILE *out)
{
    if (condition) {
        put_name(", if ", condition, out);
    }
}

static void put_warp(const fray_map_warp *warp, FILE *out)
{
    put_name("  ", *warp->name ? warp->name : "(no name)", out);
    put_region(warp->region, out);
    put_name(" to ",
             warp->destination ? warp->destination
             : warp->to        ? "this map"
                               : "nowhere",
             out);
    if (warp->to) {
        fprintf(out, " at %g, %g", warp->to->x, warp->to->y);
    }
    put_condition(warp->condition, out);
    fputc('\n', out);
}

static void put_door(const fray_map_door *door, FILE *out)
{
    put_name("  ", *door->name ? door->name : "(no name)", out);
    put_region(door->region, out);
    fputs(door->open ? ", open" : ", closed", out);
    if (door->closes_after > 0) {
        fprintf(out, ", closes after %g s", door->closes_after);
    }
    put_condition(door->condition, out);
    fputc('\n', out);
}

static void plot(const fray_map *map, char *row, int32_t y, fray_point at, char symbol)
{
    if (floor(at.y) == y && at.x >= 0 && at.x < map->width) {
        row[(int32_t)at.x] = symbol;
    }
}

static fray_point middle_of(fray_rect region)
{
    return (fray_point){(region.x_min + region.x_max) / 2, (region.y_min + region.y_max) / 2};
}

static void put_row(const fray_map *map, int32_t y, FILE *out)
{
    static const char symbols[] = {
        [FRAY_TILE_OPEN] = '.', [FRAY_TILE_WALL] = '#', [FRAY_TILE_LOW] = '~'};
    char row[WIDEST_PICTURE + 1] = {0};
    for (int32_t x = 0; x < map->width; x++) {
        row[x] = symbols[map->tiles[y * map->width + x]];
    }
    for (size_t i = 0; i < map->door_count; i++) {
        fray_rect region = map->doors[i].region;
        for (int32_t x = 0; x < map->width && y >= region.y_min && y < region.y_max; x++) {
            if (x >= region.x_min && x < region.x_max) {
                row[x] = '+';
            }
        }
    }
    for (size_t i = 0; i < map->spawn_count; i++) {
        if (!map->spawns[i].is_whole_map) {
            plot(map, row, y, middle_of(map->spawns[i].region), 'S');
        }
    }
    for (size_t i = 0; i < map->warp_count; i++) {
        plot(map, row, y, middle_of(map->warps[i].region), 'W');
    }
    if (map->start) {
        plot(map, row, y, *map->start, '@');
    }
    fprintf(out, "%s\n", row);
}

static void put_picture(const fray_map *map, FILE *out)
{
    if (map->width > WIDEST_PICTURE || map->height > TALLEST_PICTURE) {
        fputs("\nIt is too large to draw here; use --svg.\n", out);
        return;
    }
    fputc('\n', out);
    for (int32_t y = 0; y < map->height; y++) {
        put_row(map, y, out);
    }
    fputs("\n# wall   ~ low obstacle   @ start   S spawner   W warp   + door\n", out);
}

void map_write_text(const fray_map *map, FILE *out)
{
    fprintf(out, "size: %d x %d tiles, %s\n", map->width, map->height,
            map->is_isometric ? "isometric" : "orthogonal");
    if (map->origin_x || map->origin_y) {
        fprintf(out, "origin: tile 0, 0 is Tiled's %d, %d\n", map->origin_x, map->origin_y);
    }
    fprintf(out, "blocked: %zu (walls %zu, low obstacles %zu)\n", map->wall_count + map->low_count,
            map->wall_count, map->low_count);
    if (map->start) {
        fprintf(out, "start: %g, %g\n", map->start->x, map->start->y);
    } else {
        fputs("start: not marked, so in the largest open area\n", out);
    }
    fprintf(out, "spawners: %zu\n", map->spawn_count);
    for (size_t i = 0; i < map->spawn_count; i++) {
        put_spawn(&map->spawns[i], out);
    }
    fprintf(out, "warps: %zu\n", map->warp_count);
    for (size_t i = 0; i < map->warp_count; i++) {
        put_warp(&map->warps[i], out);
    }
    fprintf(out, "doors: %zu\n", map->door_count);
    for (size_t i = 0; i < map->door_count; i++) {
        put_door(&map->doors[i], out);
    }
    put_picture(map, out);
}
