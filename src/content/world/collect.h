/* Finds the definitions in files and folders, and puts them in the registry. */
#ifndef FR_CONTENT_COLLECT_H
#define FR_CONTENT_COLLECT_H

#include "content/world/registry.h"

/* A parsed file. One that does not parse has an outline for its root, marked `has_error`. */
typedef struct fr_document {
    const char *path;
    fr_node *root; /* null if it could not be read, which has been reported */
    const char *error;
    fray_place error_place;
    fray_file file;
} fr_document;

fr_document fr_collect_parse(fr_loader *loader, const char *path, fray_place wanted_at);
/* Its syntax errors, if it has any. */
void fr_collect_report(fr_loader *loader, const fr_document *document);
bool fr_collect_is_scenario(const fr_document *document);

void fr_collect_built_in(fr_registry *registry);

/* Reports its syntax errors. Skips [scenario], [[actor]], [[step]] and [[expect]]. */
void fr_collect_document(fr_registry *registry, const fr_document *document, fr_tier tier);

/* A file that is a whole world. */
void fr_collect_single_file(fr_registry *registry, const fr_document *document);

/* A folder or one file. A null path is every file that the source gave. */
void fr_collect_world(fr_registry *registry, const char *path, fray_place wanted_at);

#endif
