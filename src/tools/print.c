/* Strips control characters, so that content files cannot send escape codes to a terminal. */
#include "tools/print.h"

#include <stdarg.h>
#include <stdbool.h>

void print_text(FILE *out, const char *text, char replacement)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0; /* U+0080 to U+009F */
        putc(*at < ' ' || *at == 0x7F || is_c1_control ? replacement : *at, out);
        at += is_c1_control;
    }
}

void print_line(FILE *out, const char *format, ...)
{
    char line[16384];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    print_text(out, line, ' ');
    putc('\n', out);
}
