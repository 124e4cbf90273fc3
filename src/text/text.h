/* Sanitising untrusted text, and splitting command lines. */
#ifndef TEXT_TEXT_H
#define TEXT_TEXT_H

#include "memory/buffer.h"

#include <stdbool.h>

/* Reads one character and moves past it. A byte that is not UTF-8 reads as U+FFFD. */
uint32_t text_next(const char **cursor);

/*
 * Appends `text` as valid UTF-8 on one line. Line breaks and tabs become spaces. Other control
 * characters, and those that reorder what follows them, are left out.
 */
void text_add_line(buffer *out, const char *text);

/* The same, but line feeds stay. */
void text_add_lines(buffer *out, const char *text);

enum {
    TEXT_NAME_SIZE = 88 /* holds any valid name, with its terminator */
};

/* Cuts the spaces off both ends, in place. */
char *text_trim(char *text);

/* Cuts the first word off `*line` in place, and leaves `*line` at what follows it. */
char *text_take_word(char **line);

/* Whether a word of `name` begins with `prefix`, in any ASCII letter case. '_' and '-' are spaces.
 */
bool text_has_word(const char *name, const char *prefix);

#endif
