/* Collects errors and warnings, and puts them in order for the reader. */
#ifndef FR_CONTENT_DIAGNOSTICS_H
#define FR_CONTENT_DIAGNOSTICS_H

#include "content/base/dict.h"
#include "fray/content.h"

typedef struct fr_loader fr_loader;

typedef struct fr_diagnostics {
    FR_ARENA_LIST(fray_diagnostic) list;
    size_t error_count;
} fr_diagnostics;

/* The result is valid only until the next report, so set its `suggestion` at once. */
fray_diagnostic *fr_report_error(fr_loader *loader, fray_place place, const char *format, ...)
    FR_PRINTF(3, 4);
fray_diagnostic *fr_report_warning(fr_loader *loader, fray_place place, const char *format, ...)
    FR_PRINTF(3, 4);

/* A "did you mean" name, or null. Always null after hundreds of diagnostics, to bound the cost. */
const char *fr_suggest_name(const fr_loader *loader, const fr_dict *names, const char *wanted);

/* "mobs/wolf.toml:3", for a message that refers to a second location. */
const char *fr_place_text(fr_loader *loader, fray_place place);

/* Sorts them, drops repeats, adds the excerpts and makes every text safe to show. */
void fr_diagnostics_finish(fr_loader *loader);

#endif
