/* The messages that describe content: the Catalog, and a Zone. */
#ifndef NET_CATALOG_H
#define NET_CATALOG_H

#include "fray/map.h"
#include "memory/buffer.h"

/* Appends a ServerMessage. */
void catalog_write(buffer *out, const fray_defs *defs);

/*
 * Appends the fields of a Zone that hold a map's art, or nothing if it has no layer to show.
 * `image_urls` has one for each tileset, null where its image is missing.
 */
void catalog_write_art(buffer *out, const fray_map *map, const char *const *image_urls);

/* Appends the fields of a Zone that are the same for everyone, until a tile changes. */
void catalog_write_ground(buffer *out, const fray_world *world);

/* Appends a ServerMessage for one player, around what the two above wrote. */
void catalog_write_zone(buffer *out, const fray_world *world, const buffer *shared,
                        fray_entity player, double view_distance);

#endif
