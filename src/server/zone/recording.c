/* Names each recording after its zone and the time, and never replaces one. */
#include "server/zone/recording.h"

#include "server/base/log.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_STEM = 100
};

recorder_content recording_content(const zone_setup *setup, const content_version *content)
{
    return (recorder_content){{.path = setup->world_path}, content->content};
}

static void log_problem(void *context, const char *problem)
{
    (void)context;
    log_line(LOG_LEVEL_ERROR, "%s", problem);
}

/* An id may hold anything, '/' included. */
static void add_stem(buffer *path, const char *zone_id)
{
    for (size_t i = 0; zone_id[i] != '\0' && i < MAX_STEM; i++) {
        buffer_add(path, isalnum((unsigned char)zone_id[i]) ? &zone_id[i] : "_", 1);
    }
    char stamp[sizeof "-20000101-000000"];
    struct tm parts;
    time_t now = time(NULL);
    buffer_add(path, stamp,
               strftime(stamp, sizeof stamp, "-%Y%m%d-%H%M%S", gmtime_r(&now, &parts)));
}

static void choose_path(buffer *path, const char *folder, const char *zone_id)
{
    buffer_print(path, "%s/", folder);
    add_stem(path, zone_id);
    size_t stem_end = path->size;
    buffer_add_text(path, ".frayrec");
    for (int copy = 2; access(buffer_text(path), F_OK) == 0; copy++) {
        path->size = stem_end;
        buffer_print(path, "-%d.frayrec", copy);
    }
}

fray_status recording_open(const zone_setup *setup, const content_version *content,
                           const char *zone_id, recorder **recording)
{
    *recording = NULL;
    if (setup->record_folder == NULL) {
        return FRAY_OK;
    }
    if (mkdir(setup->record_folder, 0777) != 0 && errno != EEXIST) {
        log_line(LOG_LEVEL_ERROR, "cannot make the folder %s: %s", setup->record_folder,
                 strerror(errno));
        return FRAY_ERROR_IO;
    }
    buffer path = {0};
    choose_path(&path, setup->record_folder, zone_id);
    recorder_options options = recorder_defaults();
    options.path = buffer_text(&path);
    options.content = recording_content(setup, content);
    options.report = log_problem;
    *recording = recorder_open(&options);
    if (*recording != NULL) {
        log_line(LOG_LEVEL_INFO, "recording zone %s to %s", zone_id, options.path);
    }
    buffer_free(&path);
    return *recording != NULL ? FRAY_OK : FRAY_ERROR_IO;
}
