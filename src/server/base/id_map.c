/* A sorted array of ids and pointers. */
#include "server/base/id_map.h"

#include "memory/heap.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The index of the id, or where it would be inserted. No branch depends on the id. */
static size_t index_of(const id_map *map, int64_t id)
{
    size_t low = 0;
    for (size_t left = map->count; left > 0; left /= 2) {
        size_t is_before = map->entries[low + left / 2].id < id;
        low += -is_before & (left - left / 2);
    }
    return low;
}

static bool is_at(const id_map *map, size_t index, int64_t id)
{
    return index < map->count && map->entries[index].id == id;
}

void *id_map_find(const id_map *map, int64_t id)
{
    size_t index = index_of(map, id);
    return is_at(map, index, id) ? map->entries[index].value : NULL;
}

void *id_map_after(const id_map *map, int64_t id)
{
    size_t index = index_of(map, id);
    index += is_at(map, index, id);
    return index < map->count ? map->entries[index].value : NULL;
}

static void insert_at(id_map *map, size_t index, id_entry added)
{
    id_entry *entry = (id_entry *)HEAP_RESERVE(map->entries, map->capacity, map->count + 1) + index;
    memmove(entry + 1, entry, (map->count++ - index) * sizeof *entry);
    *entry = added;
}

static void remove_at(id_map *map, size_t index)
{
    id_entry *entry = &map->entries[index];
    memmove(entry, entry + 1, (--map->count - index) * sizeof *entry);
}

void id_map_put(id_map *map, int64_t id, void *value)
{
    size_t index = index_of(map, id);
    if (is_at(map, index, id)) {
        map->entries[index].value = value;
    } else {
        insert_at(map, index, (id_entry){id, value});
    }
}

void id_map_remove(id_map *map, int64_t id)
{
    size_t index = index_of(map, id);
    if (is_at(map, index, id)) {
        remove_at(map, index);
    }
}

id_range id_map_find_all(const id_map *map, int64_t id)
{
    size_t first = index_of(map, id);
    size_t end = first;
    while (is_at(map, end, id)) {
        end++;
    }
    return end > first ? (id_range){&map->entries[first], &map->entries[end]} : (id_range){0};
}

void id_map_add(id_map *map, int64_t id, void *value)
{
    insert_at(map, index_of(map, id), (id_entry){id, value});
}

void id_map_remove_one(id_map *map, int64_t id, const void *value)
{
    for (size_t index = index_of(map, id); is_at(map, index, id); index++) {
        if (map->entries[index].value == value) {
            remove_at(map, index);
            return;
        }
    }
}

void id_map_free(id_map *map)
{
    free(map->entries);
    *map = (id_map){0};
}
