/* Gathers each tick's entries and hands them to the spool, a chapter to a frame. */
#include "record/recorder.h"

#include "memory/heap.h"
#include "record/camera.h"
#include "record/convert.h"
#include "record/format.h"
#include "record/spool.h"
#include "record/witness.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FULL_CHAPTER_SIZE = 16 << 20 /* of its ticks: a busy zone's chapters end early */
};

typedef enum recorder_state {
    RECORDER_RUNNING,
    RECORDER_IN_GAP, /* until the disk has caught up */
    RECORDER_FAILED
} recorder_state;

struct recorder {
    recorder_options options;
    recorder_state state;
    spool *output;
    witness answers;
    camera onlooker;
    bool is_stepping;
    bool owes_content; /* the world's is not in the file yet */
    uint64_t tick;
    uint64_t chapter_tick;
    size_t chapter_size, frame_size; /* without its keyframe, and with it */
    buffer entries;                  /* not yet handed over */
    fray_buffer saved;
    arena scratch;
};

recorder_options recorder_defaults(void)
{
    return (recorder_options){.chapter_length = 30, .most_backlog = (size_t)64 << 20};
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

static void fail(recorder *r, const char *cause)
{
    if (r->state != RECORDER_FAILED) {
        report(&r->options, "stopped recording to %s: %s", r->options.path, cause);
        r->state = RECORDER_FAILED;
    }
}

static bool is_running(const recorder *r)
{
    return r != NULL && r->state == RECORDER_RUNNING;
}

static void add_entry(recorder *r, const ProtobufCMessage *body)
{
    format_add_entry(&r->entries, body);
    arena_reset(&r->scratch);
}

static void hand_over(recorder *r, bool ends_frame)
{
    r->chapter_size += r->entries.size;
    r->frame_size += r->entries.size;
    if (r->frame_size > FORMAT_MAX_FRAME_SIZE) {
        fail(r, "the content or the world is larger than the limit of 1 GiB");
    }
    if (is_running(r) && r->frame_size > 0) {
        spool_add(r->output, &r->entries, ends_frame);
    }
    r->entries.size = 0;
    r->frame_size = ends_frame ? 0 : r->frame_size;
}

/* In a frame of its own, which a viewer has no need to inflate again. */
static void write_content(recorder *r, const fray_world *world)
{
    recorder_content loaded = r->options.content;
    Fray__Content content = convert_pack_content(&r->scratch, &loaded.source, loaded.content);
    add_entry(r, &content.base);
    hand_over(r, true);
    buffer_free(&r->entries);
    camera_set_content(&r->onlooker, world, loaded.content);
    r->owes_content = false;
}

static void add_keyframe(recorder *r, const fray_world *world, bool follows_gap)
{
    fray_status status = fray_world_save(world, &r->saved);
    if (status != FRAY_OK) {
        fail(r, fray_status_name(status));
        return;
    }
    Fray__Keyframe keyframe = FRAY__KEYFRAME__INIT;
    keyframe.tick = r->tick;
    keyframe.hash = fray_world_hash(world);
    keyframe.world = (ProtobufCBinaryData){r->saved.size, r->saved.data};
    keyframe.follows_gap = follows_gap;
    add_entry(r, &keyframe.base);
}

/* The frame before it has been ended. */
static void open_chapter(recorder *r, const fray_world *world, bool follows_gap)
{
    if (r->owes_content) {
        write_content(r, world);
    }
    camera_open_chapter(&r->onlooker, world, &r->entries);
    add_keyframe(r, world, follows_gap);
    hand_over(r, false);
    r->chapter_tick = r->tick;
    r->chapter_size = 0;
}

static void turn_chapter(recorder *r, const fray_world *world)
{
    hand_over(r, true);
    open_chapter(r, world, false);
}

static bool is_chapter_full(const recorder *r, const fray_world *world)
{
    double seconds = (double)(r->tick - r->chapter_tick) / fray_world_tick_rate(world);
    return seconds >= r->options.chapter_length || r->chapter_size >= FULL_CHAPTER_SIZE;
}

static void add_tick(recorder *r, const fray_world *world)
{
    Fray__Tick tick = FRAY__TICK__INIT;
    tick.tick = r->tick;
    tick.hash = fray_world_hash(world);
    size_t entry = wire_open(&r->entries, FORMAT_ENTRIES);
    size_t body = wire_open(&r->entries, FORMAT_ENTRY_TICK);
    wire_add_fields(&r->entries, &tick.base);
    buffer_add(&r->entries, r->answers.answers.data, r->answers.answers.size);
    camera_add_tick(&r->onlooker, world, &r->entries);
    wire_close(&r->entries, body);
    wire_close(&r->entries, entry);
}

static void record_tick(recorder *r, const fray_world *world, size_t backlog)
{
    add_tick(r, world);
    if (backlog > r->options.most_backlog) {
        hand_over(r, true);
        report(&r->options, "the disk is too slow for %s: leaving out the ticks after %" PRIu64,
               r->options.path, r->tick);
        r->state = is_running(r) ? RECORDER_IN_GAP : r->state;
    } else if (is_chapter_full(r, world)) {
        turn_chapter(r, world);
    } else {
        hand_over(r, false);
    }
}

static void end_gap(recorder *r, const fray_world *world)
{
    report(&r->options, "recording to %s again from tick %" PRIu64, r->options.path, r->tick);
    r->state = RECORDER_RUNNING;
    r->onlooker.is_scenery_stale = true; /* a tile may have changed unseen */
    open_chapter(r, world, true);
}

static void follow_step(recorder *r, const fray_world *world)
{
    if (r->options.may_wait) {
        spool_wait(r->output, r->options.most_backlog);
    }
    spool_state disk = spool_check(r->output);
    if (disk.error != 0) {
        fail(r, strerror(disk.error));
    } else if (r->state == RECORDER_RUNNING) {
        record_tick(r, world, disk.backlog);
    } else if (r->state == RECORDER_IN_GAP && disk.backlog == 0) {
        end_gap(r, world);
    }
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

recorder *recorder_open(const recorder_options *options)
{
    if (holds_something_else(options->path)) {
        report(options, "cannot record to %s: it exists, and is not a recording", options->path);
        return NULL;
    }
    spool *output = spool_open(options->path, options->may_replace);
    if (output == NULL) {
        report(options, "cannot record to %s: %s", options->path, strerror(errno));
        return NULL;
    }
    recorder *r = heap_zeroed(1, sizeof *r);
    r->options = *options;
    r->options.path = heap_text(options->path);
    r->output = output;
    r->owes_content = true;
    return r;
}

bool recorder_close(recorder *r)
{
    if (r == NULL) {
        return true;
    }
    Fray__Ending ending = FRAY__ENDING__INIT;
    ending.tick = r->tick;
    add_entry(r, &ending.base);
    if (r->state != RECORDER_FAILED) {
        spool_add(r->output, &r->entries, true);
    }
    int error = spool_close(r->output);
    if (error != 0) {
        fail(r, strerror(error));
    }
    bool is_whole = r->state != RECORDER_FAILED;
    witness_free(&r->answers);
    camera_free(&r->onlooker);
    buffer_free(&r->entries);
    fray_buffer_free(&r->saved);
    arena_free(&r->scratch);
    free((char *)r->options.path);
    free(r);
    return is_whole;
}

fray_status recorder_create_world(recorder *r, const fray_world_def *def, fray_world **world)
{
    if (r == NULL) {
        return fray_world_create(def, world);
    }
    fray_host host = witness_stand_in(&r->answers, def->host);
    fray_world_def witnessed = *def;
    witnessed.host = &host;
    fray_status status = fray_world_create(&witnessed, world);
    if (status == FRAY_OK) {
        Fray__Heading heading = convert_pack_heading(def, *world);
        r->tick = fray_world_tick(*world);
        add_entry(r, &heading.base);
        turn_chapter(r, *world);
    }
    return status;
}

fray_status recorder_spawn(recorder *r, fray_world *world, const fray_spawn *spawn,
                           fray_entity *entity)
{
    fray_entity made = {0};
    fray_status status = fray_world_spawn(world, spawn, &made);
    /* One that fails later than these checks can leave a trace, such as a used id. */
    if (is_running(r) && status != FRAY_ERROR_ARGUMENT && status != FRAY_ERROR_BUSY) {
        Fray__Arrival arrival = convert_pack_arrival(&r->scratch, spawn);
        arrival.entity = made.id;
        add_entry(r, &arrival.base);
        camera_note_arrival(&r->onlooker, world, made);
    }
    if (entity != NULL) {
        *entity = made;
    }
    return status;
}

fray_status recorder_submit(recorder *r, fray_world *world, const fray_order *order)
{
    fray_status status = fray_world_submit(world, order);
    if (!is_running(r) || status != FRAY_OK) {
        return status;
    }
    if (r->is_stepping) {
        witness_note_order(&r->answers, order);
    } else {
        Fray__WorldOrder packed = convert_pack_order(&r->scratch, order);
        add_entry(r, &packed.base);
    }
    return status;
}

fray_status recorder_reload(recorder *r, fray_world *world, recorder_content content)
{
    fray_status status = fray_world_reload(world, fray_content_defs(content.content));
    if (r == NULL || status != FRAY_OK) {
        return status;
    }
    r->options.content = content;
    r->owes_content = true;
    if (is_running(r)) {
        turn_chapter(r, world);
    }
    return status;
}

fray_status recorder_step(recorder *r, fray_world *world)
{
    if (r == NULL || r->is_stepping) {
        return fray_world_step(world);
    }
    r->answers.answers.size = 0;
    r->is_stepping = true;
    fray_status status = fray_world_step(world);
    r->is_stepping = false;
    r->tick = fray_world_tick(world);
    follow_step(r, world);
    return status;
}
