/* An instanced zone's rules, and ending its empty copies. */
#include "server/host/copies.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/host/placement.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* In seconds. */
static const double empty_after = 2; /* longer than the time between sweeps */
static const double retry_after = 5;

/* Asks how much longer an empty copy is kept. Another host may have just sent someone to it. */
typedef struct expiry_job {
    host_job base;
    char *zone;
    int64_t copy;
    bool is_read;
    int64_t seconds_kept;
} expiry_job;

static fray_def def_of(const struct host *host, const char *zone)
{
    return fray_defs_find(host->zones->content->defs, FRAY_KIND_ZONE, zone);
}

const fray_zone_def *copies_rules(const struct host *host, const char *zone)
{
    static const fray_zone_def none = {0};
    fray_def def = def_of(host, zone);
    return def != 0 ? fray_defs_zone(host->zones->content->defs, def) : &none;
}

copy_request copies_request(const struct host *host, const struct resident *resident,
                            const char *zone)
{
    const fray_zone_def *rules = copies_rules(host, zone);
    return (copy_request){
        .zone = zone,
        .instance = rules->instance,
        .max_players = rules->max_players,
        .keep_empty = rules->instance != FRAY_INSTANCE_NONE ? rules->keep_empty : 0,
        .max_copies = host->options->max_copies,
        .character = resident->character,
        .party = resident->info.party,
    };
}

void copies_explain(const struct host *host, const copy_request *request, copy_verdict verdict,
                    buffer *out)
{
    buffer_print(out, "You cannot enter %s: ", zone_list_name(host->zones, request->zone));
    if (verdict == COPY_FULL) {
        buffer_print(out, "it takes only %" PRId64 " at a time, and your copy is full.",
                     request->max_players);
    } else if (verdict == COPY_OVER_OWN_LIMIT) {
        buffer_add_text(out, "you have been in too many copies of it lately. Try again later.");
    } else if (verdict == COPY_FAILED) {
        buffer_add_text(out, "the way is closed just now. Try again shortly.");
    } else {
        buffer_add_text(out, "the server has no room for another copy of it. Try again later.");
    }
}

static bool leads_out(const struct host *host, const char *zone, const char *destination)
{
    return destination != NULL && fray_id_compare(destination, zone) != 0 &&
           copies_rules(host, destination)->instance != FRAY_INSTANCE_PARTY;
}

fray_location copies_exit(const struct host *host, const char *zone)
{
    const fray_zone_def *rules = copies_rules(host, zone);
    for (size_t i = 0; i < rules->warp_count; i++) {
        if (leads_out(host, zone, rules->warps[i].to->zone)) {
            return *rules->warps[i].to;
        }
    }
    const fray_location_3d *respawn = rules->respawn_at;
    return respawn != NULL && leads_out(host, zone, respawn->zone)
               ? (fray_location){respawn->x, respawn->y, respawn->zone}
               : (fray_location){0};
}

/* Ending a copy. */

void copies_note_occupied(struct zone *zone)
{
    zone_row_of(zone)->check_expiry_at = clock_now() + empty_after;
}

static void run_expiry(host_job *job, storage *store)
{
    expiry_job *expiry = (expiry_job *)job;
    expiry->is_read =
        storage_read_time_kept(store, expiry->zone, expiry->copy, &expiry->seconds_kept);
}

static bool finish_expiry(host_job *job, struct host *host)
{
    const expiry_job *expiry = (expiry_job *)job;
    struct zone *zone = zone_list_find(host->zones, expiry->zone, expiry->copy);
    if (zone == NULL || isfinite(zone_row_of(zone)->check_expiry_at)) {
        return true; /* it has moved away, or someone has entered meanwhile */
    }
    bool is_moving = placement_running_zone(host, expiry->zone, expiry->copy) == NULL;
    if (!expiry->is_read || is_moving) {
        zone_row_of(zone)->check_expiry_at = clock_now() + retry_after;
    } else if (expiry->seconds_kept >= 0) {
        zone_row_of(zone)->check_expiry_at = clock_now() + (double)expiry->seconds_kept + 1;
    } else {
        log_line(LOG_LEVEL_INFO, "copy %" PRId64 " of zone %s has ended", expiry->copy,
                 zone_id(zone));
        placement_close_zone(host, zone);
    }
    return true;
}

static void release_expiry(host_job *job)
{
    free(((expiry_job *)job)->zone);
}

/* After a reload that changes `instance`, only one of these two holds of the zone's old copies. */
static bool is_temporary(const struct host *host, struct zone *zone)
{
    return zone_row_of(zone)->copy != 0 ||
           copies_rules(host, zone_id(zone))->instance != FRAY_INSTANCE_NONE;
}

void copies_sweep(struct host *host, double now)
{
    static const host_job_type type = {sizeof(expiry_job), run_expiry, finish_expiry,
                                       release_expiry};
    for (size_t i = 0; i < host->zones->count; i++) {
        struct zone *zone = host->zones->items[i];
        zone_row *row = zone_row_of(zone);
        if (now >= row->check_expiry_at && is_temporary(host, zone)) {
            row->check_expiry_at = INFINITY;
            expiry_job *expiry = host_job_add(host, &type);
            expiry->zone = heap_text(zone_id(zone));
            expiry->copy = row->copy;
        }
    }
}
