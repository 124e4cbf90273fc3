/* Builds a jansson tree. A failed allocation sets `has_failed`, so callers check only once. */
#ifndef TOOLS_JSON_BUILDER_H
#define TOOLS_JSON_BUILDER_H

#include "fray/base.h"

#include <jansson.h>
#include <stdio.h>

typedef struct json_builder {
    json_t *root; /* an object */
    bool has_failed;
} json_builder;

json_builder json_builder_begin(void);
void json_builder_free(json_builder *builder);
/* With a newline after it. */
fray_status json_builder_write(const json_builder *builder, FILE *out, bool is_indented);

/*
 * Each adds to an object or, with a null key, to an array. `parent` may be null after a failure.
 * A value that is returned belongs to the builder.
 */
json_t *json_builder_add_object(json_builder *builder, json_t *parent, const char *key);
json_t *json_builder_add_array(json_builder *builder, json_t *parent, const char *key);
/* Rounded to six decimals. NaN is JSON's null. */
void json_builder_add_number(json_builder *builder, json_t *parent, const char *key, double number);
void json_builder_add_integer(json_builder *builder, json_t *parent, const char *key,
                              int64_t number);
/* A null text is JSON's null. In one that is not UTF-8, as a path may be, `?` stands in. */
void json_builder_add_text(json_builder *builder, json_t *parent, const char *key,
                           const char *text);
void json_builder_add_bool(json_builder *builder, json_t *parent, const char *key, bool value);

#endif
