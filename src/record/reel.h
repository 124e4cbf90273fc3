/*
 * A recording as a viewer needs it: any chapter at once. It runs no simulation and loads no
 * content, so it shows a recording from any release.
 */
#ifndef RECORD_REEL_H
#define RECORD_REEL_H

#include "memory/buffer.h"

#include <stdbool.h>

typedef struct reel reel;

/* Reads the file through once, to find its chapters. Never null. */
reel *reel_open(const char *path);
void reel_close(reel *r);

/* Of those before any problem. */
uint64_t reel_tick_count(const reel *r);

/* Null, or why the rest cannot be shown, as words to follow the file's name. */
const char *reel_problem(const reel *r);

/* Appends an Outline. */
void reel_write_outline(const reel *r, buffer *out);

/*
 * Appends a Recording of the chapter's Scenery, if it has one, and of its ticks with their views
 * and insights alone. False if there is no such chapter, or it can no longer be read.
 */
bool reel_write_chapter(reel *r, size_t chapter, buffer *out);

#endif
