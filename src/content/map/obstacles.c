/* Works out which tiles are walls and low obstacles, from layers, tiles and shapes. */
#include "content/map/reader.h"

#include <math.h>

/* A shape may stray this far into a tile without blocking it, as shapes drawn by hand do. */
#define TOLERANCE 0.125
/* The distance between the points at which a line is tested. */
#define SAMPLE_STEP 0.0625
/* Limits the tiles visited for all shapes, since a few bytes of input can cover the whole map. */
#define MAX_RASTERIZED ((size_t)1 << 28)

typedef struct rasterizer {
    uint8_t *tiles;
    int32_t width, height;
    bool *crossings; /* for each column of one row, and one more */
    fray_tile obstacle;
    fray_rect bounds; /* of the shape being drawn */
    bool has_marked;
    size_t covered;
} rasterizer;

/* Where a wall and a low obstacle meet, the wall wins. */
static void mark(uint8_t *tile, fray_tile obstacle)
{
    if (obstacle != FRAY_TILE_OPEN && *tile != FRAY_TILE_WALL) {
        *tile = (uint8_t)obstacle;
    }
}

static void mark_layer(const fr_map_reader *reader, uint8_t *tiles, size_t index)
{
    const fray_map *map = reader->map;
    fray_tile by_name = reader->layers.items[index].obstacle;
    uint32_t last = 0;
    fray_tile obstacle = FRAY_TILE_OPEN;
    for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++) {
        uint32_t cell = map->layers[index].cells[i] & FRAY_CELL_TILE_MASK;
        if (cell != last) {
            const fr_tile_info *tile = fr_tileset_tile(fr_tilesets_find(reader, cell), cell);
            obstacle = tile ? tile->obstacle : FRAY_TILE_OPEN;
            obstacle = cell && by_name != FRAY_TILE_OPEN ? by_name : obstacle;
            last = cell;
        }
        mark(&tiles[i], obstacle);
    }
}

/* A shape that ends on a tile's edge stays out of the next tile. */
static double tile_of(double position, double min, double max)
{
    return fmin(floor(position), max > min ? ceil(max) - 1 : floor(max));
}

static void mark_point(rasterizer *raster, fray_point point, double tolerance)
{
    double x = tile_of(point.x, raster->bounds.x_min, raster->bounds.x_max);
    double y = tile_of(point.y, raster->bounds.y_min, raster->bounds.y_max);
    bool is_well_inside = fmax(fabs(point.x - x - 0.5), fabs(point.y - y - 0.5)) <= 0.5 - tolerance;
    if (is_well_inside && x >= 0 && y >= 0 && x < raster->width && y < raster->height) {
        mark(&raster->tiles[(int32_t)y * raster->width + (int32_t)x], raster->obstacle);
        raster->has_marked = true;
    }
}

/* Clips a segment to 0..size on one axis. `begin` and `end` are fractions of its length. */
static void clip(double from, double to, double size, double *begin, double *end)
{
    if (from != to) {
        double enters = (0 - from) / (to - from);
        double leaves = (size - from) / (to - from);
        *begin = fmax(*begin, fmin(enters, leaves));
        *end = fmin(*end, fmax(enters, leaves));
    }
}

static void mark_line(rasterizer *raster, fray_point from, fray_point to, double tolerance)
{
    double begin = 0;
    double end = 1;
    clip(from.x, to.x, raster->width, &begin, &end);
    clip(from.y, to.y, raster->height, &begin, &end);
    if (begin > end) {
        return;
    }
    int count = 1 + (int)((end - begin) * hypot(to.x - from.x, to.y - from.y) / SAMPLE_STEP);
    raster->covered += (size_t)count;
    for (int i = 0; i < count; i++) {
        double share = begin + (end - begin) * (i + 0.5) / count;
        mark_point(raster,
                   (fray_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share},
                   tolerance);
    }
}

static void mark_edges(rasterizer *raster, const fr_outline *outline, double tolerance)
{
    size_t count = outline->points.count;
    size_t edges = outline->type == FR_OUTLINE_POLYLINE && count > 1 ? count - 1 : count;
    for (size_t i = 0; i < edges && raster->covered <= MAX_RASTERIZED; i++) {
        mark_line(raster, outline->points.items[i], outline->points.items[(i + 1) % count],
                  tolerance);
    }
}

/* The first tile whose middle is past a position, from 0 to `size`. */
static int32_t tile_after(double position, int32_t size)
{
    return (int32_t)fmin(fmax(ceil(position - 0.5), 0), size);
}

/* Marks the tiles of one row whose middles are inside the outline. */
static void fill_row(rasterizer *raster, const fr_outline *outline, int32_t row)
{
    double y = row + 0.5;
    int32_t first = raster->width;
    int32_t last = 0;
    for (size_t i = 0; i < outline->points.count; i++) {
        fray_point a = outline->points.items[i];
        fray_point b = outline->points.items[(i + 1) % outline->points.count];
        if ((a.y <= y) != (b.y <= y)) {
            int32_t x = tile_after(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), raster->width);
            raster->crossings[x] = !raster->crossings[x];
            first = x < first ? x : first;
            last = x > last ? x : last;
        }
    }
    raster->covered += outline->points.count + (size_t)(last > first ? last - first : 0);
    bool is_inside = false;
    for (int32_t x = first; x <= last; x++) {
        is_inside ^= raster->crossings[x];
        raster->crossings[x] = false;
        if (is_inside) {
            mark(&raster->tiles[row * raster->width + x], raster->obstacle);
            raster->has_marked = true;
        }
    }
}

static void mark_object(rasterizer *raster, const fr_map_object *object)
{
    const fr_outline *outline = &object->outline;
    raster->has_marked = false;
    raster->obstacle = object->obstacle;
    raster->bounds = fr_outline_bounds(outline);
    if (outline->type != FR_OUTLINE_POLYLINE) {
        int32_t end = tile_after(raster->bounds.y_max, raster->height);
        for (int32_t row = tile_after(raster->bounds.y_min, raster->height);
             row < end && raster->covered <= MAX_RASTERIZED; row++) {
            fill_row(raster, outline, row);
        }
    }
    /* Marking edges leaves no gaps in a thin wall. An ellipse would come out square. */
    if (outline->type == FR_OUTLINE_BOX || outline->type == FR_OUTLINE_POLYGON) {
        mark_edges(raster, outline, TOLERANCE);
    }
    /* A line, or a shape so thin that it lies within the tolerance, blocks all that it touches. */
    if (!raster->has_marked) {
        mark_edges(raster, outline, 0);
    }
}

void fr_obstacles_mark(fr_map_reader *reader, fray_place place)
{
    fray_map *map = reader->map;
    size_t count = (size_t)map->width * (size_t)map->height;
    rasterizer raster = {.width = map->width, .height = map->height};
    raster.tiles = FR_ARENA_NEW(reader->arena, uint8_t, count);
    raster.crossings = FR_ARENA_NEW(reader->arena, bool, (size_t)map->width + 1);
    for (size_t i = 0; i < map->layer_count; i++) {
        mark_layer(reader, raster.tiles, i);
    }
    for (size_t i = 0; i < reader->objects.count && raster.covered <= MAX_RASTERIZED; i++) {
        if (reader->objects.items[i].obstacle != FRAY_TILE_OPEN) {
            mark_object(&raster, &reader->objects.items[i]);
        }
    }
    if (raster.covered > MAX_RASTERIZED) {
        fr_report_error(reader->loader, place,
                        "the shapes of this map cover more tiles than the limit of %zu",
                        MAX_RASTERIZED);
    }
    for (size_t i = 0; i < count; i++) {
        map->wall_count += raster.tiles[i] == FRAY_TILE_WALL;
        map->low_count += raster.tiles[i] == FRAY_TILE_LOW;
    }
    map->tiles = raster.tiles;
}
