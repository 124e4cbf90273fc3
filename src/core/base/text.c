/* A bounded text writer. */
#include "base/text.h"

#include <string.h>

fr_text fr_text_over(char *bytes, size_t capacity)
{
    bytes[0] = 0;
    return (fr_text){.bytes = bytes, .capacity = capacity};
}

void fr_text_add_bytes(fr_text *text, const char *bytes, size_t size)
{
    size_t room = text->is_full ? 0 : text->capacity - 1 - text->length;
    if (size > room) {
        text->is_full = true;
        size = room;
        while (size > 0 && (bytes[size] & 0xC0) == 0x80) {
            size--;
        }
    }
    for (size_t i = 0; i < size; i++) {
        bool is_control = (unsigned char)bytes[i] < ' ' || bytes[i] == 0x7F;
        text->bytes[text->length++] = (char)(is_control ? ' ' : bytes[i]);
    }
    text->bytes[text->length] = 0;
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
