/* The list of running zones. */
#include "server/zones/zone_list.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/tick/tick.h"

#include <math.h>
#include <stdlib.h>

static void start_ticking(const zone_list *zones, struct zone *zone)
{
    zone_set_task(zone, scheduler_add(zones->scheduler, zone_tick, zone));
}

void zone_list_start(zone_list *zones, size_t threads)
{
    zones->scheduler = scheduler_start(threads, 1.0 / zones->setup.tick_rate);
    for (size_t i = 0; i < zones->count; i++) {
        start_ticking(zones, zones->items[i]);
    }
}

void zone_list_stop(zone_list *zones)
{
    scheduler_stop(zones->scheduler);
    zones->scheduler = NULL;
    zones->is_paused = false;
    for (size_t i = 0; i < zones->count; i++) {
        zone_set_task(zones->items[i], NULL);
    }
}

void zone_list_close(zone_list *zones)
{
    for (size_t i = 0; i < zones->count; i++) {
        zone_destroy(zones->items[i]);
    }
    for (size_t i = 0; i < zones->ended_count; i++) {
        free(zones->ended[i].id);
    }
    free(zones->ended);
    free(zones->items);
    id_map_free(&zones->index);
    content_version_release(zones->content);
}

/* Zones that share this are told apart by comparing them, so it need only be rarely alike. */
static int64_t index_id(const zone_list *zones, const char *id, int64_t copy)
{
    int64_t def = fray_defs_find(zones->content->defs, FRAY_KIND_ZONE, id);
    return (def << 32) ^ copy;
}

static int64_t index_id_of(const zone_list *zones, struct zone *zone)
{
    return index_id(zones, zone_id(zone), zone_row_of(zone)->copy);
}

void zone_list_index(zone_list *zones)
{
    id_map_free(&zones->index);
    for (size_t i = 0; i < zones->count; i++) {
        id_map_add(&zones->index, index_id_of(zones, zones->items[i]), zones->items[i]);
    }
}

struct zone *zone_list_find(const zone_list *zones, const char *id, int64_t copy)
{
    id_range matches = id_map_find_all(&zones->index, index_id(zones, id, copy));
    for (const id_entry *match = matches.first; match != matches.end; match++) {
        struct zone *zone = match->value;
        if (zone_row_of(zone)->copy == copy && fray_id_compare(zone_id(zone), id) == 0) {
            return zone;
        }
    }
    return NULL;
}

const char *zone_list_start_id(const zone_list *zones)
{
    const fray_defs *defs = zones->content->defs;
    const char *id = fray_defs_settings(defs)->start_zone;
    return id != NULL ? id : fray_defs_id(defs, FRAY_KIND_ZONE, 1);
}

const char *zone_list_name(const zone_list *zones, const char *id)
{
    fray_def def = fray_defs_find(zones->content->defs, FRAY_KIND_ZONE, id);
    return def != 0 ? fray_defs_name(zones->content->defs, FRAY_KIND_ZONE, def) : id;
}

struct zone *zone_list_create(const zone_list *zones, const char *id, const zone_origin *origin,
                              fray_status *status)
{
    fray_def def = fray_defs_find(zones->content->defs, FRAY_KIND_ZONE, id);
    *status = FRAY_ERROR_NOT_FOUND;
    return def == 0 ? NULL : zone_create(zones->content, def, &zones->setup, origin, status);
}

void zone_list_add(zone_list *zones, struct zone *zone)
{
    zones->items = heap_grow(zones->items, &zones->capacity, zones->count + 1, sizeof(void *));
    zones->items[zones->count++] = zone;
    id_map_add(&zones->index, index_id_of(zones, zone), zone);
    if (zones->scheduler != NULL) {
        start_ticking(zones, zone);
    }
}

static void keep_totals(zone_list *zones, const struct zone *zone)
{
    size_t index = 0;
    while (index < zones->ended_count &&
           fray_id_compare(zones->ended[index].id, zone_id(zone)) != 0) {
        index++;
    }
    if (index == zones->ended_count) {
        zones->ended = heap_grow(zones->ended, &zones->ended_capacity, ++zones->ended_count,
                                 sizeof *zones->ended);
        zones->ended[index] = (ended_zone){.id = heap_text(zone_id(zone))};
    }
    timing_add_totals(&zones->ended[index].totals, zone_timings(zone));
}

void zone_list_remove(zone_list *zones, struct zone *zone)
{
    size_t index = 0;
    while (zones->items[index] != zone) {
        index++;
    }
    zones->items[index] = zones->items[--zones->count];
    id_map_remove_one(&zones->index, index_id_of(zones, zone), zone);
    if (zone_task(zone) != NULL) {
        scheduler_remove(zone_task(zone));
    }
    keep_totals(zones, zone);
    zone_destroy(zone);
}

void zone_list_set_paused(zone_list *zones, bool is_paused)
{
    if (is_paused != zones->is_paused && zones->scheduler != NULL) {
        zones->is_paused = is_paused;
        zones->resumed_at = clock_now();
        scheduler_set_paused(zones->scheduler, is_paused);
        /* A sleeper's next tick is put off too, so each must say again when that is. */
        for (size_t i = 0; !is_paused && i < zones->count; i++) {
            scheduler_wake(zone_task(zones->items[i]));
        }
    }
}

double zone_list_lateness(const zone_list *zones, const struct zone *zone)
{
    double due = fmax(zone_timings(zone)->next_tick, zones->resumed_at);
    return zones->is_paused ? 0 : fmax(clock_now() - due, 0);
}
