/* Loading content, and swapping it under a running world. The slow part is off the loop. */
#include "server/hub/session.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/base/prose.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES_SHOWN = 30 /* to builders; the log has all */
};

static const double settling_seconds = 0.1;

typedef struct load_job {
    job work;
    hub *center;
    const char *path;
    zone_setup setup;
    /* The hub lets go of neither while a load is under way. Both are null for the first. */
    const edition *running, *last_tried;
    bool only_if_stale;

    edition *loaded; /* null if nothing had changed */
    buffer report;
    bool is_sound;
    zone **new_zones;
    size_t new_zone_count;
} load_job;

static bool keeps_every_zone(load_job *load)
{
    const fray_defs *running = load->running == NULL ? NULL : load->running->defs;
    for (fray_def i = 1; running != NULL && i <= fray_defs_count(running, FRAY_KIND_ZONE); i++) {
        const char *id = fray_defs_id(running, FRAY_KIND_ZONE, i);
        if (fray_defs_find(load->loaded->defs, FRAY_KIND_ZONE, id) == 0) {
            buffer_print(&load->report,
                         "error: zone `%s` is running; removing it takes a restart\n", id);
            return false;
        }
    }
    return true;
}

static bool create_new_zones(load_job *load)
{
    const fray_defs *defs = load->loaded->defs;
    uint32_t count = fray_defs_count(defs, FRAY_KIND_ZONE);
    if (count == 0) {
        buffer_print(&load->report, "error: %s has no zone\n", load->path);
    }
    load->new_zones = heap_zeroed(count, sizeof(void *));
    for (fray_def i = 1; i <= count; i++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_ZONE, i);
        if (load->running != NULL && fray_defs_find(load->running->defs, FRAY_KIND_ZONE, id) != 0) {
            continue;
        }
        fray_status status = FRAY_OK;
        zone *place = zone_create(load->loaded, i, &load->setup, &status);
        if (place == NULL) {
            buffer_print(&load->report, "error: zone `%s`: %s\n", id, fray_status_name(status));
            return false;
        }
        load->new_zones[load->new_zone_count++] = place;
    }
    return count > 0;
}

/* An editor empties a file before it writes it, and a world without that file may well load. */
static bool has_settled(const edition *loaded)
{
    clock_sleep(settling_seconds);
    return !fray_content_is_stale(loaded->content);
}

static void run_load(job *work)
{
    load_job *load = (load_job *)work;
    if (load->only_if_stale && !fray_content_is_stale(load->last_tried->content)) {
        return;
    }
    load->loaded =
        edition_load(load->path, load->last_tried == NULL ? 1 : load->last_tried->number + 1);
    if (load->only_if_stale && !has_settled(load->loaded)) {
        edition_release(load->loaded);
        load->loaded = NULL;
        return;
    }
    edition_report(load->loaded, &load->report);
    if (load->loaded->defs == NULL) {
        return;
    }
    int32_t tick_rate = fray_defs_settings(load->loaded->defs)->tick_rate;
    if (load->running == NULL) {
        load->setup.tick_rate = tick_rate;
    } else if (tick_rate != load->setup.tick_rate) {
        buffer_print(&load->report, "warning: the tick rate stays %d until a restart\n",
                     load->setup.tick_rate);
    }
    load->is_sound = keeps_every_zone(load) && create_new_zones(load);
}

/* New zones are listed first, so that no warp can lead to one that is not there. */
static void adopt(hub *center, load_job *load)
{
    size_t running = center->zone_count;
    for (size_t i = 0; i < load->new_zone_count; i++) {
        hub_add_zone(center, load->new_zones[i]);
    }
    load->new_zone_count = 0;
    for (size_t i = 0; i < running; i++) {
        letter *note = letter_make(LETTER_RELOAD, (session_id){0}, NULL, 0);
        note->content = edition_hold(load->loaded);
        zone_post(center->zones[i], note);
    }
    edition_release(center->content);
    center->content = edition_hold(load->loaded);
    center->setup = load->setup;
}

static void tell_outcome(hub *center, load_job *load)
{
    const char *outcome = load->is_sound ? "The content was reloaded."
                                         : "The new content has errors, so the old stays.";
    buffer prose = {0};
    char *rest = buffer_text(&load->report);
    for (int shown = 0; shown < MOST_LINES_SHOWN && rest != NULL && *rest != '\0'; shown++) {
        prose_line(&prose, PROSE_PLAIN, "%s", strsep(&rest, "\n"));
    }
    prose_line(&prose, load->is_sound ? PROSE_HELP : PROSE_HARM, "%s", outcome);
    log_line(load->is_sound ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR, "%s", outcome);
    for (session *stay = session_next(center, NULL); stay != NULL;
         stay = session_next(center, stay)) {
        if (stay->client != NULL && stay->who.rank >= ROLE_BUILDER) {
            stay->client->speech->prose(stay->client, buffer_text(&prose));
        }
    }
    buffer_free(&prose);
    *(load->is_sound ? &center->counters.reloads : &center->counters.failed_reloads) += 1;
}

static void finish_load(job *work)
{
    load_job *load = (load_job *)work;
    hub *center = load->center;
    center->is_loading = false;
    if (load->loaded != NULL) {
        log_report(buffer_text(&load->report));
        if (load->is_sound && !center->is_stopping) {
            adopt(center, load);
        }
        if (load->running != NULL) {
            tell_outcome(center, load);
        }
        edition_release(center->last_tried);
        center->last_tried = load->loaded;
    }
    for (size_t i = 0; i < load->new_zone_count; i++) {
        zone_destroy(load->new_zones[i]);
    }
    buffer_free(&load->report);
    free(load->new_zones);
    free(load);
    if (center->wants_reload && !center->is_stopping) {
        reload_start(center, false);
    }
}

static load_job *make_job(hub *center, bool only_if_stale)
{
    load_job *load = heap_zeroed(1, sizeof *load);
    *load = (load_job){
        .work = {.run = run_load, .finish = finish_load},
        .center = center,
        .path = center->options->world,
        .setup = center->setup,
        .running = center->content,
        .last_tried = center->last_tried,
        .only_if_stale = only_if_stale,
    };
    if (center->zone_count > 0) {
        load->setup.start_hour = zone_timings(center->zones[0])->hour;
    }
    return load;
}

bool reload_first(hub *center)
{
    load_job *load = make_job(center, false);
    run_load(&load->work);
    finish_load(&load->work);
    return center->content != NULL;
}

void reload_start(hub *center, bool only_if_stale)
{
    if (center->is_loading) {
        center->wants_reload |= !only_if_stale;
        return;
    }
    center->is_loading = true;
    center->wants_reload = false;
    worker_give(center->loader, &make_job(center, only_if_stale)->work);
}
