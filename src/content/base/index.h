/* Finds things by name in logarithmic time. Start from all zeros. */
#ifndef FR_CONTENT_INDEX_H
#define FR_CONTENT_INDEX_H

#include "content/base/arena.h"

typedef struct fr_index {
    struct fr_index_node *root;
    bool is_exact; /* names compare byte for byte, and not as ids do */
} fr_index;

/* Null if there is none. */
void *fr_index_find(const fr_index *index, const char *name);

/* Replaces any item of that name. The name is not copied. */
void fr_index_put(fr_arena *arena, fr_index *index, const char *name, void *item);

/* The name that is a near miss for `wanted`, or null. */
const char *fr_index_suggest(const fr_index *index, const char *wanted);

#endif
