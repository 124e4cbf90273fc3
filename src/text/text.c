/* Sanitising untrusted text, and splitting command lines. */
#include "text/text.h"

#include "memory/heap.h"

#include <string.h>
#include <utf8proc.h>

enum {
    REPLACEMENT = 0xFFFD,
    LONGEST_CHARACTER = 4 /* bytes */
};

typedef struct range {
    uint32_t first, last;
} range;

/* Control characters, line separators, and marks that change the direction of text. */
static const range unsafe[] = {
    {0x00, 0x1F}, {0x7F, 0x9F}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069},
};

static bool is_within(uint32_t character, const range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

uint32_t text_next(const char **cursor)
{
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)*cursor,
                         (utf8proc_ssize_t)strnlen(*cursor, LONGEST_CHARACTER), &character);
    *cursor += size > 0 ? size : 1;
    return size < 0 ? REPLACEMENT : (uint32_t)(size > 0 ? character : 0);
}

static void add_character(buffer *out, uint32_t character)
{
    uint8_t *at = buffer_room(out, LONGEST_CHARACTER);
    out->size += (size_t)utf8proc_encode_char((utf8proc_int32_t)character, at);
}

static void add_clean(buffer *out, const char *text, const char *line_feed)
{
    while (*text != '\0') {
        uint32_t character = text_next(&text);
        if (character == '\n') {
            buffer_add_text(out, line_feed);
        } else if (character == '\t') {
            buffer_add_text(out, " ");
        } else if (!is_within(character, unsafe, COUNT_OF(unsafe))) {
            add_character(out, character);
        }
    }
}

void text_add_line(buffer *out, const char *text)
{
    add_clean(out, text, " ");
}

void text_add_lines(buffer *out, const char *text)
{
    add_clean(out, text, "\n");
}

char *text_trim(char *text)
{
    text += strspn(text, " ");
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' '; end--) {
        text[end - 1] = '\0';
    }
    return text;
}

char *text_take_word(char **line)
{
    char *word = text_trim(*line);
    char *end = word + strcspn(word, " ");
    *line = end + strspn(end, " ");
    *end = '\0';
    return word;
}

static int folded(char character)
{
    if (character == '_' || character == '-') {
        return ' ';
    }
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool begins_with(const char *text, const char *prefix)
{
    while (*prefix != '\0' && folded(*text) == folded(*prefix)) {
        text++;
        prefix++;
    }
    return *prefix == '\0';
}

bool text_has_word(const char *name, const char *prefix)
{
    for (const char *at = name; *at != '\0' && *prefix != '\0'; at++) {
        if ((at == name || folded(at[-1]) == ' ') && begins_with(at, prefix)) {
            return true;
        }
    }
    return false;
}
