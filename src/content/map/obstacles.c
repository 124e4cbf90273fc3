/* Works out which tiles are walls and low obstacles, from layers, tiles and shapes. */
#include "content/map/reader.h"

#include <math.h>

/* A shape may stray this far into a tile without blocking it, as shapes drawn by hand do. */
#define SLACK 0.125
/* The distance between the points at which a line is tested. */
#define STRIDE 0.0625
/* The most work that a map's shapes may take, in tiles: a few bytes can cover the whole map. */
#define MOST_COVERED ((size_t)1 << 28)

typedef struct canvas {
    uint8_t *tiles;
    int32_t width, height;
    bool *crossings; /* for each column of one row, and one more */
    fray_tile ink;
    fray_rect bounds; /* of the shape being drawn */
    bool is_touched;
    size_t covered;
} canvas;

/* Where a wall and a low obstacle meet, the wall wins. */
static void mark(uint8_t *tile, fray_tile ink)
{
    if (ink != FRAY_TILE_OPEN && *tile != FRAY_TILE_WALL) {
        *tile = (uint8_t)ink;
    }
}

static void mark_layer(const fr_map_reader *reader, uint8_t *tiles, size_t index)
{
    const fray_map *map = reader->map;
    fray_tile by_name = reader->layers.items[index].obstacle;
    uint32_t last = 0;
    fray_tile ink = FRAY_TILE_OPEN;
    for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++) {
        uint32_t cell = map->layers[index].cells[i] & FRAY_CELL_TILE_MASK;
        if (cell != last) {
            const fr_tile_info *tile = fr_tileset_tile(fr_tilesets_find(reader, cell), cell);
            ink = tile ? tile->obstacle : FRAY_TILE_OPEN;
            ink = cell && by_name != FRAY_TILE_OPEN ? by_name : ink;
            last = cell;
        }
        mark(&tiles[i], ink);
    }
}

/* A shape that ends on a tile's edge stays out of the next tile. */
static double tile_of(double position, double min, double max)
{
    return fmin(floor(position), max > min ? ceil(max) - 1 : floor(max));
}

static void mark_point(canvas *on, fray_point point, double slack)
{
    double x = tile_of(point.x, on->bounds.x_min, on->bounds.x_max);
    double y = tile_of(point.y, on->bounds.y_min, on->bounds.y_max);
    bool is_well_inside = fmax(fabs(point.x - x - 0.5), fabs(point.y - y - 0.5)) <= 0.5 - slack;
    if (is_well_inside && x >= 0 && y >= 0 && x < on->width && y < on->height) {
        mark(&on->tiles[(int32_t)y * on->width + (int32_t)x], on->ink);
        on->is_touched = true;
    }
}

/* Narrows the stretch of a line, as shares of its length, to what lies from 0 to `size`. */
static void clip(double from, double to, double size, double *begin, double *end)
{
    if (from != to) {
        double enters = (0 - from) / (to - from);
        double leaves = (size - from) / (to - from);
        *begin = fmax(*begin, fmin(enters, leaves));
        *end = fmin(*end, fmax(enters, leaves));
    }
}

static void mark_line(canvas *on, fray_point from, fray_point to, double slack)
{
    double begin = 0;
    double end = 1;
    clip(from.x, to.x, on->width, &begin, &end);
    clip(from.y, to.y, on->height, &begin, &end);
    if (begin > end) {
        return;
    }
    int count = 1 + (int)((end - begin) * hypot(to.x - from.x, to.y - from.y) / STRIDE);
    on->covered += (size_t)count;
    for (int i = 0; i < count; i++) {
        double share = begin + (end - begin) * (i + 0.5) / count;
        mark_point(on,
                   (fray_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share},
                   slack);
    }
}

static void mark_edges(canvas *on, const fr_outline *outline, double slack)
{
    size_t count = outline->points.count;
    size_t edges = outline->type == FR_OUTLINE_POLYLINE && count > 1 ? count - 1 : count;
    for (size_t i = 0; i < edges && on->covered <= MOST_COVERED; i++) {
        mark_line(on, outline->points.items[i], outline->points.items[(i + 1) % count], slack);
    }
}

/* The first tile whose middle is past a position, from 0 to `size`. */
static int32_t tile_after(double position, int32_t size)
{
    return (int32_t)fmin(fmax(ceil(position - 0.5), 0), size);
}

/* Marks the tiles of one row whose middles are inside the outline. */
static void fill_row(canvas *on, const fr_outline *outline, int32_t row)
{
    double y = row + 0.5;
    int32_t first = on->width;
    int32_t last = 0;
    for (size_t i = 0; i < outline->points.count; i++) {
        fray_point a = outline->points.items[i];
        fray_point b = outline->points.items[(i + 1) % outline->points.count];
        if ((a.y <= y) != (b.y <= y)) {
            int32_t x = tile_after(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), on->width);
            on->crossings[x] = !on->crossings[x];
            first = x < first ? x : first;
            last = x > last ? x : last;
        }
    }
    on->covered += outline->points.count + (size_t)(last > first ? last - first : 0);
    bool is_inside = false;
    for (int32_t x = first; x <= last; x++) {
        is_inside ^= on->crossings[x];
        on->crossings[x] = false;
        if (is_inside) {
            mark(&on->tiles[row * on->width + x], on->ink);
            on->is_touched = true;
        }
    }
}

static void mark_object(canvas *on, const fr_map_object *object)
{
    const fr_outline *outline = &object->outline;
    on->is_touched = false;
    on->ink = object->obstacle;
    on->bounds = fr_outline_bounds(outline);
    if (outline->type != FR_OUTLINE_POLYLINE) {
        int32_t end = tile_after(on->bounds.y_max, on->height);
        for (int32_t row = tile_after(on->bounds.y_min, on->height);
             row < end && on->covered <= MOST_COVERED; row++) {
            fill_row(on, outline, row);
        }
    }
    /* This keeps a thin wall whole, but would make an ellipse square. */
    if (outline->type == FR_OUTLINE_BOX || outline->type == FR_OUTLINE_POLYGON) {
        mark_edges(on, outline, SLACK);
    }
    /* A line, or a shape so thin that it lies within the slack, blocks all that it touches. */
    if (!on->is_touched) {
        mark_edges(on, outline, 0);
    }
}

void fr_obstacles_mark(fr_map_reader *reader, fray_place place)
{
    fray_map *map = reader->map;
    size_t count = (size_t)map->width * (size_t)map->height;
    canvas whole = {.width = map->width, .height = map->height};
    whole.tiles = FR_ARENA_NEW(reader->arena, uint8_t, count);
    whole.crossings = FR_ARENA_NEW(reader->arena, bool, (size_t)map->width + 1);
    for (size_t i = 0; i < map->layer_count; i++) {
        mark_layer(reader, whole.tiles, i);
    }
    for (size_t i = 0; i < reader->objects.count && whole.covered <= MOST_COVERED; i++) {
        if (reader->objects.items[i].obstacle != FRAY_TILE_OPEN) {
            mark_object(&whole, &reader->objects.items[i]);
        }
    }
    if (whole.covered > MOST_COVERED) {
        fr_report_error(reader->loader, place,
                        "the shapes of this map cover more tiles than the limit of %zu",
                        MOST_COVERED);
    }
    for (size_t i = 0; i < count; i++) {
        map->wall_count += whole.tiles[i] == FRAY_TILE_WALL;
        map->low_count += whole.tiles[i] == FRAY_TILE_LOW;
    }
    map->tiles = whole.tiles;
}
