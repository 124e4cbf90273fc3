/* Looking at UTF-8 text without regard to the process's locale. */
#ifndef FR_CONTENT_TEXT_H
#define FR_CONTENT_TEXT_H

#include "content/base/arena.h"

/* How many bytes the character at the start of `text` takes; 0 if they are not valid UTF-8. */
size_t fr_text_character_size(const char *text, size_t size);
size_t fr_text_character_count(const char *text, size_t size);

/* The columns that the first character takes on a terminal: 2 for 日, and 0 for a combining accent.
 */
int fr_text_character_width(const char *text, size_t size);

/* The size of the byte-order mark that the text begins with, or 0. */
size_t fr_text_bom_size(const char *text, size_t size);

/* These ignore the case of ASCII letters. */
bool fr_text_ends_with(const char *text, const char *ending);
bool fr_text_contains(const char *text, const char *part);

/* A copy that is safe on a terminal. Each character becomes one, so columns stay as they were. */
char *fr_text_printable(fr_arena *arena, const char *text, size_t size);

/* Reads a decimal number and returns what follows it, or null if there is none. */
const char *fr_text_read_number(const char *text, double *number);

#endif
