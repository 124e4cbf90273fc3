/* The keys that say where a zone's terrain comes from. */
#ifndef FR_CONTENT_ZONE_KEYS_H
#define FR_CONTENT_ZONE_KEYS_H

#include "content/schema/schemas.h"

typedef struct fr_name_list {
    const char *const *items;
    size_t count;
} fr_name_list;

/* The names by which things are recognised in a Tiled map. */
typedef struct fr_map_names {
    fr_name_list wall_layers, wall_types, wall_properties;
    fr_name_list low_layers, low_types, low_properties;
    fr_name_list spawn_types, mob, count, respawn, group, patrol;
    fr_name_list start_types, start_names;
    fr_name_list warp_types, dest_map, dest_x, dest_y;
    fr_name_list door_types, open, closes_after, condition, refusal;
    fr_name_list overhead_layers, hidden_layers, shown_layers, marker_tilesets;
    double respawn_scale;
} fr_map_names;

typedef struct fr_size {
    int32_t width, height;
} fr_size;

typedef struct fr_terrain_keys {
    const char *map;
    const fr_size *size;
    const char *rows;
    const fr_map_names *map_names;
    bool generate_terrain;
} fr_terrain_keys;

extern const fr_map_names fr_default_map_names;
extern const fr_loader_schema fr_map_names_schema;
extern const fr_loader_schema fr_size_schema;
extern const fr_loader_schema fr_terrain_schema;

#endif
