/* A growing run of bytes or text. */
#ifndef MEMORY_BUFFER_H
#define MEMORY_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* Start from all zeros. Set `size` to 0 to use its room again. */
typedef struct buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
} buffer;

void buffer_free(buffer *out);
void buffer_grow(buffer *out, size_t more);

/* Where the next `more` bytes can be written. The caller then raises `size`. */
static inline uint8_t *buffer_room(buffer *out, size_t more)
{
    if (out->capacity - out->size <= more) {
        buffer_grow(out, more);
    }
    return out->data + out->size;
}

void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_add_text(buffer *out, const char *text);
__attribute__((format(printf, 2, 3))) void buffer_print(buffer *out, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buffer_print_list(buffer *out, const char *format,
                                                             va_list arguments);

/* Its contents with a terminator, until the next change. */
char *buffer_text(buffer *out);

#endif
