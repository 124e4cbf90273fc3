/* The context that every step of a load gets: memory, files and diagnostics. */
#ifndef FR_CONTENT_LOADER_H
#define FR_CONTENT_LOADER_H

#include "content/base/diagnostics.h"
#include "content/base/files.h"
#include "content/base/images.h"

struct fr_loader {
    fr_arena arena;
    fr_files files;
    fr_diagnostics diagnostics;
    fr_images images;
    fr_dict projects; /* Tiled projects' classes, by the folder of a map */
    bool advises;     /* as in fray_source */
};

#endif
