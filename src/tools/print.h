/* Printing lines that hold text from content files. */
#ifndef TOOLS_PRINT_H
#define TOOLS_PRINT_H

#include <stdio.h>

/* As fprintf, and then a newline. Control characters become spaces, so text stays text. */
__attribute__((format(printf, 2, 3))) void print_line(FILE *out, const char *format, ...);

#endif
