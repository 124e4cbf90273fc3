/* Turns TOML into a tree of nodes. */
#ifndef FR_CONTENT_PARSE_H
#define FR_CONTENT_PARSE_H

#include "content/base/loader.h"
#include "content/base/node.h"

typedef struct fr_toml_result {
    fr_node *root; /* null on failure, and then: */
    const char *error;
    fray_place error_place;
} fr_toml_result;

/* Reports nothing. */
fr_toml_result fr_toml_parse(fr_arena *arena, const fray_file *file);

/* Reports the error of a failed parse, and the syntax errors that come after it in the file. */
void fr_toml_report(fr_loader *loader, const fray_file *file, fr_toml_result failure);

/*
 * A skeleton of a file that does not parse: an empty table for each [kind.id] header. With it, one
 * syntax error does not also make every reference to the file's definitions an error.
 */
fr_node *fr_toml_outline(fr_arena *arena, const fray_file *file);

#endif
