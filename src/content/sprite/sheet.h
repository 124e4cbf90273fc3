/* Loads a sprite sheet, from the JSON that Aseprite and TexturePacker export. */
#ifndef FR_CONTENT_SHEET_H
#define FR_CONTENT_SHEET_H

#include "content/base/loader.h"

/* Null if it has errors, which are reported. */
fray_sprite *fr_sheet_load(fr_loader *loader, const char *path, fray_place wanted_at);

#endif
