/* Writes diagnostics as compilers do, so that editors can jump to them. */
#include "content/base/text.h"
#include "fray/content.h"

#include <string.h>

/* Either a stream, or a buffer that may be too small. */
typedef struct sink {
    FILE *stream;
    char *text;
    size_t capacity;
    size_t length;
} sink;

FR_PRINTF(2, 3) static void put(sink *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t room = out->length < out->capacity ? out->capacity - out->length : 0;
    int length = out->stream
                     ? vfprintf(out->stream, format, arguments)
                     : vsnprintf(room ? out->text + out->length : NULL, room, format, arguments);
    va_end(arguments);
    out->length += length > 0 ? (size_t)length : 0;
}

static int caret_indent(const fray_diagnostic *diagnostic)
{
    const char *at = diagnostic->excerpt;
    int indent = 0;
    for (uint32_t column = 1; column < diagnostic->excerpt_column && *at; column++) {
        size_t size = fr_text_character_size(at, strnlen(at, 4));
        indent += fr_text_character_width(at, strnlen(at, 4));
        at += size ? size : 1;
    }
    return indent;
}

static void put_diagnostic(sink *out, const fray_diagnostic *diagnostic)
{
    fray_place place = diagnostic->place;
    put(out, "%s:", place.file);
    if (place.line) {
        put(out, "%u:%u:", place.line, place.column);
    }
    put(out, " %s: %s", diagnostic->severity == FRAY_SEVERITY_ERROR ? "error" : "warning",
        diagnostic->message);
    if (diagnostic->suggestion) {
        put(out, "; did you mean `%s`?", diagnostic->suggestion);
    }
    put(out, "\n");
    if (diagnostic->excerpt) {
        int gutter = snprintf(NULL, 0, "%5u", place.line);
        put(out, "%5u | %s\n", place.line, diagnostic->excerpt);
        put(out, "%*s | %*s^\n", gutter, "", caret_indent(diagnostic), "");
    }
}

size_t fray_diagnostic_format(const fray_diagnostic *diagnostic, char *text, size_t capacity)
{
    sink out = {.text = text, .capacity = text ? capacity : 0};
    if (out.capacity > 0) {
        text[0] = '\0';
    }
    if (diagnostic) {
        put_diagnostic(&out, diagnostic);
    }
    return out.length;
}

void fray_content_print(const fray_content *content, FILE *stream)
{
    sink out = {.stream = stream};
    for (size_t i = 0; fray_content_diagnostic(content, i); i++) {
        put_diagnostic(&out, fray_content_diagnostic(content, i));
    }
}
