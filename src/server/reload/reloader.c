/* Loading content, and swapping it under a running world. The slow part is off the loop. */
#include "server/reload/reloader.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/prose.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LINES_SHOWN = 30 /* to builders; the log has all */
};

static const double settling_seconds = 0.1;

typedef struct load_job {
    struct job job;
    struct reloader *reloader;
    zone_setup setup;
    /* Borrowed: neither is released while a load is under way. Both are null for the first load. */
    const content_version *running, *last_tried;
    bool only_if_stale, creates_zones;

    content_version *loaded; /* null if nothing had changed */
    buffer errors, warnings;
    bool is_valid;
    struct zone **new_zones;
    size_t new_zone_count;
} load_job;

/* Freeing a large content takes a while, so the last reference must not be a zone's. */
typedef struct retired_version {
    struct job job;
    content_version *content;
} retired_version;

/* The allocator would otherwise keep the peak of a reload, with two versions and a parse tree. */
static void return_memory_to_system(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void run_free(struct job *job)
{
    content_version_release(((retired_version *)job)->content);
    return_memory_to_system();
}

/* Takes over a reference. Null is allowed. */
static void retire(struct reloader *reloader, content_version *content)
{
    if (content != NULL) {
        retired_version *retired = heap_zeroed(1, sizeof *retired);
        *retired = (retired_version){{.run = run_free, .finish = job_free}, content};
        queue_push(&reloader->retired, &retired->job.link);
    }
}

void reloader_free_retired(struct reloader *reloader)
{
    for (size_t left = reloader->retired.count; left > 0; left--) {
        retired_version *retired = queue_pop(&reloader->retired);
        if (atomic_load(&retired->content->references) == 1) {
            worker_pool_submit(reloader->thread, &retired->job);
        } else {
            queue_push(&reloader->retired, &retired->job.link);
        }
    }
}

static bool keeps_every_zone(load_job *load)
{
    const fray_defs *running = load->running == NULL ? NULL : load->running->defs;
    for (fray_def i = 1; running != NULL && i <= fray_defs_count(running, FRAY_KIND_ZONE); i++) {
        const char *id = fray_defs_id(running, FRAY_KIND_ZONE, i);
        if (fray_defs_find(load->loaded->defs, FRAY_KIND_ZONE, id) == 0) {
            buffer_print(&load->errors,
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
        buffer_print(&load->errors, "error: %s has no zone\n", load->setup.world_path);
    }
    load->new_zones = heap_zeroed(count, sizeof(void *));
    for (fray_def i = 1; load->creates_zones && i <= count; i++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_ZONE, i);
        bool is_new =
            load->running == NULL || fray_defs_find(load->running->defs, FRAY_KIND_ZONE, id) == 0;
        if (!is_new || fray_defs_zone(defs, i)->instance != FRAY_INSTANCE_NONE) {
            continue;
        }
        fray_status status = FRAY_OK;
        struct zone *zone = zone_create(load->loaded, i, &load->setup, &(zone_origin){0}, &status);
        if (zone == NULL) {
            buffer_print(&load->errors, "error: zone `%s`: %s\n", id, fray_status_name(status));
            return false;
        }
        load->new_zones[load->new_zone_count++] = zone;
    }
    return count > 0;
}

/*
 * An editor may empty a file before it writes it, and the world may load without that file. So
 * --watch waits until the files have stopped changing.
 */
static bool has_settled(const content_version *loaded)
{
    clock_sleep(settling_seconds);
    return !fray_content_is_stale(loaded->content);
}

static void warn_of_host_actions(load_job *load)
{
    const fray_settings_def *settings = fray_defs_settings(load->loaded->defs);
    for (size_t i = 0; i < settings->host_action_count; i++) {
        buffer_print(&load->warnings,
                     "warning: the host action `%s` is always refused: only a game that embeds "
                     "Fray can carry it out\n",
                     settings->host_actions[i]);
    }
}

static void load_content(load_job *load)
{
    load->loaded = content_version_load(
        load->setup.world_path, load->last_tried == NULL ? 1 : load->last_tried->number + 1);
    if (load->only_if_stale && !has_settled(load->loaded)) {
        content_version_release(load->loaded);
        load->loaded = NULL;
        return;
    }
    content_version_report(load->loaded, &load->errors, &load->warnings);
    if (load->loaded->defs == NULL) {
        return;
    }
    recording_prepare_content(load->setup.recordings, load->loaded);
    int32_t tick_rate = fray_defs_settings(load->loaded->defs)->tick_rate;
    if (load->running == NULL) {
        load->setup.tick_rate = tick_rate;
    } else if (tick_rate != load->setup.tick_rate) {
        buffer_print(&load->warnings, "warning: the tick rate stays %d until a restart\n",
                     load->setup.tick_rate);
    }
    warn_of_host_actions(load);
    load->is_valid = keeps_every_zone(load) && create_new_zones(load);
}

static void run_load(struct job *job)
{
    load_job *load = (load_job *)job;
    if (!load->only_if_stale || fray_content_is_stale(load->last_tried->content)) {
        load_content(load);
        return_memory_to_system();
    }
}

static void adopt(struct reloader *reloader, load_job *load)
{
    zone_list *zones = reloader->zones;
    for (size_t i = 0; i < zones->count; i++) {
        zone_post_reload(zones->items[i], load->loaded);
    }
    retire(reloader, zones->content);
    zones->content = content_version_retain(load->loaded);
    zones->setup = load->setup;
    zone_list_index(zones);
    for (size_t i = 0; i < load->new_zone_count; i++) {
        zone_list_add(zones, load->new_zones[i]);
    }
    load->new_zone_count = 0;
}

/* The first diagnostics of a report, each with the indented lines of source that follow it. */
static void add_excerpt(buffer *prose, char *report)
{
    for (int shown = 0; report != NULL && *report != '\0'; shown++) {
        if (shown >= MAX_LINES_SHOWN && *report != ' ') {
            prose_line(prose, PROSE_DETAIL, "The server's log has the rest.");
            return;
        }
        prose_line(prose, PROSE_PLAIN, "%s", strsep(&report, "\n"));
    }
}

/* Builders are shown why it failed or, if it did not, its warnings. */
static void report_outcome(struct reloader *reloader, load_job *load)
{
    const char *outcome = "The content was reloaded.";
    if (!load->is_valid) {
        outcome = load->loaded->status == FRAY_ERROR_MEMORY
                      ? "There is not enough memory for the new content, so the old stays."
                      : "The new content has errors, so the old stays.";
    }
    buffer *prose = &reloader->announcement;
    add_excerpt(prose, buffer_text(load->is_valid ? &load->warnings : &load->errors));
    prose_line(prose, load->is_valid ? PROSE_HELP : PROSE_HARM, "%s", outcome);
    log_line(load->is_valid ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR, "%s", outcome);
    *(load->is_valid ? &reloader->reloads : &reloader->failed_reloads) += 1;
}

static void finish_load(struct job *job)
{
    load_job *load = (load_job *)job;
    struct reloader *reloader = load->reloader;
    reloader->is_loading = false;
    if (load->loaded != NULL) {
        log_report(buffer_text(&load->warnings));
        log_report(buffer_text(&load->errors));
        if (reloader->last_tried == reloader->zones->content) {
            content_version_release(reloader->last_tried); /* the zone list has a reference too */
        } else {
            retire(reloader, reloader->last_tried);
        }
        if (load->is_valid && !reloader->is_stopping) {
            adopt(reloader, load);
        }
        if (load->running != NULL) {
            report_outcome(reloader, load);
        }
        reloader->last_tried = load->loaded;
    }
    for (size_t i = 0; i < load->new_zone_count; i++) {
        zone_destroy(load->new_zones[i]);
    }
    buffer_free(&load->errors);
    buffer_free(&load->warnings);
    free(load->new_zones);
    free(load);
    if (reloader->is_wanted_again && !reloader->is_stopping) {
        reloader_start(reloader, false);
    }
}

static load_job *make_job(struct reloader *reloader, bool only_if_stale)
{
    load_job *load = heap_zeroed(1, sizeof *load);
    *load = (load_job){
        .job = {.run = run_load, .finish = finish_load},
        .reloader = reloader,
        .setup = reloader->zones->setup,
        .running = reloader->zones->content,
        .last_tried = reloader->last_tried,
        .only_if_stale = only_if_stale,
        .creates_zones = !reloader->zones->setup.is_in_cluster,
    };
    return load;
}

bool reloader_open(struct reloader *reloader, zone_list *zones)
{
    reloader->zones = zones;
    load_job *load = make_job(reloader, false);
    run_load(&load->job);
    finish_load(&load->job);
    return reloader->zones->content != NULL;
}

void reloader_close(struct reloader *reloader)
{
    content_version_release(reloader->last_tried);
    while (reloader->retired.count > 0) {
        retired_version *retired = queue_pop(&reloader->retired);
        content_version_release(retired->content);
        free(retired);
    }
    buffer_free(&reloader->announcement);
}

void reloader_start_thread(struct reloader *reloader, mailbox *finished_jobs)
{
    reloader->thread = worker_pool_start(1, finished_jobs);
}

void reloader_stop_thread(struct reloader *reloader)
{
    reloader->is_stopping = true;
    worker_pool_stop(reloader->thread);
}

void reloader_start(struct reloader *reloader, bool only_if_stale)
{
    if (reloader->is_loading) {
        reloader->is_wanted_again |= !only_if_stale;
        return;
    }
    reloader->is_loading = true;
    reloader->is_wanted_again = false;
    worker_pool_submit(reloader->thread, &make_job(reloader, only_if_stale)->job);
}
