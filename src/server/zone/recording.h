/*
 * When a zone is recorded, and into which file. It is recorded while players are in it and for a
 * minute after, so that an empty zone costs nothing.
 */
#ifndef SERVER_ZONE_RECORDING_H
#define SERVER_ZONE_RECORDING_H

#include "record/file_writer.h"
#include "record/recorder.h"
#include "server/base/content_version.h"
#include "server/base/options.h"

/* What the recordings of all zones share. */
typedef struct recording_folder {
    const char *path; /* null if nothing is recorded */
    const char *world_path;
    writer_thread *thread;
    uint64_t max_size; /* bytes, of all its recordings together; 0 for no limit */
    double max_age;    /* seconds; 0 for no limit */
} recording_folder;

/* Makes the folder, if one is asked for. Logs why if it cannot. Close it either way. */
bool recording_folder_open(recording_folder *folder, const server_options *options);

/* After every zone has been destroyed. */
void recording_folder_close(recording_folder *folder);

/* Whether a file in the folder has a name that the server gives. */
bool recording_is_named_by_server(const char *name);

/* Packs new content for the recorders, before any zone has it. */
void recording_prepare_content(const recording_folder *folder, content_version *content);
recorder_content recording_content(const recording_folder *folder, const content_version *content);

/* The times, on the server's clock, that decide when a zone's file ends. */
typedef struct recording_times {
    bool has_file;
    double file_began, last_occupied;
} recording_times;

struct zone;

/* Null if nothing is recorded. */
recorder *recording_open(const recording_folder *folder, const content_version *content);

/* Before a player is spawned. */
void recording_expect_player(struct zone *zone);

/* After each tick: ends the file, or goes on in a new one, when that is due. */
void recording_update(struct zone *zone);

#endif
