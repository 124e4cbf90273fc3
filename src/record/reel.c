/* Finds a recording's chapters, and cuts each down to what is shown. */
#include "record/reel.h"

#include "memory/heap.h"
#include "net/arena.h"
#include "record/format.h"
#include "record/scanner.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct reel_chapter {
    int64_t offset;
    Fray__Chapter told;
} reel_chapter;

struct reel {
    scanner *entries;
    buffer name, problem;
    Fray__Outline outline; /* but for its name and chapters */
    reel_chapter *chapters;
    size_t count, capacity;
    uint64_t tick_count;
    uint32_t scenery; /* the last chapter that has one */
};

static void add_chapter(reel *r, uint64_t tick)
{
    HEAP_RESERVE(r->chapters, r->capacity, r->count + 1);
    reel_chapter *chapter = &r->chapters[r->count++];
    *chapter = (reel_chapter){scanner_frame_offset(r->entries), FRAY__CHAPTER__INIT};
    chapter->told.first_tick = tick + 1;
    chapter->told.last_tick = tick;
    chapter->told.scenery = r->scenery;
}

static void note_entry(reel *r, const Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_HEADING) {
        r->outline.tick_rate = entry->heading->tick_rate;
        r->outline.start_time = entry->heading->start_time;
    } else if (entry->body_case == FRAY__ENTRY__BODY_SCENERY) {
        r->scenery = (uint32_t)r->count;
    } else if (entry->body_case == FRAY__ENTRY__BODY_KEYFRAME) {
        add_chapter(r, entry->keyframe->tick);
    } else if (entry->body_case == FRAY__ENTRY__BODY_TICK && r->count > 0) {
        r->chapters[r->count - 1].told.last_tick++;
        r->tick_count++;
    } else if (entry->body_case == FRAY__ENTRY__BODY_ENDING) {
        r->outline.has_ending = true;
    }
}

reel *reel_open(const char *path)
{
    reel *r = heap_zeroed(1, sizeof *r);
    const char *slash = strrchr(path, '/');
    text_add_line(&r->name, slash != NULL ? slash + 1 : path);
    fray__outline__init(&r->outline);
    r->outline.name = buffer_text(&r->name);
    r->entries = scanner_open(path);
    for (const Fray__Entry *entry = NULL; (entry = scanner_next(r->entries)) != NULL;) {
        note_entry(r, entry);
    }
    if (scanner_problem(r->entries) != NULL) {
        buffer_add_text(&r->problem, scanner_problem(r->entries));
        buffer_text(&r->problem);
    }
    return r;
}

void reel_close(reel *r)
{
    scanner_close(r->entries);
    buffer_free(&r->name);
    buffer_free(&r->problem);
    free(r->chapters);
    free(r);
}

uint64_t reel_tick_count(const reel *r)
{
    return r->tick_count;
}

const char *reel_problem(const reel *r)
{
    return (const char *)r->problem.data;
}

void reel_write_outline(const reel *r, buffer *out)
{
    arena scratch = {0};
    Fray__Outline outline = r->outline;
    outline.n_chapters = r->count;
    outline.chapters = arena_take(&scratch, r->count, sizeof(void *));
    for (size_t i = 0; i < r->count; i++) {
        outline.chapters[i] = &r->chapters[i].told;
    }
    wire_add_fields(out, &outline.base);
    arena_free(&scratch);
}

static void add_shown_part(buffer *out, const Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_SCENERY) {
        format_add_entry(out, &entry->scenery->base);
    } else if (entry->body_case == FRAY__ENTRY__BODY_TICK) {
        Fray__Tick shown = *entry->tick;
        shown.n_answers = 0;
        shown.n_events = 0;
        format_add_entry(out, &shown.base);
    }
}

bool reel_write_chapter(reel *r, size_t chapter, buffer *out)
{
    if (chapter >= r->count) {
        return false;
    }
    int64_t offset = r->chapters[chapter].offset;
    size_t start = out->size;
    bool has_keyframe = false;
    scanner_seek(r->entries, offset);
    for (const Fray__Entry *entry = NULL; (entry = scanner_next(r->entries)) != NULL &&
                                          scanner_frame_offset(r->entries) == offset;) {
        has_keyframe |= entry->body_case == FRAY__ENTRY__BODY_KEYFRAME;
        add_shown_part(out, entry);
    }
    out->size = has_keyframe ? out->size : start;
    return has_keyframe;
}
