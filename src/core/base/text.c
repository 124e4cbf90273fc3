/* A bounded text writer. */
#include "base/text.h"

#include <string.h>

fr_text fr_text_over(char *bytes, size_t capacity)
{
    bytes[0] = 0;
    return (fr_text){.bytes = bytes, .capacity = capacity};
}

void fr_text_add_verbatim(fr_text *text, const char *bytes, size_t size)
{
    size_t room = text->is_full ? 0 : text->capacity - 1 - text->length;
    if (size > room) {
        text->is_full = true;
        size = room;
        while (size > 0 && (bytes[size] & 0xC0) == 0x80) {
            size--;
        }
    }
    memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = 0;
}

void fr_text_add_bytes(fr_text *text, const char *bytes, size_t size)
{
    char *added = text->bytes + text->length;
    fr_text_add_verbatim(text, bytes, size);
    for (; added < text->bytes + text->length; added++) {
        *added = (char)((unsigned char)*added < ' ' || *added == 0x7F ? ' ' : *added);
    }
}

void fr_text_add(fr_text *text, const char *more)
{
    fr_text_add_bytes(text, more, strlen(more));
}

void fr_text_add_number(fr_text *text, fr_fixed number)
{
    enum {
        DECIMALS = 6
    };
    char digits[24];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    for (int place = 0; rest > 0 || place <= DECIMALS; place++, rest /= 10) {
        if (place == DECIMALS && start < sizeof digits) {
            digits[--start] = '.';
        }
        if (place >= DECIMALS || rest % 10 != 0 || start < sizeof digits) {
            digits[--start] = (char)('0' + rest % 10);
        }
    }
    if (number < 0) {
        digits[--start] = '-';
    }
    fr_text_add_bytes(text, digits + start, sizeof digits - start);
}

void fr_text_add_whole(fr_text *text, int64_t number)
{
    fr_text_add_number(text, fr_clamp(number, -INT64_MAX / FR_ONE, INT64_MAX / FR_ONE) * FR_ONE);
}
