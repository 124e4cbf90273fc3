/*
 * An index of a recording's chapters, so that a viewer can seek. It runs no simulation and loads no
 * content, so it shows a recording from any release.
 */
#ifndef RECORD_CHAPTER_INDEX_H
#define RECORD_CHAPTER_INDEX_H

#include "memory/buffer.h"

#include <stdbool.h>

typedef struct chapter_index chapter_index;

/* Reads the file through once, to find its chapters. Never null. */
chapter_index *chapter_index_open(const char *path);
void chapter_index_close(chapter_index *chapters);

/* How many ticks come before any damage. */
uint64_t chapter_index_tick_count(const chapter_index *chapters);

/* Null, or why the rest cannot be shown, as words to follow the file's name. */
const char *chapter_index_problem(const chapter_index *chapters);

/* Appends an Outline. */
void chapter_index_write_outline(const chapter_index *chapters, buffer *out);

/*
 * Appends a Recording of the chapter's Scenery, if it has one, and of its ticks with their views
 * and insights alone. False if there is no such chapter, or it can no longer be read.
 */
bool chapter_index_write_chapter(chapter_index *chapters, size_t chapter, buffer *out);

#endif
