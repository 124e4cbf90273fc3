/* A list of zones' flags, sorted by zone and name. */
#include "server/base/zone_flags.h"

#include "fray/fray.h"
#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>

static int compare(const zone_flag *flag, const char *zone, const char *name)
{
    int order = fray_id_compare(flag->zone, zone);
    return order != 0 ? order : fray_id_compare(flag->name, name);
}

/* Where the flag is, or would be inserted. */
static size_t index_of(const zone_flag_list *flags, const char *zone, const char *name)
{
    size_t low = 0;
    for (size_t high = flags->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare(&flags->items[middle], zone, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const zone_flag *zone_flags_find(const zone_flag_list *flags, const char *zone, const char *name)
{
    size_t index = index_of(flags, zone, name);
    bool is_there = index < flags->count && compare(&flags->items[index], zone, name) == 0;
    return is_there ? &flags->items[index] : NULL;
}

void zone_flags_put(zone_flag_list *flags, const char *zone, const char *name, int64_t value)
{
    size_t index = index_of(flags, zone, name);
    if (zone_flags_find(flags, zone, name) == NULL) {
        HEAP_RESERVE(flags->items, flags->capacity, flags->count + 1);
        zone_flag *added = &flags->items[index];
        memmove(added + 1, added, (flags->count++ - index) * sizeof *added);
        *added = (zone_flag){.zone = heap_text(zone), .name = heap_text(name)};
    }
    flags->items[index].value = value;
}

void zone_flags_free(zone_flag_list *flags)
{
    for (size_t i = 0; i < flags->count; i++) {
        free(flags->items[i].zone);
        free(flags->items[i].name);
    }
    free(flags->items);
    *flags = (zone_flag_list){0};
}
