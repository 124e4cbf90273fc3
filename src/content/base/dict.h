/* A dictionary from names to pointers, with logarithmic lookups. Start from all zeros. */
#ifndef FR_CONTENT_DICT_H
#define FR_CONTENT_DICT_H

#include "content/base/arena.h"

typedef struct fr_dict {
    struct fr_dict_node *root;
    bool is_exact; /* names compare byte for byte, and not as ids do */
} fr_dict;

/* Null if there is none. */
void *fr_dict_find(const fr_dict *dict, const char *name);

/* Replaces any item of that name. The name is not copied. */
void fr_dict_put(fr_arena *arena, fr_dict *dict, const char *name, void *item);

/* The closest name to `wanted`, for "did you mean", or null. */
const char *fr_dict_suggest(const fr_dict *dict, const char *wanted);

#endif
