/* Looking at UTF-8 text without regard to the process's locale. */
#include "content/base/text.h"

#include <math.h>
#include <string.h>

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t fr_text_character_size(const char *text, size_t size)
{
    static const struct {
        unsigned char first, last, second_min, second_max, size;
    } loader_schemas[] = {
        {0xC2, 0xDF, 0x80, 0xBF, 2}, {0xE0, 0xE0, 0xA0, 0xBF, 3}, {0xE1, 0xEC, 0x80, 0xBF, 3},
        {0xED, 0xED, 0x80, 0x9F, 3}, {0xEE, 0xEF, 0x80, 0xBF, 3}, {0xF0, 0xF0, 0x90, 0xBF, 4},
        {0xF1, 0xF3, 0x80, 0xBF, 4}, {0xF4, 0xF4, 0x80, 0x8F, 4},
    };
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    for (size_t i = 0; i < FR_COUNT_OF(loader_schemas); i++) {
        if (bytes[0] >= loader_schemas[i].first && bytes[0] <= loader_schemas[i].last &&
            size >= loader_schemas[i].size) {
            bool is_valid = bytes[1] >= loader_schemas[i].second_min &&
                            bytes[1] <= loader_schemas[i].second_max;
            for (size_t next = 2; next < loader_schemas[i].size; next++) {
                is_valid = is_valid && is_continuation(text[next]);
            }
            return is_valid ? loader_schemas[i].size : 0;
        }
    }
    return 0;
}

size_t fr_text_character_count(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += !is_continuation(text[i]);
    }
    return count;
}

size_t fr_text_bom_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool starts_with(const char *text, const char *start)
{
    while (*start && lower(*text) == lower(*start)) {
        text++;
        start++;
    }
    return !*start;
}

bool fr_text_ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && starts_with(text + length - strlen(ending), ending);
}

bool fr_text_contains(const char *text, const char *part)
{
    for (; *text; text++) {
        if (starts_with(text, part)) {
            return true;
        }
    }
    return false;
}

static bool is_control(const char *character, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)character;
    return size == 1 ? bytes[0] < 0x20 || bytes[0] == 0x7F : bytes[0] == 0xC2 && bytes[1] < 0xA0;
}

char *fr_text_printable(fr_arena *arena, const char *text, size_t size)
{
    char *copy = fr_arena_allocate(arena, size + 1, 1);
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        size_t taken = fr_text_character_size(text + at, size - at);
        if (taken == 0 || is_control(text + at, taken)) {
            copy[length++] = text[at] == '\t' || text[at] == '\n' ? ' ' : '?';
        } else {
            memcpy(copy + length, text + at, taken);
            length += taken;
        }
        at += taken ? taken : 1;
    }
    return copy;
}

/* Adds the digits at `*text` to the end of `*number`, and returns how many there were. */
static double read_digits(const char **text, double *number)
{
    double count = 0;
    for (; **text >= '0' && **text <= '9'; (*text)++) {
        *number = *number * 10 + (**text - '0');
        count++;
    }
    return count;
}

static double read_sign(const char **text)
{
    double sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    return sign;
}

const char *fr_text_read_number(const char *text, double *number)
{
    text += strspn(text, " \t\r\n");
    double sign = read_sign(&text);
    double digits = 0;
    double whole_count = read_digits(&text, &digits);
    double decimals = 0;
    if (*text == '.') {
        text++;
        decimals = read_digits(&text, &digits);
    }
    double exponent = 0;
    if (*text == 'e' || *text == 'E') {
        text++;
        double exponent_sign = read_sign(&text);
        if (read_digits(&text, &exponent) == 0) {
            return NULL;
        }
        exponent *= exponent_sign;
    }
    *number = sign * digits / pow(10, decimals - exponent);
    return whole_count + decimals > 0 && isfinite(*number) ? text : NULL;
}
