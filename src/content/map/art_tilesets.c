/* How a tileset's tiles look: their images and their animations. */
#include "content/base/path.h"
#include "content/map/reader.h"

#include <math.h>

void fr_art_warn(fr_map_reader *reader, fray_place place, const char *what)
{
    if (reader->uses_images) {
        fr_report_undrawn(reader->loader, place, what);
    }
}

fray_image_use fr_art_image(fr_map_reader *reader, const fr_node *table)
{
    const char *written = fr_tiled_text(reader->arena, fr_node_get(table, "image"));
    if (!written && fr_node_get(table, "imageformat")) {
        fr_art_warn(reader, table->place, "an image that is embedded in a map or a tileset");
    }
    if (!written || !reader->uses_images) {
        return (fray_image_use){0};
    }
    const char *path = fr_path_resolve(reader->arena, table->place.file, written);
    return (fray_image_use){fr_images_add(reader->loader, path, table->place),
                            fr_tiled_color_or(table, "transparentcolor", 0)};
}

static int32_t natural(const fr_node *table, const char *key)
{
    return (int32_t)fmax(fr_tiled_number_or(table, key, 0), 0);
}

static fray_art_tile read_tile(fr_map_reader *reader, const fr_tile_info *info)
{
    const fr_node *animation = fr_node_get(info->node, "animation");
    fray_tile_frame *frames =
        FR_ARENA_NEW(reader->arena, fray_tile_frame, fr_node_count(animation));
    for (size_t i = 0; i < fr_node_count(animation); i++) {
        frames[i].tile = (uint32_t)natural(fr_node_at(animation, i), "tileid");
        frames[i].milliseconds = (uint32_t)natural(fr_node_at(animation, i), "duration");
    }
    return (fray_art_tile){.id = info->id,
                           .source = fr_art_image(reader, info->node),
                           .x = natural(info->node, "x"),
                           .y = natural(info->node, "y"),
                           .width = natural(info->node, "width"),
                           .height = natural(info->node, "height"),
                           .frames = frames,
                           .frame_count = fr_node_count(animation)};
}

size_t fr_art_add_tileset(fr_map_reader *reader, const fr_tileset *tileset, const fr_node *body)
{
    FR_ARENA_LIST(fray_art_tile) tiles = {0};
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        const fr_tile_info *info = &tileset->tiles.items[i];
        if (fr_node_get(info->node, "image") || fr_node_get(info->node, "imageformat") ||
            fr_node_get(info->node, "animation")) {
            fray_art_tile tile = read_tile(reader, info);
            *FR_ARENA_PUSH(reader->arena, &tiles) = tile;
        }
    }
    fray_art_tileset art = {
        .grid = tileset->drawing,
        .source = fr_art_image(reader, body),
        .tiles = tiles.items,
        .tile_count = tiles.count,
        .anchor = tileset->anchor,
        .fits_grid = fray_id_compare(fr_node_get_text(body, "tilerendersize"), "grid") == 0,
        .keeps_aspect =
            fray_id_compare(fr_node_get_text(body, "fillmode"), "preserve-aspect-fit") == 0,
    };
    art.grid.first_id = FRAY_CELL_TILE_MASK + 1; /* until it turns out to be one of the map's */
    *FR_ARENA_PUSH(reader->arena, &reader->art_tilesets) = art;
    return reader->art_tilesets.count - 1;
}
