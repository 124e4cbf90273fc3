/*
 * Text for a player, on its way to a terminal or a chat box. It is clean UTF-8 in lines, with marks
 * for colour. The marks are control characters, so nobody's name or words can hold one.
 */
#ifndef SERVER_BASE_PROSE_H
#define SERVER_BASE_PROSE_H

#include "memory/buffer.h"

/* A mark is one of these bytes. It holds until the next, or the end of the line. */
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

/* Appends part of a line, cleaned. */
__attribute__((format(printf, 3, 4))) void prose_add(buffer *out, prose_tone tone,
                                                     const char *format, ...);

/* The same, and ends the line. */
__attribute__((format(printf, 3, 4))) void prose_line(buffer *out, prose_tone tone,
                                                      const char *format, ...);

#endif
