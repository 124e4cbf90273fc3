/*
 * Records one world. A host calls these in place of the fray_world functions of the same names;
 * with a null recorder they are those functions and nothing more. Only one thread may use a
 * recorder at a time. Whatever becomes of the recording, the world goes on.
 */
#ifndef RECORD_RECORDER_H
#define RECORD_RECORDER_H

#include "fray/content.h"
#include "fray/host_movement.h"
#include "fray/world.h"
#include "memory/blob.h"

typedef struct recorder recorder;
struct writer_thread;

/* What these point to must last for as long as the world uses the content's definitions. */
typedef struct recorder_content {
    fray_source source; /* only its path and overrides are read */
    const fray_content *content;
    blob *packed; /* from packed_content_create, for recorders to share; or null */
} recorder_content;

typedef struct recorder_options {
    const char *path; /* copied. Null records nothing until recorder_start_file */
    bool may_replace; /* an earlier recording, but never another kind of file */
    recorder_content content;
    double chapter_length; /* seconds from one keyframe to the next */
    /* When more bytes than this wait for its thread, ticks are left out until it has caught up. */
    size_t max_backlog;
    bool may_wait; /* for the disk instead: for a world that does not run in real time */
    /* Gets one sentence for each problem, during a call of the recorder. */
    void (*report)(void *context, const char *problem);
    void *context;
} recorder_options;

recorder_options recorder_defaults(void);

/* Null if the file cannot be made, which is reported. */
recorder *recorder_open(const recorder_options *options);

/* After the world's last step. Waits for the disk. False if the recording was cut short. */
bool recorder_close(recorder *self);

/* Once, before the others. The definitions are those of the options' content. */
fray_status recorder_create_world(recorder *self, const fray_world_def *def, fray_world **world);

/* In place of that, for a recorder whose options have no path. */
fray_status recorder_load_world(recorder *self, const fray_world_def *def, const void *bytes,
                                size_t size, fray_world **world);

/*
 * For a world that is recorded a part at a time, between steps. Each file stands by itself. It is
 * created by `thread`, as file_writer_create_later says, and neither call waits for the disk.
 */
void recorder_start_file(recorder *self, const fray_world *world, struct writer_thread *thread,
                         const char *stem);
void recorder_end_file(recorder *self);

/* These two describe the file that has been started, as of the last step. */
uint64_t recorder_file_size(const recorder *self);
bool recorder_file_is_deleted(const recorder *self);

fray_status recorder_spawn(recorder *self, fray_world *world, const fray_spawn *spawn,
                           fray_entity *entity);
/* From host callbacks too. */
fray_status recorder_submit(recorder *self, fray_world *world, const fray_order *order);
fray_status recorder_place(recorder *self, fray_world *world, const fray_placement *placements,
                           size_t count);
fray_status recorder_reload(recorder *self, fray_world *world, recorder_content content);
fray_status recorder_step(recorder *self, fray_world *world);

#endif
