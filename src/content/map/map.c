/* A Tiled map's load, stage by stage. */
#include "content/map/map.h"

#include "content/base/text.h"
#include "content/map/reader.h"
#include "fray/world_defs.h"

enum {
    MAX_TILE_SIZE = 1 << 16 /* pixels */
};

bool fr_map_has_extension(const char *path)
{
    static const char *const extensions[] = {".tmx", ".tmj", ".json", ".xml",
                                             ".tsx", ".tsj", ".tx",   ".tj"};
    for (size_t i = 0; i < FR_COUNT_OF(extensions); i++) {
        if (fr_text_ends_with(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static void read_orientation(fr_map_reader *reader, const fr_node *root)
{
    const char *orientation = fr_node_get_text(root, "orientation");
    reader->map->is_isometric = fray_id_compare(orientation, "isometric") == 0;
    if (orientation && !reader->map->is_isometric &&
        fray_id_compare(orientation, "orthogonal") != 0) {
        fr_report_error(reader->loader, root->place,
                        "%s maps are not supported: a zone is a square grid, so its map must be "
                        "orthogonal or isometric",
                        orientation);
    }
}

static void read_header(fr_map_reader *reader, const fr_node *root)
{
    static const char *const needed[] = {"width", "height", "tilewidth", "tileheight"};
    fr_loader *loader = reader->loader;
    for (size_t i = 0; i < FR_COUNT_OF(needed); i++) {
        if (!fr_node_get(root, needed[i])) {
            fr_report_error(loader, root->place, "this is not a Tiled map: it has no `%s`",
                            needed[i]);
            return;
        }
    }
    read_orientation(reader, root);
    fray_map *map = reader->map;
    reader->is_infinite = fr_tiled_is_true(fr_node_get(root, "infinite"));
    /* An infinite map's own size says nothing of what is drawn in it. */
    int32_t least = reader->is_infinite ? 0 : 1;
    int32_t most = reader->is_infinite ? INT32_MAX : FRAY_MAX_ZONE_SIDE;
    map->width = fr_tiled_integer(loader, root, "width", least, most, 1);
    map->height = fr_tiled_integer(loader, root, "height", least, most, 1);
    map->width = map->width < 1 || map->width > FRAY_MAX_ZONE_SIDE ? 1 : map->width;
    map->height = map->height < 1 || map->height > FRAY_MAX_ZONE_SIDE ? 1 : map->height;
    map->tile_width = fr_tiled_integer(loader, root, "tilewidth", 1, MAX_TILE_SIZE, 1);
    map->tile_height = fr_tiled_integer(loader, root, "tileheight", 1, MAX_TILE_SIZE, 1);
}

const fray_map_art *fr_map_load(fr_loader *loader, const char *path, const fr_terrain_keys *keys,
                                fray_place wanted_at)
{
    size_t errors_before = loader->diagnostics.error_count;
    const fr_node *root = fr_tiled_read(loader, path, "map", wanted_at);
    fr_map_reader reader = {.loader = loader,
                            .arena = &loader->arena,
                            .names = keys->map_names ? keys->map_names : &fr_default_map_names,
                            .uses_images = !keys->generate_terrain,
                            .map = FR_ARENA_NEW(&loader->arena, fray_map, 1),
                            .templates.is_exact = true,
                            .tileset_files.is_exact = true};
    reader.map->path = path;
    if (root) {
        read_header(&reader, root);
    }
    if (!root || loader->diagnostics.error_count > errors_before) {
        return NULL;
    }
    reader.classes = fr_project_classes(loader, path);
    fr_tilesets_read(&reader, fr_node_get(root, "tilesets"));
    fr_layers_read(&reader, fr_node_get(root, "layers"),
                   (fr_layer_context){.opacity = 1, .tint = UINT32_MAX, .is_visible = true});
    if ((reader.is_infinite && !fr_layers_measure(&reader, root->place)) ||
        !fr_layers_flatten(&reader, root->place)) {
        return NULL;
    }
    fr_obstacles_mark(&reader, root->place);
    fr_markers_find(&reader);
    return loader->diagnostics.error_count > errors_before ? NULL : fr_art_finish(&reader, root);
}
