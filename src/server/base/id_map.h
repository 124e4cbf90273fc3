/* A map from 64-bit ids to pointers, kept as a sorted array. */
#ifndef SERVER_BASE_ID_MAP_H
#define SERVER_BASE_ID_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct id_entry {
    int64_t id;
    void *value;
} id_entry;

/* Start from all zeros. */
typedef struct id_map {
    id_entry *entries; /* by rising id */
    size_t count, capacity;
} id_map;

/* Null if it has no such id. */
void *id_map_find(const id_map *map, int64_t id);

/* The value with the least id above `id`, or null. So a walk may add and remove as it goes. */
void *id_map_after(const id_map *map, int64_t id);

/* Adds the id, or replaces its value. */
void id_map_put(id_map *map, int64_t id, void *value);
void id_map_remove(id_map *map, int64_t id);

/* In an index, values can share an id, such as a hash. Use only these three on one. */
typedef struct id_range {
    const id_entry *first, *end;
} id_range;

id_range id_map_find_all(const id_map *map, int64_t id);
void id_map_add(id_map *map, int64_t id, void *value);
void id_map_remove_one(id_map *map, int64_t id, const void *value);

/* The values are the caller's to free. */
void id_map_free(id_map *map);

#endif
