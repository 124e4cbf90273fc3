/* What every step of a load has to hand: memory, files and somewhere to report. */
#ifndef FR_CONTENT_LOADER_H
#define FR_CONTENT_LOADER_H

#include "content/base/diagnostics.h"
#include "content/base/files.h"

struct fr_loader {
    fr_arena arena;
    fr_files files;
    fr_diagnostics diagnostics;
};

#endif
