/* Maps' art and creatures' sprites as messages, and the URLs of their images. */
#ifndef NET_ART_H
#define NET_ART_H

#include "fray/art.h"
#include "memory/buffer.h"
#include "net/arena.h"

#include "catalog.pb-c.h"

/*
 * Appends the fields of a Zone that hold its art, or nothing if `art` is null or has no layers.
 * Without `has_urls` every image counts as missing, for a reader that could not fetch them.
 */
void art_write_map(buffer *out, const fray_map_art *art, bool has_urls);

/* Adds the sprites to a catalog whose mobs and classes are filled in. */
void art_add_sprites(arena *scratch, const fray_content *content, Fray__Catalog *catalog);

/* The image that a URL in those messages stands for, or null. No other file may be served. */
const fray_image *art_find_image(const fray_content *content, const char *url);

#endif
