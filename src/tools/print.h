/* Printing lines that hold text from content files. */
#ifndef TOOLS_PRINT_H
#define TOOLS_PRINT_H

#include <stdio.h>

/* As fputs, with `replacement` for each control character. */
void print_text(FILE *out, const char *text, char replacement);

/* As fprintf, and then a newline. Control characters become spaces, so text stays text. */
__attribute__((format(printf, 2, 3))) void print_line(FILE *out, const char *format, ...);

#endif
