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
    free(zones->by_def);
    content_version_release(zones->content);
}

/* Copies, and zones that the content lacks, share the slot at 0, which is never read. */
static struct zone **slot_of(const zone_list *zones, struct zone *zone)
{
    fray_def def = fray_defs_find(zones->content->defs, FRAY_KIND_ZONE, zone_id(zone));
    return &zones->by_def[zone_row_of(zone)->copy == 0 ? def : 0];
}

void zone_list_index(zone_list *zones)
{
    free(zones->by_def);
    zones->by_def =
        heap_zeroed(fray_defs_count(zones->content->defs, FRAY_KIND_ZONE) + 1, sizeof(void *));
    for (size_t i = 0; i < zones->count; i++) {
        *slot_of(zones, zones->items[i]) = zones->items[i];
    }
}

struct zone *zone_list_find(const zone_list *zones, const char *id, int64_t copy)
{
    if (copy == 0) {
        fray_def def = fray_defs_find(zones->content->defs, FRAY_KIND_ZONE, id);
        return def != 0 ? zones->by_def[def] : NULL;
    }
    for (size_t i = 0; i < zones->count; i++) {
        struct zone *zone = zones->items[i];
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
    *slot_of(zones, zone) = zone;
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
    *slot_of(zones, zone) = NULL;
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
