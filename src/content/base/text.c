/* Looking at UTF-8 text without regard to the process's locale. */
#include "content/base/text.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* Returns its size in bytes, or 0 if it is not valid UTF-8. */
static size_t read_character(const char *text, size_t size, utf8proc_int32_t *character)
{
    utf8proc_ssize_t taken =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)size, character);
    return taken > 0 ? (size_t)taken : 0;
}

size_t fr_text_character_size(const char *text, size_t size)
{
    utf8proc_int32_t character = 0;
    return read_character(text, size, &character);
}

size_t fr_text_character_count(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t at = 0; at < size; count++) {
        size_t taken = fr_text_character_size(text + at, size - at);
        at += taken ? taken : 1;
    }
    return count;
}

int fr_text_character_width(const char *text, size_t size)
{
    utf8proc_int32_t character = 0;
    return read_character(text, size, &character) ? utf8proc_charwidth(character) : 1;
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

char *fr_text_printable(fr_arena *arena, const char *text, size_t size)
{
    char *copy = fr_arena_allocate(arena, size + 1, 1);
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t character = 0;
        size_t taken = read_character(text + at, size - at, &character);
        if (taken == 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC) {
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
