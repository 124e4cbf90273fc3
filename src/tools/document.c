/* A thin layer over jansson. */
#include "tools/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

document document_begin(void)
{
    json_t *root = json_object();
    return (document){root, root == NULL};
}

void document_free(document *doc)
{
    json_decref(doc->root);
    doc->root = NULL;
}

fray_status document_write(const document *doc, FILE *out, bool is_indented)
{
    size_t flags = JSON_REAL_PRECISION(15) | JSON_INDENT(is_indented ? 2 : 0);
    bool is_written = !doc->has_failed && json_dumpf(doc->root, out, flags) == 0;
    if (!is_written) {
        return doc->has_failed ? FRAY_ERROR_MEMORY : FRAY_ERROR_IO;
    }
    return putc('\n', out) == EOF ? FRAY_ERROR_IO : FRAY_OK;
}

static json_t *add(document *doc, json_t *parent, const char *key, json_t *value)
{
    int error =
        key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value);
    doc->has_failed |= error != 0;
    return error ? NULL : value;
}

json_t *document_add_object(document *doc, json_t *parent, const char *key)
{
    return add(doc, parent, key, json_object());
}

json_t *document_add_array(document *doc, json_t *parent, const char *key)
{
    return add(doc, parent, key, json_array());
}

void document_add_number(document *doc, json_t *parent, const char *key, double number)
{
    double rounded = round(number * 1e6) / 1e6;
    if (!isfinite(rounded)) {
        add(doc, parent, key, json_null());
    } else if (rounded == floor(rounded) && fabs(rounded) < 1e15) {
        document_add_integer(doc, parent, key, (int64_t)rounded);
    } else {
        add(doc, parent, key, json_real(rounded));
    }
}

void document_add_integer(document *doc, json_t *parent, const char *key, int64_t number)
{
    add(doc, parent, key, json_integer(number));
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

void document_add_text(document *doc, json_t *parent, const char *key, const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    add(doc, parent, key, value || !text ? value : ascii_string(text));
}

void document_add_bool(document *doc, json_t *parent, const char *key, bool value)
{
    add(doc, parent, key, json_boolean(value));
}
