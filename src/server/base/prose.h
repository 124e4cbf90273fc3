/*
 * Text for a player, on its way to a terminal or a chat box: lines of valid UTF-8 with colour
 * marks. The marks are control characters, which are stripped from names and chat.
 */
#ifndef SERVER_BASE_PROSE_H
#define SERVER_BASE_PROSE_H

#include "memory/buffer.h"

/* A colour mark is one of these bytes. It lasts until the next mark or the end of the line. */
typedef enum prose_tone {
    PROSE_PLAIN = 0x10,
    PROSE_HARM,
    PROSE_HELP,
    PROSE_WARNING,
    PROSE_SPEECH,
    PROSE_DETAIL,
    PROSE_TITLE,
    PROSE_END_OF_TONES
} prose_tone;

/* Appends part of a line, without any control characters in the arguments. */
__attribute__((format(printf, 3, 4))) void prose_add(buffer *out, prose_tone tone,
                                                     const char *format, ...);

/* The same, and ends the line. */
__attribute__((format(printf, 3, 4))) void prose_line(buffer *out, prose_tone tone,
                                                      const char *format, ...);

__attribute__((format(printf, 3, 0))) void prose_line_list(buffer *out, prose_tone tone,
                                                           const char *format, va_list arguments);

#endif
