/* One loading of the content, with what is made from it once. It never changes; threads share it.
 */
#ifndef SERVER_BASE_EDITION_H
#define SERVER_BASE_EDITION_H

#include "fray/content.h"
#include "memory/buffer.h"

#include <stdatomic.h>

/* A tileset's picture. Only these files of a world are ever served. */
typedef struct edition_image {
    char *url; /* relative to the page */
    const char *path;
    const char *media_type;
} edition_image;

typedef struct edition {
    atomic_size_t holders;
    uint32_t number; /* rises with each loading */
    fray_content *content;
    const fray_defs *defs; /* null if the content has errors, and then there is none of the rest */
    buffer catalog;        /* a ServerMessage */
    buffer *art;           /* fields of a Zone, for each zone */
    edition_image *images;
    size_t image_count, image_capacity;
} edition;

/* The caller holds the result, whether or not it is sound. */
edition *edition_load(const char *path, uint32_t number);

edition *edition_hold(edition *loaded);

/* Null is allowed. */
void edition_release(edition *loaded);

/* Appends the diagnostics as lines of text. */
void edition_report(const edition *loaded, buffer *out);

const edition_image *edition_find_image(const edition *loaded, const char *url);

#endif
