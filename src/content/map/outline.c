/* Turns the shape of an object, in Tiled's pixels, into points in tiles. */
#include "content/base/text.h"
#include "content/map/reader.h"

#include <math.h>
#include <string.h>

#define FULL_TURN 6.283185307179586

enum {
    ELLIPSE_POINTS = 64
};

static double attribute(fr_map_reader *reader, const fr_map_object *object, const char *key,
                        double fallback)
{
    return fr_tiled_number(reader->loader, fr_object_attribute(object, key), key, fallback);
}

static void add(fr_map_reader *reader, fr_outline *outline, double x, double y)
{
    *FR_ARENA_PUSH(reader->arena, &outline->points) = (fray_point){x, y};
}

/* XML writes them as "0,0 16,-8". */
static void read_written_points(fr_map_reader *reader, fr_outline *outline, const fr_node *written)
{
    const char *text = written->text;
    while (text && *(text += strspn(text, " \t\r\n"))) {
        fray_point point = {0};
        text = fr_text_read_number(text, &point.x);
        text = text && *text == ',' ? fr_text_read_number(text + 1, &point.y) : NULL;
        if (text && fabs(point.x) + fabs(point.y) < INT32_MAX) {
            add(reader, outline, point.x, point.y);
        } else {
            fr_report_error(reader->loader, written->place, "`points` must be pairs such as 16,-8");
            return;
        }
    }
}

static void read_points(fr_map_reader *reader, fr_outline *outline, const fr_node *shape)
{
    if (fr_node_get(shape, "points")) {
        read_written_points(reader, outline, fr_node_get(shape, "points"));
    }
    for (size_t i = 0; shape->type == FR_NODE_ARRAY && i < shape->entries.count; i++) {
        const fr_node *point = fr_node_at(shape, i);
        double x = fr_tiled_number(reader->loader, fr_node_get(point, "x"), "x", 0);
        add(reader, outline, x, fr_tiled_number(reader->loader, fr_node_get(point, "y"), "y", 0));
    }
}

static void add_box(fr_map_reader *reader, fr_outline *outline, fray_point corner, fray_point size)
{
    add(reader, outline, corner.x, corner.y);
    add(reader, outline, corner.x + size.x, corner.y);
    add(reader, outline, corner.x + size.x, corner.y + size.y);
    add(reader, outline, corner.x, corner.y + size.y);
}

static void read_tile(fr_map_reader *reader, fr_outline *outline, const fr_map_object *object,
                      fray_point anchor)
{
    const fray_map *map = reader->map;
    fray_point size = {attribute(reader, object, "width", 0),
                       attribute(reader, object, "height", 0)};
    size.x = size.x != 0 ? size.x : map->tile_width;
    size.y = size.y != 0 ? size.y : map->tile_height;
    if (map->is_isometric) {
        /* Its picture stands upright, on a diamond as wide as itself that ends at its feet. */
        double side = size.x * map->tile_height / map->tile_width;
        add_box(reader, outline, (fray_point){-side, -side}, (fray_point){side, side});
    } else {
        add_box(reader, outline, (fray_point){-anchor.x * size.x, -anchor.y * size.y}, size);
    }
}

static void read_area(fr_map_reader *reader, fr_outline *outline, const fr_map_object *object)
{
    fray_point size = {attribute(reader, object, "width", 0),
                       attribute(reader, object, "height", 0)};
    if ((size.x == 0 && size.y == 0) || fr_tiled_is_true(fr_object_attribute(object, "point"))) {
        return;
    }
    if (!fr_tiled_is_true(fr_object_attribute(object, "ellipse"))) {
        add_box(reader, outline, (fray_point){0}, size);
        return;
    }
    outline->type = FR_OUTLINE_ELLIPSE;
    for (int i = 0; i < ELLIPSE_POINTS; i++) {
        double angle = FULL_TURN * i / ELLIPSE_POINTS;
        add(reader, outline, size.x * (1 + cos(angle)) / 2, size.y * (1 + sin(angle)) / 2);
    }
}

/* Rounds to the simulation's 1/65,536 tile, which also hides differences between libms. */
static double to_fixed_precision(double tiles)
{
    return round(tiles * 65536) / 65536 + 0.0;
}

fray_point fr_map_to_screen(const fray_map *map, fray_point point)
{
    double half_aspect = map->tile_width / (2.0 * map->tile_height);
    return map->is_isometric
               ? (fray_point){(point.x - point.y) * half_aspect, (point.x + point.y) / 2}
               : point;
}

static fray_point from_screen(const fray_map *map, fray_point point)
{
    double across = point.x * map->tile_height / map->tile_width;
    return map->is_isometric ? (fray_point){point.y + across, point.y - across} : point;
}

/* Tiled rotates an object as it appears on the screen, which matters on an isometric map. */
static fray_point rotate(const fray_map *map, fray_point point, double angle)
{
    fray_point shown = fr_map_to_screen(map, point);
    return from_screen(map, (fray_point){shown.x * cos(angle) - shown.y * sin(angle),
                                         shown.x * sin(angle) + shown.y * cos(angle)});
}

/* Rotates the points about the object's position, and puts them in tiles. */
static void place(fr_map_reader *reader, fr_outline *outline, const fr_map_object *object,
                  fray_point offset)
{
    const fray_map *map = reader->map;
    /* An isometric map measures both of its axes in the tile's height. */
    fray_point unit = {map->is_isometric ? map->tile_height : map->tile_width, map->tile_height};
    fray_point at = {attribute(reader, object, "x", 0), attribute(reader, object, "y", 0)};
    double angle = attribute(reader, object, "rotation", 0) * FULL_TURN / 360;
    for (size_t i = 0; i < outline->points.count; i++) {
        fray_point *point = &outline->points.items[i];
        fray_point turned = rotate(map, *point, angle);
        double x = at.x + turned.x;
        double y = at.y + turned.y;
        *point = (fray_point){to_fixed_precision(x / unit.x) + offset.x,
                              to_fixed_precision(y / unit.y) + offset.y};
    }
}

fr_outline fr_object_outline(fr_map_reader *reader, const fr_map_object *object,
                             const fray_point *anchor, fray_point offset)
{
    const fr_node *polygon = fr_object_attribute(object, "polygon");
    const fr_node *polyline = fr_object_attribute(object, "polyline");
    fr_outline outline = {.type = FR_OUTLINE_BOX};
    if (polygon || polyline) {
        outline.type = polygon ? FR_OUTLINE_POLYGON : FR_OUTLINE_POLYLINE;
        read_points(reader, &outline, polygon ? polygon : polyline);
    } else if (anchor) {
        read_tile(reader, &outline, object, *anchor);
    } else {
        read_area(reader, &outline, object);
    }
    if (outline.points.count == 0) {
        outline.type = FR_OUTLINE_POINT;
        add(reader, &outline, 0, 0);
    }
    place(reader, &outline, object, offset);
    return outline;
}

fray_rect fr_outline_bounds(const fr_outline *outline)
{
    fray_rect bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < outline->points.count; i++) {
        fray_point point = outline->points.items[i];
        bounds = (fray_rect){fmin(bounds.x_min, point.x), fmin(bounds.y_min, point.y),
                             fmax(bounds.x_max, point.x), fmax(bounds.y_max, point.y)};
    }
    return bounds;
}
