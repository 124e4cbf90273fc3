/* The TOML files of this folder, which the build embeds. */
#ifndef FR_CONTENT_BUILTIN_H
#define FR_CONTENT_BUILTIN_H

#include "fray/content.h"

/* Ends with a null path. */
extern const fray_file fr_built_in_files[];

#endif
