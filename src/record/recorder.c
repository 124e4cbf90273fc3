/* Gathers the ticks' entries, and hands them to the file writer as a frame each second. */
#include "record/recorder.h"

#include "memory/heap.h"
#include "record/callback_recorder.h"
#include "record/convert.h"
#include "record/file_writer.h"
#include "record/format.h"
#include "record/packed_content.h"
#include "record/spectator.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FULL_FRAME_SIZE = 4 << 20,
    FULL_CHAPTER_SIZE = 16 << 20 /* of its ticks: a busy zone's chapters end early */
};

static const char too_large[] = "the content or the world is larger than the limit of 1 GiB";

typedef enum recorder_state {
    RECORDER_IDLE, /* it has no file */
    RECORDER_RUNNING,
    RECORDER_IN_GAP, /* until the disk has caught up */
    RECORDER_FAILED
} recorder_state;

struct recorder {
    recorder_options options;
    recorder_state state;
    fray_world_def def; /* as the world was created, but for its definitions and its host */
    file_writer *output;
    file_writer_state disk;
    buffer path;
    callback_recorder answers;
    spectator spectator;
    bool is_stepping;
    bool needs_content; /* the world's content is not in the file yet */
    uint64_t tick;
    uint64_t chapter_tick, frame_tick; /* when each began */
    size_t chapter_size;               /* of its frames so far */
    buffer entries;                    /* not yet given to the writer */
    arena scratch;
};

recorder_options recorder_defaults(void)
{
    return (recorder_options){.chapter_length = 30, .max_backlog = (size_t)64 << 20};
}

__attribute__((format(printf, 2, 3))) static void report(const recorder_options *options,
                                                         const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    if (options->report != NULL) {
        options->report(options->context, buffer_text(&text));
    }
    buffer_free(&text);
}

static void fail(recorder *self, const char *cause)
{
    if (self->state != RECORDER_FAILED) {
        report(&self->options, "stopped recording to %s: %s", buffer_text(&self->path), cause);
        self->state = RECORDER_FAILED;
    }
}

static bool is_running(const recorder *self)
{
    return self != NULL && self->state == RECORDER_RUNNING;
}

static void add_entry(recorder *self, const ProtobufCMessage *body)
{
    format_add_entry(&self->entries, body);
    arena_reset(&self->scratch);
}

static void end_frame(recorder *self, bool syncs)
{
    self->chapter_size += self->entries.size;
    self->frame_tick = self->tick;
    if (self->entries.size > FORMAT_MAX_FRAME_SIZE) {
        fail(self, too_large);
    }
    if (self->state != RECORDER_FAILED) {
        file_writer_add(self->output, &self->entries, syncs);
    }
    buffer_free(&self->entries);
}

static void write_content(recorder *self, const fray_world *world)
{
    recorder_content loaded = self->options.content;
    blob *packed = loaded.packed != NULL ? blob_retain(loaded.packed)
                                         : packed_content_create(&loaded.source, loaded.content);
    if (packed != NULL) {
        file_writer_add_frames(self->output, packed);
    } else {
        fail(self, too_large);
    }
    blob_release(packed);
    spectator_set_content(&self->spectator, world, loaded.content);
    self->needs_content = false;
}

static void add_keyframe(recorder *self, const fray_world *world, bool follows_gap)
{
    fray_buffer saved = {0};
    fray_status status = fray_world_save(world, &saved);
    if (status != FRAY_OK) {
        fail(self, fray_status_name(status));
        fray_buffer_free(&saved);
        return;
    }
    Fray__Keyframe keyframe = FRAY__KEYFRAME__INIT;
    keyframe.tick = self->tick;
    keyframe.hash = fray_world_hash(world);
    keyframe.world = (ProtobufCBinaryData){saved.size, saved.data};
    keyframe.follows_gap = follows_gap;
    add_entry(self, &keyframe.base);
    fray_buffer_free(&saved);
}

/* The frame before it has been ended. */
static void open_chapter(recorder *self, const fray_world *world, bool follows_gap)
{
    if (self->needs_content) {
        write_content(self, world);
    }
    spectator_open_chapter(&self->spectator, world, &self->entries);
    add_keyframe(self, world, follows_gap);
    end_frame(self, false);
    self->chapter_tick = self->tick;
    self->chapter_size = 0;
}

static void next_chapter(recorder *self, const fray_world *world)
{
    end_frame(self, true);
    open_chapter(self, world, false);
}

static bool is_chapter_full(const recorder *self, const fray_world *world)
{
    double seconds = (double)(self->tick - self->chapter_tick) / fray_world_tick_rate(world);
    return seconds >= self->options.chapter_length || self->chapter_size >= FULL_CHAPTER_SIZE;
}

static void add_tick(recorder *self, const fray_world *world)
{
    Fray__Tick tick = FRAY__TICK__INIT;
    tick.tick = self->tick;
    tick.hash = fray_world_hash(world);
    size_t entry = wire_open(&self->entries, FORMAT_ENTRIES);
    size_t body = wire_open(&self->entries, FORMAT_ENTRY_TICK);
    wire_add_fields(&self->entries, &tick.base);
    buffer_add(&self->entries, self->answers.answers.data, self->answers.answers.size);
    spectator_add_tick(&self->spectator, world, &self->entries);
    wire_close(&self->entries, body);
    wire_close(&self->entries, entry);
}

static void record_tick(recorder *self, const fray_world *world, size_t backlog)
{
    add_tick(self, world);
    if (backlog > self->options.max_backlog) {
        end_frame(self, true);
        report(&self->options, "the disk is too slow for %s: leaving out the ticks after %" PRIu64,
               buffer_text(&self->path), self->tick);
        self->state = is_running(self) ? RECORDER_IN_GAP : self->state;
    } else if (is_chapter_full(self, world)) {
        next_chapter(self, world);
    } else if (self->tick - self->frame_tick >= (uint64_t)fray_world_tick_rate(world) ||
               self->entries.size >= FULL_FRAME_SIZE) {
        end_frame(self, false);
    }
}

static void end_gap(recorder *self, const fray_world *world)
{
    report(&self->options, "recording to %s again from tick %" PRIu64, buffer_text(&self->path),
           self->tick);
    self->state = RECORDER_RUNNING;
    self->spectator.is_scenery_stale = true; /* a tile may have changed unseen */
    open_chapter(self, world, true);
}

static void follow_step(recorder *self, const fray_world *world)
{
    if (self->options.may_wait) {
        file_writer_wait(self->output, self->options.max_backlog);
    }
    file_writer_state disk = self->disk = file_writer_check(self->output);
    if (disk.error == ENOENT) {
        self->state = RECORDER_FAILED; /* somebody deleted it, which is no problem to report */
    } else if (disk.error != 0) {
        fail(self, strerror(disk.error));
    } else if (self->state == RECORDER_RUNNING) {
        record_tick(self, world, disk.total_backlog);
    } else if (self->state == RECORDER_IN_GAP && disk.backlog == 0 &&
               disk.total_backlog <= self->options.max_backlog / 2) {
        end_gap(self, world);
    }
}

/* A file that begins with a world in progress says so as one that goes on after a gap does. */
static void write_beginning(recorder *self, const fray_world *world, bool is_in_progress)
{
    fray_world_def def = self->def;
    def.defs = fray_world_defs(world);
    def.host = &self->answers.host;
    def.first_tick = self->tick = fray_world_tick(world);
    Fray__Heading heading = convert_pack_heading(&def, world);
    self->state = RECORDER_RUNNING;
    self->needs_content = true;
    add_entry(self, &heading.base);
    end_frame(self, false);
    open_chapter(self, world, is_in_progress);
}

/* Also frees all that only a file needs. */
static void write_ending(recorder *self)
{
    Fray__Ending ending = FRAY__ENDING__INIT;
    ending.tick = self->tick;
    add_entry(self, &ending.base);
    end_frame(self, true);
    spectator_free(&self->spectator);
    arena_free(&self->scratch);
}

void recorder_start_file(recorder *self, const fray_world *world, writer_thread *thread,
                         const char *stem)
{
    recorder_end_file(self);
    buffer_print(&self->path, "%s" FORMAT_EXTENSION, stem);
    self->output = file_writer_create_later(thread, stem);
    write_beginning(self, world, true);
}

void recorder_end_file(recorder *self)
{
    if (self->output != NULL) {
        write_ending(self);
        file_writer_abandon(self->output);
    }
    buffer_free(&self->path);
    self->output = NULL;
    self->disk = (file_writer_state){0};
    self->state = RECORDER_IDLE;
}

uint64_t recorder_file_size(const recorder *self)
{
    return self->disk.size;
}

bool recorder_file_is_deleted(const recorder *self)
{
    return self->disk.error == ENOENT;
}

/* A slip such as `--record duel.toml` must not cost anyone their work. */
static bool holds_something_else(const char *path)
{
    struct stat found;
    FILE *file = stat(path, &found) == 0 && S_ISREG(found.st_mode) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return false;
    }
    uint8_t start[FORMAT_SIGNATURE_SIZE];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return !format_is_signed(start, size);
}

static file_writer *open_file(const recorder_options *options)
{
    if (holds_something_else(options->path)) {
        report(options, "cannot record to %s: it exists, and is not a recording", options->path);
        return NULL;
    }
    file_writer *output = file_writer_open(options->path, options->may_replace);
    if (output == NULL) {
        report(options, "cannot record to %s: %s", options->path, strerror(errno));
    }
    return output;
}

recorder *recorder_open(const recorder_options *options)
{
    file_writer *output = options->path != NULL ? open_file(options) : NULL;
    if (options->path != NULL && output == NULL) {
        return NULL;
    }
    recorder *self = heap_zeroed(1, sizeof *self);
    self->options = *options;
    self->output = output;
    buffer_add_text(&self->path, output != NULL ? options->path : "");
    return self;
}

bool recorder_close(recorder *self)
{
    if (self == NULL) {
        return true;
    }
    if (self->output != NULL) {
        write_ending(self);
        int error = file_writer_close(self->output);
        if (error != 0) {
            fail(self, strerror(error));
        }
    }
    bool is_whole = self->state != RECORDER_FAILED;
    callback_recorder_free(&self->answers);
    buffer_free(&self->path);
    free(self);
    return is_whole;
}

fray_status recorder_create_world(recorder *self, const fray_world_def *def, fray_world **world)
{
    if (self == NULL) {
        return fray_world_create(def, world);
    }
    fray_host host = callback_recorder_wrap(&self->answers, def->host);
    fray_world_def wrapped = *def;
    wrapped.host = &host;
    fray_status status = fray_world_create(&wrapped, world);
    self->def = *def;
    if (status == FRAY_OK && self->output != NULL) {
        write_beginning(self, *world, false);
    }
    return status;
}

fray_status recorder_load_world(recorder *self, const fray_world_def *def, const void *bytes,
                                size_t size, fray_world **world)
{
    if (self == NULL) {
        return fray_world_load(def, bytes, size, world);
    }
    fray_host host = callback_recorder_wrap(&self->answers, def->host);
    fray_world_def wrapped = *def;
    wrapped.host = &host;
    self->def = *def;
    return fray_world_load(&wrapped, bytes, size, world);
}

fray_status recorder_spawn(recorder *self, fray_world *world, const fray_spawn *spawn,
                           fray_entity *entity)
{
    fray_entity made = {0};
    fray_status status = fray_world_spawn(world, spawn, &made);
    /* One that fails later than these checks can leave a trace, such as a used id. */
    if (is_running(self) && status != FRAY_ERROR_ARGUMENT && status != FRAY_ERROR_BUSY) {
        Fray__Arrival arrival = convert_pack_arrival(&self->scratch, spawn);
        arrival.entity = made.id;
        add_entry(self, &arrival.base);
        spectator_note_arrival(&self->spectator, world, made);
    }
    if (entity != NULL) {
        *entity = made;
    }
    return status;
}

fray_status recorder_submit(recorder *self, fray_world *world, const fray_order *order)
{
    fray_status status = fray_world_submit(world, order);
    if (!is_running(self) || status != FRAY_OK) {
        return status;
    }
    if (self->is_stepping) {
        callback_recorder_add_order(&self->answers, order);
    } else {
        Fray__WorldOrder packed = convert_pack_order(&self->scratch, order);
        add_entry(self, &packed.base);
    }
    return status;
}

fray_status recorder_place(recorder *self, fray_world *world, const fray_placement *placements,
                           size_t count)
{
    fray_status status = fray_world_place(world, placements, count);
    if (is_running(self) && status == FRAY_OK && count > 0) {
        Fray__Placements packed = convert_pack_placements(&self->scratch, placements, count);
        add_entry(self, &packed.base);
    }
    return status;
}

fray_status recorder_reload(recorder *self, fray_world *world, recorder_content content)
{
    fray_status status = fray_world_reload(world, fray_content_defs(content.content));
    if (self == NULL || status != FRAY_OK) {
        return status;
    }
    self->options.content = content;
    self->needs_content = true;
    if (is_running(self)) {
        next_chapter(self, world);
    }
    return status;
}

fray_status recorder_step(recorder *self, fray_world *world)
{
    if (self == NULL || self->is_stepping) {
        return fray_world_step(world);
    }
    self->answers.answers.size = 0;
    self->is_stepping = true;
    fray_status status = fray_world_step(world);
    self->is_stepping = false;
    self->tick = fray_world_tick(world);
    if (self->output != NULL) {
        follow_step(self, world);
    }
    return status;
}
