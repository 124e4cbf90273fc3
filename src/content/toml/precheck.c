/* Catches what toml++ would explain badly, or would overflow its stack on. */
#include "content/toml/precheck.h"

#include "content/base/text.h"
#include "fray/content.h"

#include <string.h>

static bool is_utf16(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                         !text[0] != !text[1]);
}

static const char *check_encoding(const char *text, size_t size, size_t *offset)
{
    *offset = 0;
    if (is_utf16(text, size)) {
        return "this file is in UTF-16; save it as UTF-8";
    }
    while (*offset < size) {
        size_t taken = fr_text_character_size(text + *offset, size - *offset);
        if (taken == 0) {
            return "this character is in an older encoding, such as Latin-1 or Windows-1252; "
                   "save the file as UTF-8";
        }
        if (text[*offset] == '\r' && (*offset + 1 == size || text[*offset + 1] != '\n')) {
            return "this line ends in a lone carriage return; save the file with LF or CRLF";
        }
        *offset += taken;
    }
    return NULL;
}

static size_t count_repeats(const char *text, size_t size, size_t at)
{
    size_t end = at;
    while (end < size && text[end] == text[at]) {
        end++;
    }
    return end - at;
}

/* Returns the offset of the last byte of the string that begins at `at`. */
static size_t skip_string(const char *text, size_t size, size_t at)
{
    char quote = text[at];
    bool is_long = size - at >= 3 && text[at + 1] == quote && text[at + 2] == quote;
    for (at += is_long ? 3 : 1; at < size; at++) {
        if (quote == '"' && text[at] == '\\') {
            at++;
        } else if (!is_long && (text[at] == quote || text[at] == '\n')) {
            return at;
        } else if (text[at] == quote && count_repeats(text, size, at) >= 3) {
            return at + count_repeats(text, size, at) - 1;
        }
    }
    return size;
}

static size_t skip_comment(const char *text, size_t size, size_t at)
{
    const char *end = memchr(text + at, '\n', size - at);
    return end ? (size_t)(end - text) - 1 : size;
}

/* Bounds brackets and each dotted key. The exact depth is checked once there is a tree. */
static const char *check_depth(const char *text, size_t size, size_t *offset)
{
    int brackets = 0;
    int dots = 0;
    for (size_t at = 0; at < size; at++) {
        char next = text[at];
        if (next == '"' || next == '\'') {
            at = skip_string(text, size, at);
        } else if (next == '#') {
            at = skip_comment(text, size, at);
        } else if (next == '=' || next == ',' || next == '\n') {
            dots = 0;
        }
        dots += next == '.';
        brackets += next == '[' || next == '{';
        brackets -= brackets > 0 && (next == ']' || next == '}');
        if (dots >= FRAY_MAX_CONTENT_NESTING || brackets > FRAY_MAX_CONTENT_NESTING) {
            *offset = at;
            return FR_TOO_DEEP_MESSAGE;
        }
    }
    return NULL;
}

const char *fr_toml_precheck(const char *text, size_t size, size_t *offset)
{
    const char *fault = check_encoding(text, size, offset);
    return fault ? fault : check_depth(text, size, offset);
}
