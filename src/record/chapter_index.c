/* Finds a recording's chapters, and cuts each down to what is shown. */
#include "record/chapter_index.h"

#include "memory/heap.h"
#include "net/arena.h"
#include "record/file_reader.h"
#include "record/format.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct indexed_chapter {
    int64_t offset, last_offset; /* of its first frame and its last */
    int64_t catalog_offset;      /* 0 in format 1, where a Scenery holds the catalog */
    Fray__Chapter entry;
} indexed_chapter;

struct chapter_index {
    file_reader *entries;
    buffer name, problem;
    Fray__Outline outline; /* but for its name and chapters */
    indexed_chapter *items;
    size_t count, capacity;
    uint64_t tick_count;
    int64_t catalog_offset; /* of the last one so far */
    uint32_t scenery;       /* the last chapter that has one */
};

static void add_chapter(chapter_index *chapters, uint64_t tick)
{
    HEAP_RESERVE(chapters->items, chapters->capacity, chapters->count + 1);
    indexed_chapter *chapter = &chapters->items[chapters->count++];
    int64_t offset = file_reader_frame_offset(chapters->entries);
    *chapter = (indexed_chapter){offset, offset, chapters->catalog_offset, FRAY__CHAPTER__INIT};
    chapter->entry.first_tick = tick + 1;
    chapter->entry.last_tick = tick;
    chapter->entry.scenery = chapters->scenery;
}

static void note_entry(chapter_index *chapters, const Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_HEADING) {
        chapters->outline.tick_rate = entry->heading->tick_rate;
        chapters->outline.start_time = entry->heading->start_time;
    } else if (entry->body_case == FRAY__ENTRY__BODY_SCENERY) {
        chapters->scenery = (uint32_t)chapters->count;
    } else if (entry->body_case == FRAY__ENTRY__BODY_CATALOG) {
        chapters->catalog_offset = file_reader_frame_offset(chapters->entries);
    } else if (entry->body_case == FRAY__ENTRY__BODY_KEYFRAME) {
        add_chapter(chapters, entry->keyframe->tick);
    } else if (entry->body_case == FRAY__ENTRY__BODY_TICK && chapters->count > 0) {
        chapters->items[chapters->count - 1].entry.last_tick++;
        chapters->items[chapters->count - 1].last_offset =
            file_reader_frame_offset(chapters->entries);
        chapters->tick_count++;
    } else if (entry->body_case == FRAY__ENTRY__BODY_ENDING) {
        chapters->outline.has_ending = true;
    }
}

chapter_index *chapter_index_open(const char *path)
{
    chapter_index *chapters = heap_zeroed(1, sizeof *chapters);
    const char *slash = strrchr(path, '/');
    text_add_line(&chapters->name, slash != NULL ? slash + 1 : path);
    fray__outline__init(&chapters->outline);
    chapters->outline.name = buffer_text(&chapters->name);
    chapters->entries = file_reader_open(path);
    for (const Fray__Entry *entry = NULL; (entry = file_reader_next(chapters->entries)) != NULL;) {
        if (entry->body_case == FRAY__ENTRY__BODY_TICK && entry->tick->view == NULL) {
            buffer_add_text(
                &chapters->problem,
                "has ticks of a host zone, which cannot be shown without the game's level");
            buffer_text(&chapters->problem);
            return chapters;
        }
        note_entry(chapters, entry);
    }
    if (file_reader_problem(chapters->entries) != NULL) {
        buffer_add_text(&chapters->problem, file_reader_problem(chapters->entries));
        buffer_text(&chapters->problem);
    }
    return chapters;
}

void chapter_index_close(chapter_index *chapters)
{
    file_reader_close(chapters->entries);
    buffer_free(&chapters->name);
    buffer_free(&chapters->problem);
    free(chapters->items);
    free(chapters);
}

uint64_t chapter_index_tick_count(const chapter_index *chapters)
{
    return chapters->tick_count;
}

const char *chapter_index_problem(const chapter_index *chapters)
{
    return (const char *)chapters->problem.data;
}

void chapter_index_write_outline(const chapter_index *chapters, buffer *out)
{
    arena scratch = {0};
    Fray__Outline outline = chapters->outline;
    outline.n_chapters = chapters->count;
    outline.chapters = arena_take(&scratch, chapters->count, sizeof(void *));
    for (size_t i = 0; i < chapters->count; i++) {
        outline.chapters[i] = &chapters->items[i].entry;
    }
    wire_add_fields(out, &outline.base);
    arena_free(&scratch);
}

/* Appends it as a field of Scenery. */
static void read_catalog(chapter_index *chapters, int64_t offset, buffer *out)
{
    file_reader_seek(chapters->entries, offset);
    const Fray__Entry *entry = file_reader_next(chapters->entries);
    if (entry != NULL && entry->body_case == FRAY__ENTRY__BODY_CATALOG) {
        wire_add_message(out, FORMAT_SCENERY_CATALOG, &entry->catalog->base);
    }
}

static void add_shown_part(buffer *out, const Fray__Entry *entry, const buffer *catalog)
{
    if (entry->body_case == FRAY__ENTRY__BODY_SCENERY) {
        size_t start = wire_open(out, FORMAT_ENTRIES);
        size_t scenery = wire_open(out, FORMAT_ENTRY_SCENERY);
        buffer_add(out, catalog->data, catalog->size);
        wire_add_fields(out, &entry->scenery->base);
        wire_close(out, scenery);
        wire_close(out, start);
    } else if (entry->body_case == FRAY__ENTRY__BODY_TICK) {
        Fray__Tick shown = *entry->tick;
        shown.n_answers = 0;
        shown.n_events = 0;
        format_add_entry(out, &shown.base);
    }
}

bool chapter_index_write_chapter(chapter_index *chapters, size_t chapter, buffer *out)
{
    if (chapter >= chapters->count) {
        return false;
    }
    const indexed_chapter *wanted = &chapters->items[chapter];
    buffer catalog = {0};
    if (wanted->entry.scenery == chapter && wanted->catalog_offset != 0) {
        read_catalog(chapters, wanted->catalog_offset, &catalog);
    }
    size_t start = out->size;
    bool has_keyframe = false;
    file_reader_seek(chapters->entries, wanted->offset);
    for (const Fray__Entry *entry = NULL;
         (entry = file_reader_next(chapters->entries)) != NULL &&
         file_reader_frame_offset(chapters->entries) <= wanted->last_offset;) {
        has_keyframe |= entry->body_case == FRAY__ENTRY__BODY_KEYFRAME;
        add_shown_part(out, entry, &catalog);
    }
    buffer_free(&catalog);
    out->size = has_keyframe ? out->size : start;
    return has_keyframe;
}
