/* Strips control characters, so that content files cannot send escape codes to a terminal. */
#include "tools/print.h"

#include <stdarg.h>

void print_line(FILE *out, const char *format, ...)
{
    char line[16384];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    for (const unsigned char *at = (const unsigned char *)line; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            putc(' ', out);
            at++;
        } else {
            putc(*at < ' ' || *at == 0x7F ? ' ' : *at, out);
        }
    }
    putc('\n', out);
}
