/* Keeps text from outside harmless, and takes lines apart. */
#include "text/text.h"

#include "memory/heap.h"

#include <string.h>

enum {
    REPLACEMENT = 0xFFFD,
    SHORTEST_NAME = 2,
    LONGEST_NAME = 20
};

typedef struct range {
    uint32_t first, last;
} range;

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
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return REPLACEMENT;
    }
    int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[more] || character > 0x10FFFF || is_surrogate) {
        return REPLACEMENT;
    }
    *cursor += more;
    return character;
}

static void add_clean(buffer *out, const char *text, const char *line_feed)
{
    while (*text != '\0') {
        const char *start = text;
        uint32_t character = text_next(&text);
        if (character == '\n') {
            buffer_add_text(out, line_feed);
        } else if (character == '\t') {
            buffer_add_text(out, " ");
        } else if (character == REPLACEMENT) {
            buffer_add_text(out, "\xEF\xBF\xBD");
        } else if (!is_within(character, unsafe, COUNT_OF(unsafe))) {
            buffer_add(out, start, (size_t)(text - start));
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

/* Stored keys are made with this table, so changing it takes a migration. */
static uint32_t small_letter(uint32_t character)
{
    static const struct {
        uint32_t first, last, step, distance;
    } capitals[] = {
        {'A', 'Z', 1, 32},      {0xC0, 0xDE, 1, 32},  {0x100, 0x12E, 2, 1},
        {0x132, 0x136, 2, 1},   {0x139, 0x147, 2, 1}, {0x14A, 0x176, 2, 1},
        {0x179, 0x17D, 2, 1},   {0x1F8, 0x21E, 2, 1}, {0x388, 0x38A, 1, 37},
        {0x391, 0x3AB, 1, 32},  {0x3C2, 0x3C2, 1, 1}, {0x400, 0x40F, 1, 80},
        {0x410, 0x42F, 1, 32},  {0x460, 0x480, 2, 1}, {0x1E00, 0x1E94, 2, 1},
        {0x1EA0, 0x1EFE, 2, 1},
    };
    for (size_t i = 0; i < COUNT_OF(capitals); i++) {
        if (character >= capitals[i].first && character <= capitals[i].last &&
            (character - capitals[i].first) % capitals[i].step == 0) {
            return character + capitals[i].distance;
        }
    }
    return character;
}

void text_add_folded(buffer *out, const char *name)
{
    while (*name != '\0') {
        uint32_t small = small_letter(text_next(&name));
        int more = (small >= 0x80) + (small >= 0x800) + (small >= 0x10000);
        uint8_t *at = buffer_room(out, 4);
        at[0] = (uint8_t)((more == 0 ? 0 : 0xFF80U >> more) | small >> (6 * more));
        for (int i = 1; i <= more; i++) {
            at[i] = (uint8_t)(0x80 | (small >> (6 * (more - i)) & 0x3F));
        }
        out->size += (size_t)more + 1;
    }
}

bool text_is_same_name(const char *a, const char *b)
{
    while (*a != '\0' && *b != '\0') {
        if (small_letter(text_next(&a)) != small_letter(text_next(&b))) {
            return false;
        }
    }
    return *a == *b;
}

uint32_t text_name_digest(const char *name)
{
    uint32_t digest = 0;
    while (*name != '\0') {
        digest = digest * 31 + small_letter(text_next(&name));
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
