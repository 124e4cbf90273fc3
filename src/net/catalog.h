/* The messages that describe content: the Catalog, and a Zone. */
#ifndef NET_CATALOG_H
#define NET_CATALOG_H

#include "fray/content.h"
#include "memory/buffer.h"

/* Appends a ServerMessage. `content` gives the creatures' sprites, and may be null. */
void catalog_write(buffer *out, const fray_defs *defs, const fray_content *content);

/* Appends the fields of a Zone that are the same for everyone, until a tile changes. */
void catalog_write_ground(buffer *out, const fray_world *world);

/* Appends a ServerMessage for one player, around what that and art_write_map wrote. */
void catalog_write_zone(buffer *out, const fray_world *world, const buffer *shared,
                        fray_entity player, double view_distance);

#endif
