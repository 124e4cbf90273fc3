/* Building JSON with one check for memory at the end. */
#ifndef TOOLS_DOCUMENT_H
#define TOOLS_DOCUMENT_H

#include "fray/base.h"

#include <jansson.h>
#include <stdio.h>

typedef struct document {
    json_t *root; /* an object */
    bool has_failed;
} document;

document document_begin(void);
void document_free(document *doc);
/* With a newline after it. */
fray_status document_write(const document *doc, FILE *out, bool is_indented);

/*
 * Each adds to an object or, with a null key, to an array. `parent` may be null after a failure.
 * A value that is returned belongs to the document.
 */
json_t *document_add_object(document *doc, json_t *parent, const char *key);
json_t *document_add_array(document *doc, json_t *parent, const char *key);
/* Rounded to six decimals. NaN is JSON's null. */
void document_add_number(document *doc, json_t *parent, const char *key, double number);
void document_add_integer(document *doc, json_t *parent, const char *key, int64_t number);
/* A null text is JSON's null. In one that is not UTF-8, as a path may be, `?` stands in. */
void document_add_text(document *doc, json_t *parent, const char *key, const char *text);
void document_add_bool(document *doc, json_t *parent, const char *key, bool value);

#endif
