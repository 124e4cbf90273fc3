/* A list of zones' flags, as the database holds them. */
#ifndef SERVER_BASE_ZONE_FLAGS_H
#define SERVER_BASE_ZONE_FLAGS_H

#include <stddef.h>
#include <stdint.h>

typedef struct zone_flag {
    char *zone, *name;
    int64_t value;
} zone_flag;

/* Start from all zeros. */
typedef struct zone_flag_list {
    zone_flag *items;
    size_t count, capacity;
} zone_flag_list;

/* Null if it has none. Ids and names match as they do in content. */
const zone_flag *zone_flags_find(const zone_flag_list *flags, const char *zone, const char *name);

/* Adds a flag, or changes its value. The texts are copied. */
void zone_flags_put(zone_flag_list *flags, const char *zone, const char *name, int64_t value);

void zone_flags_free(zone_flag_list *flags);

#endif
