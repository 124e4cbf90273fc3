/* Path manipulation. Results have '/' between folders, and no needless "." or "..". */
#ifndef FR_CONTENT_PATH_H
#define FR_CONTENT_PATH_H

#include "content/base/arena.h"

const char *fr_path_normalize(fr_arena *arena, const char *path);
const char *fr_path_join(fr_arena *arena, const char *folder, const char *name);

/* Resolves a path that is written inside `file`, against that file's folder. It may use '\\', as on
 * Windows. */
const char *fr_path_resolve(fr_arena *arena, const char *file, const char *written);

const char *fr_path_folder(fr_arena *arena, const char *path);
const char *fr_path_name(const char *path);

/* The name without its extension. */
const char *fr_path_stem(fr_arena *arena, const char *path);

/* What is left of `path` below `folder`, or null if it does not lie there. */
const char *fr_path_relative_to(const char *folder, const char *path);

#endif
