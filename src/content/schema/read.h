/* Fills structs from TOML tables by their schemas, and reports whatever does not fit. */
#ifndef FR_CONTENT_READ_H
#define FR_CONTENT_READ_H

#include "content/base/loader.h"
#include "content/base/node.h"
#include "content/schema/schemas.h"

/* A struct to fill. A table's keys may be spread over several, such as an actor and its mob. */
typedef struct fr_read_target {
    const fray_schema *schema;
    void *target; /* null for keys that are allowed, but dealt with elsewhere */
} fr_read_target;

/* An array of structs with their defaults. */
void *fr_read_defaults(fr_arena *arena, const fray_schema *schema, size_t count);

/* An invalid value is reported and keeps its default. Messages use the first schema's name. */
void fr_read_table(fr_loader *loader, fr_node *table, const fr_read_target *parts,
                   size_t part_count);

/* The same for a new struct of one schema. */
void *fr_read_struct(fr_loader *loader, fr_node *table, const fray_schema *schema);

/* A new table of only those entries that the schema knows. */
fr_node *fr_read_select(fr_arena *arena, const fr_node *table, const fray_schema *schema);

/* The value of one key, which need not be the field's own. `target` is the struct. */
void fr_read_field(fr_loader *loader, const fray_field *field, fr_entry entry, void *target);

/* Reports an error at a node and sets its `has_error`. */
fray_diagnostic *fr_read_reject(fr_loader *loader, fr_node *node, const char *format, ...)
    FR_PRINTF(3, 4);

/* Puts a key in backquotes, unless it is a phrase that has some: "each entry of `loot`". */
const char *fr_read_label(fr_arena *arena, const char *key);

/* Rejects a node of any other type. */
bool fr_read_expect(fr_loader *loader, fr_node *node, fr_node_type type, const char *key);

#endif
