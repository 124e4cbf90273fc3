/* Lockouts, as a host writes them and as players read them. */
#include "server/host/lockouts.h"

#include "fray/defs.h"
#include "fray/zone_state.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/prose.h"
#include "server/host/copies.h"
#include "server/host/jobs.h"
#include "server/host/seats.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A defeat, if it has a flag; and otherwise a character's lockout. */
typedef struct put_job {
    struct job job;
    storage *store;
    char *zone, *flag;
    int64_t copy, deaths, character;
    double seconds;
} put_job;

typedef struct list_job {
    host_job base;
    int64_t character;
    bool is_read;
    zone_flag_list defeats;
} list_job;

typedef struct duration {
    char text[sizeof "9223372036854775807 seconds"];
} duration;

/* In the largest unit of which there are two or more, and rounded up. */
static duration in_words(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"day", 24 * 60 * 60}, {"hour", 60 * 60}, {"minute", 60}, {"second", 1}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    int64_t count = (int64_t)fmax(ceil(seconds / units[unit].seconds), 1);
    duration words;
    snprintf(words.text, sizeof words.text, "%" PRId64 " %s%s", count, units[unit].name,
             count == 1 ? "" : "s");
    return words;
}

/* Binding. */

static void run_put(struct job *job)
{
    const put_job *put = (put_job *)job;
    if (put->flag != NULL) {
        storage_put_defeat(put->store, put->zone, put->copy, put->flag, put->deaths, put->seconds);
    } else {
        storage_put_lockout(put->store, put->zone, put->copy, put->character, put->seconds);
    }
}

static void finish_put(struct job *job)
{
    put_job *put = (put_job *)job;
    free(put->zone);
    free(put->flag);
    free(put);
}

/* It goes with the saves, so no loot can be written before it. Returns it to be filled in. */
static put_job *add_put(struct host *host, const char *zone, int64_t copy)
{
    put_job *put = heap_zeroed(1, sizeof *put);
    *put = (put_job){
        .job = {.run = run_put, .finish = finish_put},
        .store = &host->persistence->store,
        .zone = heap_text(zone),
        .copy = copy,
        .seconds = copies_rules(host, zone)->lockout,
    };
    persistence_put(host->persistence, &put->job);
    return put;
}

static void bind(struct host *host, struct resident *resident)
{
    struct seat *seat = &resident->seat;
    put_job *put = add_put(host, seat->zone, seat->copy);
    put->character = resident->character;
    seat->is_bound = true;
    seat->is_warned = false;
    seat->review_at = clock_now() + put->seconds;
    if (resident->state == RESIDENT_PLAYING) {
        resident->job = NULL; /* a review that is under way has not seen this */
    }
    resident_notify(host, resident, "You are bound to this copy of %s for %s.",
                    zone_list_name(host->zones, seat->zone), in_words(put->seconds).text);
}

void lockouts_read_defeat(struct host *host, const zone_message *flag)
{
    const char *zone = flag->flag.zone;
    if (copies_rules(host, zone)->lockout == 0) {
        return; /* a reload has just taken it away */
    }
    put_job *put = add_put(host, zone, flag->flag.copy);
    put->flag = heap_text((const char *)flag->bytes);
    put->deaths = flag->flag.value;
    for (size_t i = 0; i < host->residents.count; i++) {
        struct resident *each = host->residents.entries[i].value;
        if (each->zone != NULL && seat_is_in(each, zone) && each->seat.copy == flag->flag.copy) {
            bind(host, each);
        }
    }
}

void lockouts_bind_latecomer(struct host *host, struct resident *resident)
{
    const struct seat *seat = &resident->seat;
    if (seat->zone != NULL && !seat->is_bound && copies_rules(host, seat->zone)->lockout > 0) {
        bind(host, resident);
    }
}

/* Telling. */

void lockouts_remind(struct host *host, const struct resident *resident, const copy_choice *choice)
{
    if (choice->lockout_left > 0) {
        resident_notify(host, resident, "You are bound to this copy of %s for %s more.%s",
                        zone_list_name(host->zones, resident->seat.zone),
                        in_words((double)choice->lockout_left - 1).text,
                        choice->is_apart ? " Your party has another copy." : "");
    }
}

static const char *boss_name(const struct host *host, const char *flag)
{
    const fray_defs *defs = host->zones->content->defs;
    const char *id = flag + strnlen(flag, strlen(FRAY_DEFEATED_PREFIX));
    fray_def def = fray_defs_find(defs, FRAY_KIND_MOB, id);
    return def != 0 ? fray_defs_name(defs, FRAY_KIND_MOB, def) : id;
}

/* A line for each zone. The defeats come in order of zone. */
static void describe(const struct host *host, const zone_flag_list *defeats, buffer *prose)
{
    for (size_t i = 0; i < defeats->count; i++) {
        const zone_flag *defeat = &defeats->items[i];
        if (i == 0 || strcmp(defeat[-1].zone, defeat->zone) != 0) {
            prose_add(prose, PROSE_TITLE, "%s", zone_list_name(host->zones, defeat->zone));
            prose_add(prose, PROSE_PLAIN,
                      ", for %s more. Defeated:", in_words((double)defeat->value).text);
        }
        bool is_last = i + 1 == defeats->count || strcmp(defeat[1].zone, defeat->zone) != 0;
        (is_last ? prose_line : prose_add)(prose, PROSE_PLAIN, " %s%s",
                                           boss_name(host, defeat->name), is_last ? "." : ",");
    }
}

static void run_list(host_job *job, storage *store)
{
    list_job *list = (list_job *)job;
    list->is_read = storage_read_lockouts(store, list->character, &list->defeats);
}

static bool finish_list(host_job *job, struct host *host)
{
    const list_job *list = (list_job *)job;
    struct resident *resident = resident_find(host, list->character);
    if (resident == NULL) {
        return true;
    }
    resident->is_listing_lockouts = false;
    buffer prose = {0};
    if (!list->is_read) {
        prose_line(&prose, PROSE_WARNING, "Lockouts cannot be read just now. Try again shortly.");
    } else if (list->defeats.count == 0) {
        prose_line(&prose, PROSE_PLAIN, "You have no lockouts.");
    }
    describe(host, &list->defeats, &prose);
    resident_tell(host, resident, ZONE_MESSAGE_PROSE, buffer_text(&prose));
    buffer_free(&prose);
    return true;
}

static void release_list(host_job *job)
{
    zone_flags_free(&((list_job *)job)->defeats);
}

void lockouts_list(struct host *host, struct resident *resident)
{
    static const host_job_type type = {sizeof(list_job), run_list, finish_list, release_list};
    if (!resident->is_listing_lockouts) { /* so that no player can flood the database */
        resident->is_listing_lockouts = true;
        list_job *list = host_job_add(host, &type);
        list->character = resident->character;
    }
}
