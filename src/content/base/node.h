/* A parsed file, be it TOML, XML or JSON: a tree of values that know where they were written. */
#ifndef FR_CONTENT_NODE_H
#define FR_CONTENT_NODE_H

#include "content/base/arena.h"
#include "fray/content.h"

typedef enum fr_node_type {
    FR_NODE_TABLE,
    FR_NODE_ARRAY,
    FR_NODE_STRING,
    FR_NODE_NUMBER,
    FR_NODE_BOOLEAN,
    FR_NODE_DATE,
    FR_NODE_CELLS /* a map's tile ids, which are too many to be nodes of their own */
} fr_node_type;

typedef struct fr_node fr_node;

typedef struct fr_entry {
    const char *key; /* null in an array */
    fray_place place;
    fr_node *node;
} fr_entry;

struct fr_node {
    fr_node_type type;
    /* An error was reported about this node or a key that it lacks. Suppresses follow-on errors. */
    bool has_error;
    /* Made from a map's object, which may have been meant for another program. If the core rejects
     * it, it is left out with a warning that calls it this. Otherwise null. */
    const char *optional_as;
    fray_place place;
    uint32_t end_line, end_column; /* of a TOML string, just past its closing quote */
    const char *text;              /* of a string or a date */
    double number;                 /* a boolean is 0 or 1 */
    int64_t whole;                 /* exact, where `number` was written without a fraction */
    union {
        FR_ARENA_LIST(fr_entry) entries; /* as written */
        FR_ARENA_LIST(uint32_t) cells;
    };
};

fr_node *fr_node_create(fr_arena *arena, fr_node_type type, fray_place place);
fr_node *fr_node_create_string(fr_arena *arena, const char *text, fray_place place);

/* A table or an array that can be changed without changing the first. A shallow copy. */
fr_node *fr_node_copy(fr_arena *arena, const fr_node *node);

/* False for null. */
bool fr_node_is(const fr_node *node, fr_node_type type);

/* These take any node, or null, and return null for what is not there. */
fr_entry *fr_node_entry(const fr_node *table, const char *key);
fr_node *fr_node_get(const fr_node *table, const char *key);
const char *fr_node_get_text(const fr_node *table, const char *key);
fr_node *fr_node_at(const fr_node *array, size_t index);

/* 0 for anything but a table or an array. */
size_t fr_node_count(const fr_node *node);

void fr_node_append(fr_arena *arena, fr_node *container, fr_entry entry);

/* Replaces any entry with that key. */
void fr_node_set(fr_arena *arena, fr_node *table, fr_entry entry);

/* Returns the entry, which is all zeros if there was none. */
fr_entry fr_node_remove(fr_node *table, const char *key);

/* "a table", for messages. */
const char *fr_node_type_name(const fr_node *node);

/* Where a byte of a string was written, or where the string starts if escapes hide that. */
fray_place fr_node_place_within(const fr_node *string, size_t offset);

#endif
