/* Collects errors and warnings, and puts them in order for the reader. */
#include "content/base/diagnostics.h"

#include "content/base/loader.h"
#include "content/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Characters of a long line that are shown on each side of the fault. */
    EXCERPT_RADIUS = 100,
    MAX_MESSAGE_LENGTH = 1000,
    MAX_SUGGESTIONS = 300
};

static fray_diagnostic *add(fr_loader *loader, fray_severity severity, fray_place place,
                            const char *message)
{
    fray_diagnostic *added = FR_ARENA_PUSH(&loader->arena, &loader->diagnostics.list);
    *added = (fray_diagnostic){.severity = severity, .place = place, .message = message};
    loader->diagnostics.error_count += severity == FRAY_SEVERITY_ERROR;
    return added;
}

fray_diagnostic *fr_report_error(fr_loader *loader, fray_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = fr_arena_format_list(&loader->arena, format, arguments);
    va_end(arguments);
    return add(loader, FRAY_SEVERITY_ERROR, place, message);
}

fray_diagnostic *fr_report_warning(fr_loader *loader, fray_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = fr_arena_format_list(&loader->arena, format, arguments);
    va_end(arguments);
    return add(loader, FRAY_SEVERITY_WARNING, place, message);
}

const char *fr_suggest_name(const fr_loader *loader, const fr_dict *names, const char *wanted)
{
    return loader->diagnostics.list.count < MAX_SUGGESTIONS ? fr_dict_suggest(names, wanted) : NULL;
}

const char *fr_place_text(fr_loader *loader, fray_place place)
{
    return place.line ? fr_arena_format(&loader->arena, "%s:%u", place.file, place.line)
                      : place.file;
}

static int compare(const void *left, const void *right)
{
    const fray_diagnostic *a = left;
    const fray_diagnostic *b = right;
    int order = strcmp(a->place.file, b->place.file);
    if (order != 0) {
        return order;
    }
    if (a->place.line != b->place.line) {
        return a->place.line < b->place.line ? -1 : 1;
    }
    if (a->place.column != b->place.column) {
        return a->place.column < b->place.column ? -1 : 1;
    }
    return strcmp(a->message, b->message);
}

/* A fault in a definition comes up again in each one that extends it. */
static void drop_repeats(fr_diagnostics *diagnostics)
{
    fray_diagnostic *items = diagnostics->list.items;
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        if (kept == 0 || compare(&items[kept - 1], &items[i]) != 0) {
            items[kept++] = items[i];
        } else if (items[i].severity == FRAY_SEVERITY_ERROR) {
            diagnostics->error_count--;
        }
    }
    diagnostics->list.count = kept;
}

/* Only ever moves forward, so that a file is read once however many faults it has. */
typedef struct cursor {
    const fray_file *file;
    size_t at;
    uint32_t line, column;
} cursor;

static bool is_at_line_end(const cursor *from)
{
    const char *next = from->file->data + from->at;
    return from->at == from->file->size || next[0] == '\n' || (next[0] == '\r' && next[1] == '\n');
}

static void move_to_line(cursor *moving, uint32_t line)
{
    const fray_file *file = moving->file;
    for (; moving->line < line && moving->at < file->size; moving->line++) {
        const char *end = memchr(file->data + moving->at, '\n', file->size - moving->at);
        moving->at = end ? (size_t)(end - file->data) + 1 : file->size;
        moving->column = 1;
    }
}

static void move_to_column(cursor *moving, uint32_t column)
{
    const fray_file *file = moving->file;
    for (; moving->column < column && !is_at_line_end(moving); moving->column++) {
        size_t size = fr_text_character_size(file->data + moving->at, file->size - moving->at);
        moving->at += size ? size : 1;
    }
}

static void add_excerpt(fr_loader *loader, cursor *start, fray_diagnostic *diagnostic)
{
    fray_place place = diagnostic->place;
    const fray_file *file = fr_files_find(&loader->files, place.file);
    if (!file || place.line == 0) {
        return;
    }
    if (start->file != file) {
        *start = (cursor){file, fr_text_bom_size(file->data, file->size), 1, 1};
    }
    move_to_line(start, place.line);
    move_to_column(start, place.column > EXCERPT_RADIUS ? place.column - EXCERPT_RADIUS : 1);
    cursor end = *start;
    move_to_column(&end, place.column + EXCERPT_RADIUS);
    if (end.at > start->at) {
        diagnostic->excerpt =
            fr_text_printable(&loader->arena, file->data + start->at, end.at - start->at);
        uint32_t column = place.column < end.column ? place.column : end.column;
        diagnostic->excerpt_column = column > start->column ? column - start->column + 1 : 1;
    }
}

static const char *printable(fr_arena *arena, const char *text)
{
    return text ? fr_text_printable(arena, text, strnlen(text, MAX_MESSAGE_LENGTH)) : NULL;
}

void fr_diagnostics_finish(fr_loader *loader)
{
    fr_diagnostics *diagnostics = &loader->diagnostics;
    if (diagnostics->list.count == 0) {
        return;
    }
    qsort(diagnostics->list.items, diagnostics->list.count, sizeof(fray_diagnostic), compare);
    drop_repeats(diagnostics);
    cursor start = {0};
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        fray_diagnostic *diagnostic = &diagnostics->list.items[i];
        add_excerpt(loader, &start, diagnostic);
        diagnostic->place.file = printable(&loader->arena, diagnostic->place.file);
        diagnostic->message = printable(&loader->arena, diagnostic->message);
        diagnostic->suggestion = printable(&loader->arena, diagnostic->suggestion);
    }
}
