/* A file is named after its zone, its copy and the time at which it began. */
#include "server/zone/recording.h"

#include "record/packed_content.h"
#include "server/base/log.h"
#include "server/zone/player.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_STEM = 100,
    /* Only whole files are deleted, so each takes no more than this share of a limit. */
    FILES_PER_LIMIT = 8
};

static const double linger_seconds = 60;

static void log_problem(void *context, const char *problem)
{
    (void)context;
    log_line(LOG_LEVEL_ERROR, "%s", problem);
}

static void log_write_error(const char *path, int error)
{
    log_line(LOG_LEVEL_ERROR, "stopped recording to %s: %s", path, strerror(error));
}

bool recording_folder_open(recording_folder *folder, const server_options *options)
{
    const char *path = options->record_folder;
    *folder = (recording_folder){
        .world_path = options->world,
        .max_size = (uint64_t)(options->record_max_size * (1 << 20)),
        .max_age = options->record_max_age * 60 * 60,
    };
    if (path == NULL) {
        return true;
    }
    if (mkdir(path, 0777) != 0 && errno != EEXIST) {
        log_line(LOG_LEVEL_ERROR, "cannot make the folder %s: %s", path, strerror(errno));
        return false;
    }
    buffer inside = {0};
    buffer_print(&inside, "%s/.", path);
    if (access(buffer_text(&inside), W_OK | X_OK) == 0) {
        folder->path = path;
        folder->thread = writer_thread_start(log_write_error);
        log_line(LOG_LEVEL_INFO, "recording the zones that have players to %s", path);
    } else {
        log_line(LOG_LEVEL_ERROR, "cannot record to %s: %s", path, strerror(errno));
    }
    buffer_free(&inside);
    return folder->path != NULL;
}

void recording_folder_close(recording_folder *folder)
{
    writer_thread_stop(folder->thread);
}

void recording_prepare_content(const recording_folder *folder, content_version *content)
{
    if (folder->path != NULL) {
        content->packed =
            packed_content_create(&(fray_source){.path = folder->world_path}, content->content);
    }
}

recorder_content recording_content(const recording_folder *folder, const content_version *content)
{
    return (recorder_content){{.path = folder->world_path}, content->content, content->packed};
}

recorder *recording_open(const recording_folder *folder, const content_version *content)
{
    recorder_options options = recorder_defaults();
    options.content = recording_content(folder, content);
    options.report = log_problem;
    return folder->path != NULL ? recorder_open(&options) : NULL;
}

/* An id may hold anything, '/' included. */
static void add_stem(buffer *path, const struct zone *zone)
{
    const char *id = zone->id;
    for (size_t i = 0; id[i] != '\0' && i < MAX_STEM; i++) {
        buffer_add(path, isalnum((unsigned char)id[i]) ? &id[i] : "_", 1);
    }
    if (zone->row.copy != 0) {
        buffer_print(path, ".%" PRId64, zone->row.copy);
    }
    char stamp[sizeof "-20000101-000000"];
    struct tm parts;
    time_t now = time(NULL);
    buffer_add(path, stamp,
               strftime(stamp, sizeof stamp, "-%Y%m%d-%H%M%S", gmtime_r(&now, &parts)));
}

bool recording_is_named_by_server(const char *name)
{
#define TWO_DIGITS "[0-9][0-9]"
#define STAMP "-" TWO_DIGITS TWO_DIGITS TWO_DIGITS TWO_DIGITS "-" TWO_DIGITS TWO_DIGITS TWO_DIGITS
    return fnmatch("*" STAMP ".frayrec", name, 0) == 0 ||
           fnmatch("*" STAMP "-[0-9]*.frayrec", name, 0) == 0;
}

static void start_file(struct zone *zone)
{
    const recording_folder *folder = zone->setup.recordings;
    buffer stem = {0};
    buffer_print(&stem, "%s/", folder->path);
    add_stem(&stem, zone);
    recorder_start_file(zone->recording, zone->world, folder->thread, buffer_text(&stem));
    buffer_free(&stem);
    zone->recording_times = (recording_times){true, zone->now, zone->now};
}

void recording_expect_player(struct zone *zone)
{
    if (zone->recording != NULL && !zone->recording_times.has_file) {
        start_file(zone);
    }
}

static bool needs_new_file(const struct zone *zone)
{
    const recording_folder *folder = zone->setup.recordings;
    double age = zone->now - zone->recording_times.file_began;
    /* Without this, content larger than a file's share would be written again every second. */
    uint64_t content_size = zone->content->packed != NULL ? zone->content->packed->size : 0;
    uint64_t size = recorder_file_size(zone->recording);
    bool is_old = folder->max_age > 0 && age >= folder->max_age / FILES_PER_LIMIT;
    bool is_large = folder->max_size > 0 && size >= folder->max_size / FILES_PER_LIMIT &&
                    size >= 2 * content_size;
    return age >= 1 && (is_old || is_large || recorder_file_is_deleted(zone->recording));
}

void recording_update(struct zone *zone)
{
    recording_times *times = &zone->recording_times;
    if (!times->has_file) {
        return;
    }
    times->last_occupied = zone->player_count > 0 ? zone->now : times->last_occupied;
    bool is_over = needs_new_file(zone) || zone->now - times->last_occupied >= linger_seconds;
    if (is_over && zone->player_count > 0) {
        start_file(zone);
    } else if (is_over) {
        recorder_end_file(zone->recording);
        times->has_file = false;
    }
}
