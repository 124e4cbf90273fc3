/* A small world being recorded, and ways to get at the file. */
#ifndef TESTS_RECORD_FIXTURE_H
#define TESTS_RECORD_FIXTURE_H

#include "support/test.h"

#include "fray/fray.h"
#include "memory/buffer.h"
#include "record/recorder.h"
#include "record/replay.h"

#include "recording.pb-c.h"

#include <string.h>

/* A yard with a wolf that has loot, and a priest whose one choice is a host action. */
typedef struct fixture {
    recorder *recording;
    fray_world *world;
    fray_content *content;
    fray_entity hero, wolf, priest;
    size_t problem_count;
    char problem[512]; /* the last */
} fixture;

/* For cmocka: they make and remove the folder of `scratch_path`. */
int scratch_set_up(void **state);
int scratch_tear_down(void **state);

/* It lasts until the folder is removed. */
const char *scratch_path(const char *name);

/* With chapters of a second. */
recorder_options fixture_options(const char *path);

/* Without a path, nothing is recorded. The host may be null. */
void fixture_start(fixture *s, recorder_options options, const fray_host *host);
void fixture_order(fixture *s, fray_order order);
void fixture_run(fixture *s, int ticks);

/* With one KEY=VALUE changed, which must outlast the fixture. */
void fixture_reload(fixture *s, const char *const *override);

/* Returns what recorder_close does. */
bool fixture_finish(fixture *s);

/* The hero attacks in tick 6, and tick 16 is the first after a reload. Returns the last hash. */
uint64_t fixture_fight(const char *path, int ticks);

buffer file_read(const char *path);
void file_write(const char *path, const void *bytes, size_t size);

/* Copies a recording with sound checksums, through an edit that returns false to drop an entry. */
void file_rewrite(const char *from, const char *to, bool (*edit)(Fray__Entry *entry));

#define assert_says(text, part)                             \
    do {                                                    \
        if (strstr(text, part) == NULL) {                   \
            fail_msg("`%s` is not in: %s", (part), (text)); \
        }                                                   \
    } while (0)

#endif
