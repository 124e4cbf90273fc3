/* A growing run of bytes or text. */
#include "memory/buffer.h"

#include "memory/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_free(buffer *out)
{
    free(out->data);
    *out = (buffer){0};
}

void buffer_grow(buffer *out, size_t more)
{
    size_t wanted = out->size + more;
    out->capacity = wanted + wanted / 2 + 32;
    out->data = heap_resize(out->data, out->capacity, 1);
}

void buffer_add(buffer *out, const void *bytes, size_t size)
{
    if (size > 0) {
        memcpy(buffer_room(out, size), bytes, size);
        out->size += size;
    }
}

void buffer_add_text(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
}

void buffer_print_list(buffer *out, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0) {
        vsnprintf((char *)buffer_room(out, (size_t)length), (size_t)length + 1, format, again);
        out->size += (size_t)length;
    }
    va_end(again);
}

void buffer_print(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(out, format, arguments);
    va_end(arguments);
}

char *buffer_text(buffer *out)
{
    *buffer_room(out, 0) = 0;
    return (char *)out->data;
}
