/* The image files that content names. They are looked for and watched, but never read. */
#ifndef FR_CONTENT_IMAGES_H
#define FR_CONTENT_IMAGES_H

#include "content/base/dict.h"
#include "fray/art.h"

typedef struct fr_loader fr_loader;

/* Maps point to images, so each is allocated on its own and the list can grow. */
typedef struct fr_image_entry {
    const fray_image *image;
} fr_image_entry;

typedef struct fr_images {
    FR_ARENA_LIST(fr_image_entry) list;
    fr_dict by_path;
} fr_images;

/* Never null. `named_at` is where to warn if it cannot be shown. */
const fray_image *fr_images_add(fr_loader *loader, const char *path, fray_place named_at);

/* Warns of something that a client will not draw, but only if the source asks for advice. */
void fr_report_undrawn(fr_loader *loader, fray_place place, const char *what);

#endif
