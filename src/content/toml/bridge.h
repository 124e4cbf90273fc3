/* A C interface to toml++. No exception or longjmp crosses it. */
#ifndef FR_CONTENT_BRIDGE_H
#define FR_CONTENT_BRIDGE_H

#include "fray/base.h"

FRAY_BEGIN_DECLS

typedef struct fr_toml_document fr_toml_document;

typedef struct fr_toml_position {
    uint32_t line, column;
} fr_toml_position;

typedef enum fr_toml_type {
    FR_TOML_TABLE,
    FR_TOML_ARRAY,
    FR_TOML_STRING,
    FR_TOML_NUMBER,
    FR_TOML_BOOLEAN,
    FR_TOML_DATE
} fr_toml_type;

/* The tree in pre-order: a table or an array is followed by its `count` children. */
typedef struct fr_toml_item {
    fr_toml_type type;
    const char *key; /* null in an array */
    size_t key_length;
    fr_toml_position key_at, begin, end;
    const char *text;
    size_t length;
    double number;
    int64_t whole;
    size_t count;
} fr_toml_item;

/* Null if memory runs out. The text's nesting must be bounded first; see precheck.h. */
fr_toml_document *fr_toml_document_parse(const char *text, size_t size);
void fr_toml_document_destroy(void *document);

/* Null if it parsed. */
const char *fr_toml_document_error(const fr_toml_document *document, fr_toml_position *at);

/* Begins with the root table. */
const fr_toml_item *fr_toml_document_items(const fr_toml_document *document);

FRAY_END_DECLS

#endif
