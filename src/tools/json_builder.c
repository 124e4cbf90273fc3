/* A thin layer over jansson. */
#include "tools/json_builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_builder json_builder_begin(void)
{
    json_t *root = json_object();
    return (json_builder){root, root == NULL};
}

void json_builder_free(json_builder *builder)
{
    json_decref(builder->root);
    builder->root = NULL;
}

fray_status json_builder_write(const json_builder *builder, FILE *out, bool is_indented)
{
    size_t flags = JSON_REAL_PRECISION(15) | JSON_INDENT(is_indented ? 2 : 0);
    bool is_written = !builder->has_failed && json_dumpf(builder->root, out, flags) == 0;
    if (!is_written) {
        return builder->has_failed ? FRAY_ERROR_MEMORY : FRAY_ERROR_IO;
    }
    return putc('\n', out) == EOF ? FRAY_ERROR_IO : FRAY_OK;
}

static json_t *add(json_builder *builder, json_t *parent, const char *key, json_t *value)
{
    int error =
        key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value);
    builder->has_failed |= error != 0;
    return error ? NULL : value;
}

json_t *json_builder_add_object(json_builder *builder, json_t *parent, const char *key)
{
    return add(builder, parent, key, json_object());
}

json_t *json_builder_add_array(json_builder *builder, json_t *parent, const char *key)
{
    return add(builder, parent, key, json_array());
}

void json_builder_add_number(json_builder *builder, json_t *parent, const char *key, double number)
{
    double rounded = round(number * 1e6) / 1e6;
    if (!isfinite(rounded)) {
        add(builder, parent, key, json_null());
    } else if (rounded == floor(rounded) && fabs(rounded) < 1e15) {
        json_builder_add_integer(builder, parent, key, (int64_t)rounded);
    } else {
        add(builder, parent, key, json_real(rounded));
    }
}

void json_builder_add_integer(json_builder *builder, json_t *parent, const char *key,
                              int64_t number)
{
    add(builder, parent, key, json_integer(number));
}

static json_t *ascii_string(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; at && *at; at++) {
        *at = (char)(*at & 0x80 ? '?' : *at);
    }
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

void json_builder_add_text(json_builder *builder, json_t *parent, const char *key, const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    add(builder, parent, key, value || !text ? value : ascii_string(text));
}

void json_builder_add_bool(json_builder *builder, json_t *parent, const char *key, bool value)
{
    add(builder, parent, key, json_boolean(value));
}
