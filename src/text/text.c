/* Sanitising untrusted text, comparing names, and splitting command lines. */
#include "text/text.h"

#include "memory/heap.h"

#include <string.h>
#include <utf8proc.h>

enum {
    REPLACEMENT = 0xFFFD,
    FINAL_SIGMA = 0x3C2,
    SIGMA = 0x3C3,
    LONGEST_CHARACTER = 4, /* bytes */
    SHORTEST_NAME = 2,
    LONGEST_NAME = 20
};

typedef struct range {
    uint32_t first, last;
} range;

/* Control characters, line separators, and marks that change the direction of text. */
static const range unsafe[] = {
    {0x00, 0x1F}, {0x7F, 0x9F}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069},
};

/* Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Thai, kana, Han and Hangul. */
static const range letters[] = {
    {'A', 'Z'},       {'a', 'z'},       {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x24F},
    {0x388, 0x3CE},   {0x400, 0x481},   {0x5D0, 0x5EA},   {0x621, 0x64A},   {0x901, 0x963},
    {0xE01, 0xE3A},   {0xE40, 0xE4E},   {0x1E00, 0x1EFF}, {0x3041, 0x3096}, {0x30A1, 0x30FC},
    {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3},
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

void text_add_json(buffer *out, const char *text)
{
    buffer clean = {0};
    text_add_line(&clean, text);
    buffer_add_text(out, "\"");
    for (size_t i = 0; i < clean.size; i++) {
        if (clean.data[i] == '"' || clean.data[i] == '\\') {
            buffer_add_text(out, "\\");
        }
        buffer_add(out, &clean.data[i], 1);
    }
    buffer_add_text(out, "\"");
    buffer_free(&clean);
}

const char *text_name_problem(const char *name)
{
    size_t length = 0;
    for (; *name != '\0'; length++) {
        uint32_t character = text_next(&name);
        bool may_follow = (character >= '0' && character <= '9') || character == '_';
        if (!is_within(character, letters, COUNT_OF(letters)) && (length == 0 || !may_follow)) {
            return "A name starts with a letter, and has only letters, digits and underscores.";
        }
    }
    if (length < SHORTEST_NAME || length > LONGEST_NAME) {
        return "A name has 2 to 20 characters.";
    }
    return NULL;
}

/*
 * The database finds a name by its folded form, so changing what folds takes a migration. That is
 * why these ranges are fixed here, and do not grow with the library's version of Unicode.
 */
static uint32_t fold_case(uint32_t character)
{
    static const range foldable[] = {
        {'A', 'Z'},     {0xC0, 0x12F},  {0x132, 0x177}, {0x179, 0x17E},   {0x1F8, 0x21F},
        {0x388, 0x38A}, {0x391, 0x3AB}, {0x400, 0x481}, {0x1E00, 0x1E95}, {0x1EA0, 0x1EFF},
    };
    /* U+03A2 is unassigned, but names may hold it, and it is stored as a final sigma. */
    if (character == FINAL_SIGMA || character == 0x3A2) {
        return character == FINAL_SIGMA ? SIGMA : FINAL_SIGMA;
    }
    return is_within(character, foldable, COUNT_OF(foldable))
               ? (uint32_t)utf8proc_tolower((utf8proc_int32_t)character)
               : character;
}

void text_add_folded(buffer *out, const char *name)
{
    while (*name != '\0') {
        add_character(out, fold_case(text_next(&name)));
    }
}

bool text_is_same_name(const char *a, const char *b)
{
    while (*a != '\0' && *b != '\0') {
        if (fold_case(text_next(&a)) != fold_case(text_next(&b))) {
            return false;
        }
    }
    return *a == *b;
}

uint32_t text_name_digest(const char *name)
{
    uint32_t digest = 0;
    while (*name != '\0') {
        digest = digest * 31 + fold_case(text_next(&name));
    }
    return digest;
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
