/* Text for a player. */
#include "server/base/prose.h"

#include "text/text.h"

__attribute__((format(printf, 3, 0))) static void add(buffer *out, prose_tone tone,
                                                      const char *format, va_list arguments)
{
    uint8_t mark = (uint8_t)tone;
    buffer raw = {0};
    buffer_print_list(&raw, format, arguments);
    buffer_add(out, &mark, 1);
    text_add_line(out, buffer_text(&raw));
    buffer_free(&raw);
}

void prose_add(buffer *out, prose_tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(out, tone, format, arguments);
    va_end(arguments);
}

void prose_line_list(buffer *out, prose_tone tone, const char *format, va_list arguments)
{
    add(out, tone, format, arguments);
    buffer_add_text(out, "\n");
}

void prose_line(buffer *out, prose_tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    prose_line_list(out, tone, format, arguments);
    va_end(arguments);
}
